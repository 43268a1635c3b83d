#include "system/reading.h"
#include "system/results.h"
#include "system/run.h"

/* Each is handed on to the parts whose kind has an option of that name. */
static const rouse_option options[] = {
    {"begin", "TIME", "set the clock to this time at the start (default: the earliest begin of a part)"},
    {"until", "TIME", ROUSE_UNLISTED},
    {"output-prefix", "TEXT", "put this before the name of each file that a part writes; /FOLDER/ moves them there"},
    {0}};

const rouse_kind system_kind = {
    .name = "system",
    .extensions = WORDS(".yaml", ".yml"),
    .options = options,
    .in_seconds = true,
    .trace_subject = "subject",
    .trace_place = "place",
    .recognises = system_recognises,
    .read = system_read,
    .free_model = system_free,
    .is_endless = system_is_endless,
    .describe = system_describe,
    .build = system_build,
    .status = system_status,
    .measure = system_measure,
    .free_run = system_free_run,
    .end_warmup = system_end_warmup,
    .count_waiting = system_count_waiting,
    .main_metrics = WORDS("lead_time.mean", "throughput_per_hour", "lead_time.max", "delivered", "in_system"),
    .warning_metrics = WORDS("lost", "waiting"),
};
