/* The text of --help. */
#ifndef CLI_HELP_H
#define CLI_HELP_H

#include "cli/program.h"

/* `chosen` is the one experiment whose options are shown, or NULL for all. */
void print_help(const program *self, const experiment *chosen, FILE *file);

#endif
