#include "library/traffic/sumo/options.h"

#include "library/traffic/sumo/reading.h"
#include "model/text.h"

#include <stdlib.h>
#include <string.h>

const rouse_option sumo_options[] = {
    {"net-file", "FILE", "the network, in place of the configuration's"},
    {"changed-net-file", "FILE", "carry the demand onto this network, rerouting what breaks"},
    {"route-files", "FILES", "the demand, separated by commas"},
    {"additional-files", "FILES", "types, signal programs, stops and detectors"},
    {"begin", "TIME", "begin at this time, and leave out what departs earlier"},
    {"end", "TIME", "end at this time (default: when the last vehicle has arrived)"},
    {"until", "TIME", "the same as --end"},
    {"scale", "FACTOR", "multiply the demand"},
    {"time-to-teleport", "TIME", "move on a vehicle that has stood this long (default: 300); -1 is never"},
    {"ignore-route-errors", NULL, "leave out, and count, the vehicles that have no valid route"},
    {"default.speeddev", "NUMBER", "the speedDev of types that give none"},
    {"default.departlane", "LANE", "the departLane of vehicles that give none (default: first)"},
    {"default.departspeed", "SPEED", "the departSpeed of vehicles that give none (default: 0)"},
    {"saturation-flow", "VEH/H", "calibrate what a lane of default cars discharges in an hour of green"},
    {"critical-gap", "TIME", "calibrate the gap that a vehicle needs where it gives way"},
    {"follow-up-time", "TIME", "calibrate the headway of vehicles that use one gap"},
    {"interval", "TIME", "give the figures of junctions for intervals this long (default: 900)"},
    {"tripinfo-output", "FILE", "write SUMO's record of each trip"},
    {"fcd-output", "FILE", "write SUMO's record of all positions"},
    {"device.fcd.period", "TIME", "sample the positions this often (default: 1)"},
    {"summary-output", "FILE", "write SUMO's counts over time"},
    {"summary-output.period", "TIME", "sample the counts this often (default: 1)"},
    {"statistic-output", "FILE", "write SUMO's totals"},
    {"output-prefix", "TEXT", "put this before the name of each of SUMO's outputs; /FOLDER/ moves them there"},
    {"c", NULL, "may stand before the configuration, as for sumo"},
    {"n", "FILE", "--net-file"},
    {"r", "FILES", "--route-files"},
    {"a", "FILES", "--additional-files"},
    {"b", "TIME", "--begin"},
    {"e", "TIME", "--end"},
    {0},
};

/* Each option's name, and then its synonyms. */
static const char *const *const spellings[OPTION_COUNT] = {
    [OPTION_NET_FILE] = KEYWORDS("net-file", "net", "n"),
    [OPTION_CHANGED_NET_FILE] = KEYWORDS("changed-net-file"),
    [OPTION_ROUTE_FILES] = KEYWORDS("route-files", "routes", "r"),
    [OPTION_ADDITIONAL_FILES] = KEYWORDS("additional-files", "additional", "a"),
    [OPTION_BEGIN] = KEYWORDS("begin", "b"),
    [OPTION_END] = KEYWORDS("end", "e", "until"),
    [OPTION_SCALE] = KEYWORDS("scale"),
    [OPTION_TIME_TO_TELEPORT] = KEYWORDS("time-to-teleport"),
    [OPTION_IGNORE_ROUTE_ERRORS] = KEYWORDS("ignore-route-errors"),
    [OPTION_SPEED_DEVIATION] = KEYWORDS("default.speeddev"),
    [OPTION_DEPART_LANE] = KEYWORDS("default.departlane"),
    [OPTION_DEPART_SPEED] = KEYWORDS("default.departspeed"),
    [OPTION_SATURATION_FLOW] = KEYWORDS("saturation-flow"),
    [OPTION_CRITICAL_GAP] = KEYWORDS("critical-gap"),
    [OPTION_FOLLOW_UP_TIME] = KEYWORDS("follow-up-time"),
    [OPTION_INTERVAL] = KEYWORDS("interval"),
    [OPTION_TRIPINFO_OUTPUT] = KEYWORDS("tripinfo-output", "tripinfo"),
    [OPTION_FCD_OUTPUT] = KEYWORDS("fcd-output"),
    [OPTION_FCD_PERIOD] = KEYWORDS("device.fcd.period"),
    [OPTION_SUMMARY_OUTPUT] = KEYWORDS("summary-output", "summary"),
    [OPTION_SUMMARY_PERIOD] = KEYWORDS("summary-output.period"),
    [OPTION_STATISTIC_OUTPUT] = KEYWORDS("statistic-output", "statistics-output"),
    [OPTION_OUTPUT_PREFIX] = KEYWORDS("output-prefix"),
    [OPTION_FILE_SEED] = KEYWORDS("seed", "srand"),
};

/* These steer SUMO's window, its messages, or how it spends its time. */
static const char *const *const idle_options = KEYWORDS(
    "verbose", "v", "print-options", "xml-validation", "X", "xml-validation.net", "xml-validation.routes",
    "no-warnings", "W", "suppress-warnings", "aggregate-warnings", "log", "l", "log-file", "message-log", "error-log",
    "log.timestamps", "log.processid", "language", "duration-log.disable", "no-duration-log", "duration-log.statistics",
    "t", "no-step-log", "step-log.period", "emergencydecel.warning-threshold", "write-license", "threads",
    "thread-rngs", "device.rerouting.threads", "routing-threads", "routing-algorithm", "route-steps", "s",
    "gui-settings-file", "g", "quit-on-end", "Q", "game", "G", "game.mode", "start", "S", "delay", "d", "breakpoints",
    "B", "edgedata-files", "data-files", "demo", "D", "disable-textures", "T", "registry-viewport", "window-size",
    "window-pos", "tracker-interval", "osg-view", "gui-testing", "gui-testing-debug", "selection-file",
    "alternative-net-file", "tls.actuated.show-detectors");

