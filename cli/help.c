#include "cli/help.h"

#include <string.h>

#define HELP_COLUMN 32

/* Ends a line of which `used` columns are written, with `help` in a column of its own. */
static void print_explanation(FILE *file, int used, const char *help)
{
    fprintf(file, "%*s%s\n", used < HELP_COLUMN - 2 ? HELP_COLUMN - used : 2, "", help ? help : "");
}

static void print_options(FILE *file, const rouse_option *options)
{
    for (; options->name; options++) {
        if (options->help && strcmp(options->help, ROUSE_UNLISTED) == 0)
            continue;
        int used =
            fprintf(file, "  %s%s %s", dashes_of(options->name), options->name, options->value ? options->value : "");
        print_explanation(file, used, options->help);
    }
}

static void print_parameters(FILE *file, const rouse_parameter *table)
{
    fputs("\nParameters for --set and --vary, with their defaults:\n", file);
    for (const rouse_parameter *row = table; row->name; row++)
        print_explanation(file, fprintf(file, "  %s=%s", row->name, row->initial ? row->initial : ""), row->help);
}

static void print_kinds(const program *self, FILE *file)
{
    fputs("\nThe extension of MODEL tells its kind:\n", file);
    for (const rouse_kind *const *kind = self->kinds; *kind; kind++) {
        int used = fprintf(file, " ");
        for (const char *const *extension = (*kind)->extensions; *extension; extension++)
            used += fprintf(file, " %s", *extension);
        char name[128];
        snprintf(name, sizeof name, "%s%s", (*kind)->name,
                 (*kind)->recognises ? ", if the file is written as one" : "");
        print_explanation(file, used, name);
    }
}

static void print_commands(const program *self, const experiment *chosen, FILE *file)
{
    fputs("\nCommands:\n", file);
    if (!chosen) {
        print_explanation(file, fprintf(file, "  run"), "run the model once, and print a summary");
        print_explanation(file, fprintf(file, "  check"), "validate the model without running it");
    }
    const experiment *each;
    for (size_t i = 0; (each = self->experiments[i]); i++)
        if (!chosen || each == chosen)
            print_explanation(file, fprintf(file, "  %s", each->name), each->help);
    if (chosen || !self->starters)
        return;
    print_explanation(file, fprintf(file, "  new KIND [FOLDER]"), "start from an example, of one of these kinds:");
    fprintf(file, "%*s", HELP_COLUMN, "");
    for (const starter *example = self->starters; example->kind; example++)
        fprintf(file, "%s%s", example->kind, example[1].kind ? ", " : "\n");
}

void print_help(const program *self, const experiment *chosen, FILE *file)
{
    bool reads_file = self->kinds[0]->extensions != NULL;
    fprintf(file, "Usage: %s %s%s [OPTION]...\n", self->name, self->runs_by_default ? "[COMMAND]" : "COMMAND",
            reads_file ? " MODEL" : "");
    print_commands(self, chosen, file);
    if (reads_file && !(chosen && chosen->kind))
        print_kinds(self, file);

    fputs("\nOptions:\n", file);
    print_options(file, common_options);
    for (size_t i = 0; self->experiments[i]; i++) {
        if (chosen && self->experiments[i] != chosen)
            continue;
        fprintf(file, "\nOptions of %s:\n", self->experiments[i]->name);
        print_options(file, self->experiments[i]->options);
    }
    for (const rouse_kind *const *kind = self->kinds; *kind; kind++) {
        if ((*kind)->options && !(chosen && chosen->kind && strcmp(chosen->kind, (*kind)->name) != 0)) {
            fprintf(file, "\nOptions of %s models:\n", (*kind)->name);
            print_options(file, (*kind)->options);
        }
        if ((*kind)->parameters)
            print_parameters(file, (*kind)->parameters);
    }

    if (!self->runs_by_default)
        fprintf(file, "\nExample:\n  %s run plant.yaml --until 8h --set press.time=75s --json results.json\n",
                self->name);
    fputs("\nExit status: 0 done; 1 the system failed (disk, memory); 2 bad usage or input; 3 the model stopped by\n"
          "itself (jam, livelock, fault); 130 interrupted by Ctrl-C. After 3 and 130 the results so far are written.\n",
          file);
}
