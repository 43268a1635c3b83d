/* Options are matched by their whole name. getopt_long() would also take any abbreviation, and then a new option
 * could change the meaning of a user's script. */
#include "cli/arguments.h"

#include "base/spelling.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

static const char *const command_names[] = {
    [COMMAND_RUN] = "run", [COMMAND_CHECK] = "check", [COMMAND_HELP] = "help", [COMMAND_VERSION] = "version", NULL};

static const rouse_place command_line = {0};

typedef struct parser {
    const program *program;
    arena *memory;
    rouse_problem *problem;
    arguments *result;
    char **next, **end;
    /* Each has room for every argument, and ends with NULL. */
    const char **sets, **options, **experiment_options;
    const char **words; /* those that are no options */
} parser;

static bool is_model(const parser *self, const char *path)
{
    return rouse_choose_kind(path, &self->result->model, &(rouse_problem){0}) != NULL;
}

static void offer_options(const parser *self, spelling *search, const rouse_option *options)
{
    for (; options && options->name; options++) {
        const char *spelled = text_format(self->memory, "%s%s", dashes_of(options->name), options->name);
        if (spelled)
            spelling_offer(search, spelled);
    }
}

/* A kind's own option may be named like one that serves experiments. The name is the kind's, except after the name of
 * an experiment that has it. It may also take the name of an option for watching a run. */
static const rouse_option *option_named(const parser *self, const char *name)
{
    const experiment *chosen = program_find_experiment(self->program, self->words[0]);
    const rouse_option *common = find_option(common_options, name);
    bool serves_experiments = common == &common_options[OPTION_JOBS] || common == &common_options[OPTION_MPI];
    bool gives_way = common && common >= &common_options[OPTION_REPORT] && common <= &common_options[OPTION_TIMEOUT];
    if (gives_way && program_kind_option(self->program, name))
        return program_kind_option(self->program, name);
    if (common && (chosen || !serves_experiments))
        return common;

    const rouse_option *option = chosen ? find_option(chosen->options, name) : NULL;
    if (!option)
        option = program_kind_option(self->program, name);
    for (size_t i = 0; !option && self->program->experiments[i]; i++)
        option = find_option(self->program->experiments[i]->options, name);
    return option ? option : common;
}

/* Neither the kind nor the command need be known yet, so the options of all are taken at first. */
static const rouse_option *known_option(const parser *self, const char *spelled)
{
    const char *name = spelled + (spelled[1] == '-' ? 2 : 1);
    if ((size_t)(name - spelled) != strlen(dashes_of(name)))
        name = "";
    const rouse_option *option = option_named(self, strcmp(spelled, "-h") == 0 ? "help" : name);
    if (option)
        return option;

    spelling search = {.word = spelled};
    offer_options(self, &search, common_options);
    for (const rouse_kind *const *kind = self->program->kinds; *kind; kind++)
        offer_options(self, &search, (*kind)->options);
    for (size_t i = 0; self->program->experiments[i]; i++)
        offer_options(self, &search, self->program->experiments[i]->options);
    rouse_refuse(self->problem, command_line, "unknown option '%s'; %s", spelled,
                 spelling_advice(&search, "--help lists them"));
    return NULL;
}

static bool append(const parser *self, const char **list, const char *text)
{
    list[count_texts(list)] = text;
    return text || rouse_fail_no_memory(self->problem);
}

static bool store_option(const parser *self, const rouse_option *option, const char *value)
{
    if (option == &common_options[OPTION_SET])
        return append(self, self->sets, value);
    if (find_option(common_options, option->name) != option) {
        bool is_of_kind = program_kind_option(self->program, option->name) == option;
        return append(self, is_of_kind ? self->options : self->experiment_options,
                      text_format(self->memory, "%s=%s", option->name, value));
    }

    const char **slot = &self->result->values[option - common_options];
    if (*slot)
        return rouse_refuse(self->problem, command_line, "--%s is given twice; keep one", option->name);
    *slot = value;
    return true;
}

static bool is_truth_value(const char *word)
{
    static const char *const known[] = {"true", "false", "yes", "no", "on", "off", "1", "0"};
    for (size_t i = 0; i < sizeof known / sizeof *known; i++)
        if (strcasecmp(word, known[i]) == 0)
            return true;
    return false;
}