/* Options that ask for nothing at these values. Any other asks for nothing while it is empty or false. */
static const rouse_setting neutral_values[] = {
    {"step-length", "1"},
    {"default.action-step-length", "0"},
    {"default.carfollowmodel", "Krauss"},
    {"carfollow.model", "Krauss"},
    {"default.emergencydecel", "default"},
    {"lateral-resolution", "-1"},
    {"lanechange.duration", "0"},
    {"max-depart-delay", "-1"},
    {"max-num-vehicles", "-1"},
    {"max-num-teleports", "-1"},
    {"random-depart-offset", "0"},
    {"ignore-junction-blocker", "-1"},
    {"collision.action", "teleport"},
    {"device.rerouting.probability", "0"},
    {"device.rerouting.probability", "-1"},
    {"device.rerouting.period", "0"},
    {"weights.random-factor", "1"},
    {"remote-port", "0"},
    {"precision", "2"},
    {0},
};

const char *option_name(sumo_option option)
{
    return spellings[option][0];
}

static int option_named(const char *name)
{
    for (int option = 0; option < OPTION_COUNT; option++)
        if (position_in(spellings[option], name) >= 0)
            return option;
    return -1;
}

static bool asks_for_nothing(const char *name, const char *value)
{
    for (const rouse_setting *neutral = neutral_values; neutral->name; neutral++)
        if (strcmp(neutral->name, name) == 0 && means_the_same(value, neutral->value))
            return true;

    bool is_false = !parse_number(value, &(double){0}) && means_the_same(value, "false");
    return *value == '\0' || is_false || position_in(idle_options, name) >= 0;
}

/* Replaces each ${NAME} with that environment variable. NULL after a problem. */
static const char *with_variables(reading *self, const rouse_field *field)
{
    arena *memory = &self->model->memory;
    const char *done = "";
    const char *rest = field->text;
    for (const char *open; done && (open = strstr(rest, "${")) && strchr(open, '}'); rest = strchr(open, '}') + 1) {
        const char *name = text_trimmed(memory, open + 2, strchr(open, '}'));
        const char *value = name ? getenv(name) : NULL;
        if (name && !value) {
            rouse_refuse_field(field, "the environment has no variable %.100s; set it, or write the value out", name);
            return NULL;
        }
        done = name ? text_format(memory, "%s%.*s%s", done, (int)(open - rest), rest, value) : NULL;
    }
    return kept(self, done ? text_format(memory, "%s%s", done, rest) : NULL);
}

static bool keep_other_option(reading *self, const element *tag, const char *value)
{
    arena *memory = &self->model->memory;
    rouse_field *field = add_item(self, &self->other_options, sizeof *field);
    if (!field)
        return false;
    *field =
        (rouse_field){arena_copy_text(memory, tag->spelled), arena_copy_text(memory, value), tag->place, tag->problem};
    return kept(self, field->name) && kept(self, field->text);
}

static bool begin_option(reading *self, element *tag)
{
    const char *short_value = take(tag, WORD_V);
    const char *value = tag->values[WORD_VALUE] ? take(tag, WORD_VALUE) : short_value;
    int option = option_named(tag->spelled);
    if (option < 0) {
        if (value && !asks_for_nothing(tag->spelled, value))
            omit(tag->omitted, tag->place, "option %.60s", tag->spelled);
        return !value || keep_other_option(self, tag, value);
    }

    rouse_field field = {spellings[option][0], value, tag->place, tag->problem};
    if (!value)
        return require(tag, WORDS(WORD_VALUE));
    if (self->options[option].text)
        return rouse_refuse(tag->problem, tag->place, "%s is already given on line %d; keep one", field.name,
                            self->options[option].place.line);
    if (*value == '\0')
        return true;
    if (strlen(value) > LONGEST_OPTION)
        return rouse_refuse_field(&field, "it is longer than the limit of %d bytes; shorten it", LONGEST_OPTION);

    field.text = with_variables(self, &field);
    self->options[option] = field;
    return field.text != NULL;
}

/* A section is an element without a value, and may have any name. */
static const xml_rule option_rules[] = {
    {WORD_ANY, begin_option, .children = option_rules, .idle = WORDS(WORD_SYNONYMES, WORD_TYPE, WORD_HELP)},
    {0},
};

static bool begin_configuration(reading *self, element *tag)
{
    (void)self;
    return position_in(KEYWORDS("net", "routes", "additional"), tag->spelled) < 0 ||
           rouse_refuse(tag->problem, tag->place,
                        "this is a <%s> file, and no configuration; name it in a <configuration>", tag->spelled);
}

static bool take_command_line(reading *self)
{
    const rouse_request *request = self->request;
    for (const rouse_setting *given = request->options; given < request->options + request->option_count; given++) {
        int option = option_named(given->name);
        if (option < 0)
            continue; /* of a kind that is built on this one */

        rouse_field *field = &self->options[option];
        const char *dashes = strlen(given->name) == 1 ? "-" : "--";
        const char *name = kept(self, text_format(&self->model->memory, "%s%s", dashes, given->name));
        if (!name)
            return false;
        if (field->text && !field->place.file)
            return rouse_refuse(self->problem, field->place, "%s and %s mean the same; keep one", field->name, name);
        *field = (rouse_field){name, *given->value ? given->value : "true", .problem = self->problem};
    }
    return true;
}

bool read_options(reading *self)
{
    static const xml_rule configuration = {WORD_ANY, begin_configuration, .children = option_rules};
    return read_input(self, self->request->path, (rouse_place){0}, &configuration) && take_command_line(self);
}
