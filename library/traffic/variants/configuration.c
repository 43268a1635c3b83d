#include "base/text.h"
#include "library/traffic/results/xml_writer.h"
#include "library/traffic/scenario/draft.h"
#include "library/traffic/variants/rereading.h"

#include <math.h>
#include <rouse/traffic_variants.h>
#include <string.h>

/* NULL after a problem. */
static const char *absolute_list(reading *self, const rouse_field *option)
{
    const char *const *paths = rereading_paths(self, option);
    const char *list = paths ? "" : NULL;
    for (; list && *paths; paths++) {
        const char *path = rereading_absolute_path(self, *paths);
        list = path ? kept(self, text_format(&self->model->memory, "%s%s%s", list, *list ? "," : "", path)) : NULL;
    }
    return list;
}

static bool ends_with_any(const char *name, const char *const *endings)
{
    size_t length = strlen(name);
    for (; *endings; endings++)
        if (length >= strlen(*endings) && strcmp(name + length - strlen(*endings), *endings) == 0)
            return true;
    return false;
}

/* An output with a bare name lands beside the new file, and so spares the original's. Its folder may not be there. */
static bool needs_its_folder(const char *name, const char *value)
{
    if (*value == '/' || strstr(value, "${"))
        return false;
    if (ends_with_any(name, KEYWORDS("output", "log", "log-file", "dump", "tripinfo", "summary", ".file", "prefix")))
        return strchr(value, '/') && strcmp(name, "output-prefix") != 0;
    return ends_with_any(name, KEYWORDS("-file", "files", "load-state", "weights", "-path"));
}

/* A `value` of NULL stands for a problem. */
static bool write_option(xml_writer *out, const char *name, const char *value)
{
    if (value && *value) {
        xml_flush(out);
        fprintf(out->file, "    <%s", name);
        xml_text(out, "value", value);
        xml_markup(out, "/>\n");
    }
    return value != NULL;
}

static bool copy_option(reading *self, xml_writer *out, const char *name, const rouse_field *field)
{
    return !field->text ||
           write_option(out, name, needs_its_folder(name, field->text) ? absolute_list(self, field) : field->text);
}

static bool write_files(reading *self, xml_writer *out, const traffic_changed_files *changes)
{
    const rouse_field *options = self->options;
    const char *network = changes->network ? changes->network : absolute_list(self, &options[OPTION_NET_FILE]);
    const char *routes = changes->routes ? changes->routes : absolute_list(self, &options[OPTION_ROUTE_FILES]);
    const char *others =
        changes->additionals ? changes->additionals : absolute_list(self, &options[OPTION_ADDITIONAL_FILES]);
    return others && write_option(out, "net-file", network) && write_option(out, "route-files", routes) &&
           write_option(
               out, "additional-files",
               kept(self, text_format(&self->model->memory, "%s%s%s", others, *others ? "," : "", changes->programs)));
}

/* The command line takes units that SUMO does not, so times are written as they were understood. */
static bool write_known(reading *self, xml_writer *out, sumo_option option, const rouse_model *model)
{
    const loaded_scenario *loaded = model->description;
    const rouse_field *field = &self->options[option];
    double seconds;
    switch (option) {
    case OPTION_NET_FILE:
    case OPTION_CHANGED_NET_FILE:
    case OPTION_ROUTE_FILES:
    case OPTION_ADDITIONAL_FILES:
        return true;
    case OPTION_SATURATION_FLOW:
    case OPTION_CRITICAL_GAP:
    case OPTION_FOLLOW_UP_TIME:
    case OPTION_INTERVAL: /* SUMO refuses these */
        return !field->place.file || copy_option(self, out, option_name(option), field);
    case OPTION_BEGIN:
        seconds = model->begin;
        break;
    case OPTION_END:
        seconds = isfinite(model->until) ? model->until : -1;
        break;
    case OPTION_TIME_TO_TELEPORT:
        seconds = loaded->options.time_to_teleport;
        break;
    case OPTION_ADAPTATION_INTERVAL:
        seconds = fmax(loaded->options.adaptation_interval, 0);
        break;
    case OPTION_PRE_PERIOD:
        seconds = fmax(loaded->options.rerouting_pre_period, 0);
        break;
    default:
        return copy_option(self, out, option_name(option), field);
    }
    return !field->text ||
           write_option(out, option_name(option), kept(self, text_format(&self->model->memory, "%.15g", seconds)));
}

double traffic_demand_scale(const traffic_scenario *scenario)
{
    return scenario->draft->settings.scale;
}

bool traffic_write_configuration(FILE *file, const rouse_request *request, const rouse_model *model,
                                 const traffic_changed_files *changes, rouse_problem *problem)
{
    reading self;
    xml_writer out;
    xml_begin(&out, file);
    xml_markup(&out, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<configuration>\n");
    bool is_written = rereading_begin(&self, request, problem) && write_files(&self, &out, changes);
    for (int option = 0; is_written && option < OPTION_COUNT; option++)
        is_written = write_known(&self, &out, (sumo_option)option, model);

    const rouse_field *others = self.other_options.items;
    for (size_t i = 0; is_written && i < self.other_options.count; i++)
        is_written = copy_option(&self, &out, others[i].name, &others[i]);
    xml_markup(&out, "</configuration>\n");
    xml_flush(&out);
    rereading_end(&self);
    return is_written;
}