static bool take_option(parser *self, const char *word)
{
    const char *sign = word + strcspn(word, "=");
    const char *spelled = text_trimmed(self->memory, word, sign);
    if (!spelled)
        return rouse_fail_no_memory(self->problem);
    const rouse_option *option = known_option(self, spelled);
    if (!option)
        return false;

    if (!option->value)
        return *sign ? rouse_refuse(self->problem, command_line, "%s takes no value; remove it", spelled)
                     : store_option(self, option, "");

    if (!*sign && strcmp(option->value, ROUSE_FLAG) == 0)
        return store_option(self, option, self->next < self->end && is_truth_value(*self->next) ? *self->next++ : "");

    const char *value = *sign ? sign + 1 : "";
    if (!*sign && self->next < self->end && strncmp(*self->next, "--", 2) != 0)
        value = *self->next++;
    if (*value == '\0')
        return rouse_refuse(self->problem, command_line, "%s needs a value; write %s %s", spelled, spelled,
                            option->value);
    return store_option(self, option, value);
}

static bool take_all(parser *self)
{
    const char **words = self->words;
    bool options_ended = false;
    while (self->next < self->end) {
        const char *word = *self->next++;
        if (options_ended || word[0] != '-' || word[1] == '\0')
            *words++ = word;
        else if (strcmp(word, "--") == 0)
            options_ended = true;
        else if (!take_option(self, word))
            return false;
    }
    return true;
}

static bool take_command(parser *self)
{
    const char *word = *self->words;
    for (int i = 0; word && command_names[i]; i++) {
        if (strcmp(word, command_names[i]) == 0) {
            self->result->command = (command)i;
            self->words++;
            return true;
        }
    }

    const program *owner = self->program;
    if (owner->starters && word && strcmp(word, "new") == 0) {
        self->result->command = COMMAND_NEW;
        self->words++;
        return true;
    }
    self->result->experiment = program_find_experiment(owner, word);
    if (self->result->experiment) {
        self->result->command = COMMAND_EXPERIMENT;
        self->words++;
        return true;
    }

    if (owner->runs_by_default && (!word || owner->kinds[0]->extensions))
        return true;
    if (!word || is_model(self, word))
        return rouse_refuse(self->problem, command_line, "the command is missing; write `%s run %s`, or see --help",
                            owner->name, word ? word : "MODEL");

    spelling search = {.word = word};
    spelling_offer_all(&search, command_names);
    if (owner->starters)
        spelling_offer(&search, "new");
    for (size_t i = 0; owner->experiments[i]; i++)
        spelling_offer(&search, owner->experiments[i]->name);
    return rouse_refuse(self->problem, command_line, "unknown command '%s'; %s", word, spelling_advice(&search, ""));
}

static const char *name_of_command(const arguments *given)
{
    return given->experiment ? given->experiment->name : command_names[given->command];
}

static bool take_model(parser *self)
{
    arguments *result = self->result;
    result->path = self->words[0];
    result->second_path = result->path ? self->words[1] : NULL;
    result->model.until = result->values[OPTION_UNTIL];
    result->model.encoding =
        result->values[OPTION_ENCODING] ? result->values[OPTION_ENCODING] : getenv("ROUSE_ENCODING");
    result->kind = rouse_choose_kind(result->path, &result->model, self->problem);
    if (!result->kind)
        return false;
    result->file = result->path ? result->path : file_among(result->kind, self->options);
    result->name = result->file ? result->file : self->program->name;
    return true;
}

static bool check_options_apply(const parser *self)
{
    const arguments *result = self->result;
    const char *stray = self->experiment_options[0];
    if (result->values[OPTION_TRACE] && result->experiment)
        return rouse_refuse(self->problem, command_line, "only a run has a trace; use `run`, or leave out --trace");
    if (result->experiment)
        return true;
    if (stray)
        return rouse_refuse(self->problem, command_line, "--%.*s does not apply to `%s`; leave it out, or see --help",
                            (int)strcspn(stray, "="), stray, name_of_command(result));
    return !result->values[OPTION_MPI] ||
           rouse_refuse(self->problem, command_line,
                        "`%s` has nothing to share among ranks; use `study`, or leave out --mpi",
                        name_of_command(result));
}

