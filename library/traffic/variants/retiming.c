#include "library/traffic/variants/retiming.h"

#include "base/text.h"
#include "library/traffic/sumo/loaded.h"

bool retiming_can_write(const signal_plan *plan)
{
    return plan->phase_count > 0 && !plan->is_approximate && !plan->rule.decide;
}

const rouse_model *traffic_retimed_model(const rouse_model *base, const signal_plan *signals, arena *memory)
{
    rouse_model *model = arena_copy(memory, base, 1, sizeof *model);
    loaded_scenario *loaded = arena_copy(memory, base->description, 1, sizeof *loaded);
    traffic_scenario *scenario = arena_copy(memory, traffic_model_scenario(base), 1, sizeof *scenario);
    if (!model || !loaded || !scenario)
        return NULL;

    scenario->signals = signals;
    loaded->scenario = scenario;
    model->description = loaded;
    return model;
}

static void write_phase(xml_writer *out, const signal_plan *plan, int index)
{
    const phase *shown = &plan->phases[index];
    double least = plan->is_actuated ? shown->min_duration : shown->stated_min;
    double most = plan->is_actuated ? shown->max_duration : shown->stated_max;
    xml_markup(out, "        <phase");
    xml_time(out, "duration", shown->duration);
    xml_text(out, "state", shown->states);
    if (least > 0)
        xml_time(out, "minDur", least);
    if (most > 0)
        xml_time(out, "maxDur", most);

    if (shown->next_count > 1 || shown->next[0] != (index + 1) % plan->phase_count) {
        for (int i = 0; i < shown->next_count; i++) {
            char number[32];
            snprintf(number, sizeof number, "%s%d", i == 0 ? " next=\"" : " ", shown->next[i]);
            xml_markup(out, number);
        }
        xml_markup(out, "\"");
    }
    xml_markup(out, "/>\n");
}

static void write_param(xml_writer *out, const char *key, double value)
{
    xml_markup(out, "        <param");
    xml_text(out, "key", key);
    xml_time(out, "value", value);
    xml_markup(out, "/>\n");
}

void retiming_write_program(xml_writer *out, const signal_plan *plan, const char *name)
{
    xml_markup(out, "    <tlLogic");
    xml_text(out, "id", plan->id);
    xml_text(out, "type", plan->is_actuated ? "actuated" : "static");
    xml_text(out, "programID", name);
    xml_time(out, "offset", plan->offset);
    xml_markup(out, ">\n");
    for (int index = 0; index < plan->phase_count; index++)
        write_phase(out, plan, index);
    if (plan->is_actuated) {
        write_param(out, "max-gap", plan->max_gap);
        write_param(out, "detector-gap", plan->detector_gap);
        write_param(out, "passing-time", plan->passing_time);
    }
    xml_markup(out, "    </tlLogic>\n");
}

bool traffic_write_programs(FILE *file, const signal_plan *signals, int count)
{
    arena memory = {0};
    xml_writer out;
    const char *name = "";
    /* It names no schema, since a SUMO without SUMO_HOME would fetch that, and refuse the file if it cannot. */
    fputs("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<additional>\n", file);
    xml_begin(&out, file);
    for (const signal_plan *plan = signals; name && plan < signals + count; plan++) {
        name = text_format(&memory, "%s-improved", plan->program);
        if (name && retiming_can_write(plan))
            retiming_write_program(&out, plan, name);
    }
    xml_flush(&out);
    xml_close_document(file, "additional");
    arena_release(&memory);
    return name != NULL;
}
