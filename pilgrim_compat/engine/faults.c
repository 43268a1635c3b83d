#include "pilgrim_compat/engine/faults.h"

#include "base/text.h"

#include <stdarg.h>

/* What the model's `error` is after a fault that has no code of the model's own. */
#define GENERAL_ERROR 1

const char *pilgrim_type_name(pilgrim_type type)
{
    static const char *const names[PILGRIM_TYPE_COUNT] = {"",      "ag",     "queue", "serv",  "term",   "creat",
                                                          "delet", "key",    "proc",  "dynam", "attach", "manage",
                                                          "send",  "direct", "pay",   "rent",  "down"};
    return names[type];
}

node_label label_of(const node *subject)
{
    node_label label;
    pilgrim_type type = type_of(subject);
    snprintf(label.text, sizeof label.text, *subject->name ? "%s %d '%.120s'" : "%s %d%s",
             type ? pilgrim_type_name(type) : "node", subject->number, subject->name);
    return label;
}

void end_run(pilgrim_ending ending)
{
    if (WORLD->ending == ENDING_NONE)
        WORLD->ending = ending;
}

bool end_run_at(pilgrim_ending ending, const node *subject, const char *format, ...)
{
    if (WORLD->ending >= ENDING_JAM || WORLD->ending == ENDING_BY_HOST || WORLD->stage == STAGE_ASKING)
        return false;
    WORLD->ending = ending;
    if (pilgrim_error == 0)
        pilgrim_error = GENERAL_ERROR;

    size_t size = sizeof WORLD->error;
    size_t length = (size_t)snprintf(WORLD->error, size, "at time %.15g: %s%s", units_of(WORLD->now),
                                     subject ? label_of(subject).text : "", subject ? ": " : "");
    va_list values;
    va_start(values, format);
    vsnprintf(WORLD->error + length, size - length, format, values);
    va_end(values);
    text_make_printable(WORLD->error);
    return false;
}

bool end_for_want_of_memory(void)
{
    end_run(ENDING_BY_HOST);
    return rouse_fail_no_memory(WORLD->host->problem);
}

void engine_abort(pilgrim_ending ending, const char *cause)
{
    const char *where = WORLD->stage == STAGE_CONTINUOUS ? "the continuous function"
                        : WORLD->stage == STAGE_ASKING
                            ? "its text, which ran with a stand-in for `t` to give its channels or point,"
                        : speaking_node()            ? "its text"
                        : WORLD->stage == STAGE_OVER ? "the code after `network`"
                                                     : "the code before `network`";
    const node *subject = speaking_node();
    WORLD->stage = STAGE_OVER;
    end_run_at(ending, subject, "%s %s", where, cause);
}

uint64_t engine_pulse(void)
{
    return WORLD->stage >= STAGE_TRYING && WORLD->stage <= STAGE_CONTINUOUS ? WORLD->pulse : 0;
}