static bool check_watching(const parser *self)
{
    static const struct {
        common_option option, needs;
    } pairs[] = {{OPTION_SPEED, OPTION_LIVE}, {OPTION_LISTEN, OPTION_LIVE}, {OPTION_TIMEOUT, OPTION_REMOTE}};
    const arguments *result = self->result;
    for (size_t i = 0; i < sizeof pairs / sizeof *pairs; i++)
        if (result->values[pairs[i].option] && !result->values[pairs[i].needs])
            return rouse_refuse(self->problem, command_line, "--%s belongs to --%s; add that, or leave it out",
                                common_options[pairs[i].option].name, common_options[pairs[i].needs].name);
    for (common_option option = OPTION_WINDOW; option <= OPTION_TIMEOUT; option++)
        if (result->values[option] && result->command != COMMAND_RUN)
            return rouse_refuse(self->problem, command_line, "--%s is for a single run; use `run`, or leave it out",
                                common_options[option].name);
    return !result->values[OPTION_REMOTE] || !result->kind->perform ||
           rouse_refuse(self->problem, command_line, "a %s model runs in a process of its own, and takes no --remote",
                        result->kind->name);
}

/* `--until 8 h` and `--until 1h 30min` leave a word over, which may stand where the model is expected. */
static bool check_word_count(const parser *self)
{
    const experiment *chosen = self->result->experiment;
    size_t allowed = !self->program->kinds[0]->extensions ? 0 : chosen && chosen->takes_two_models ? 2 : 1;
    if (count_texts(self->words) <= allowed)
        return true;

    const char *extra = is_model(self, self->words[0]) ? self->words[allowed] : self->words[0];
    return rouse_refuse(self->problem, command_line,
                        "'%s' is one argument too many; give one model, and put a value with spaces in quotes", extra);
}

static bool take_starter(const parser *self)
{
    arguments *result = self->result;
    result->new_kind = self->words[0];
    result->new_folder = self->words[0] ? self->words[1] : NULL;
    bool has_no_option = !*self->sets && !*self->options && !*self->experiment_options;
    for (common_option option = 0; option < COMMON_OPTION_COUNT; option++)
        has_no_option &= !result->values[option];
    return (has_no_option && !(result->new_folder && self->words[2])) ||
           rouse_refuse(self->problem, command_line,
                        "`new` takes a kind and a folder, and nothing else; leave out the rest");
}

bool arguments_parse(const program *self, int argc, char **argv, arena *memory, arguments *result,
                     rouse_problem *problem)
{
    size_t room = (size_t)argc + 1;
    parser state = {self, memory, problem, result, .next = argv + (argc > 0), .end = argv + argc};
    state.sets = arena_take(memory, room, sizeof *state.sets);
    state.options = arena_take(memory, room, sizeof *state.options);
    state.experiment_options = arena_take(memory, room, sizeof *state.experiment_options);
    state.words = arena_take(memory, room, sizeof *state.words);
    *result = (arguments){.command = COMMAND_RUN,
                          .model = {.sets = state.sets, .options = state.options, .kinds = self->kinds},
                          .experiment_options = state.experiment_options};
    if (!state.sets || !state.options || !state.experiment_options || !state.words)
        return rouse_fail_no_memory(problem);
    if (!take_all(&state))
        return false;

    if (result->values[OPTION_HELP] || result->values[OPTION_VERSION])
        result->command = result->values[OPTION_HELP] ? COMMAND_HELP : COMMAND_VERSION;
    else if (!take_command(&state))
        return false;
    if (result->command == COMMAND_HELP)
        result->experiment = program_find_experiment(self, *state.words);
    if (result->command == COMMAND_HELP || result->command == COMMAND_VERSION)
        return true;
    if (result->command == COMMAND_NEW)
        return take_starter(&state);

    rouse_field seed = {"--seed", result->values[OPTION_SEED], .problem = problem};
    return check_word_count(&state) && take_model(&state) && check_options_apply(&state) && check_watching(&state) &&
           (!seed.text || rouse_read_whole(&seed, 0, INT64_MAX, &result->seed));
}
