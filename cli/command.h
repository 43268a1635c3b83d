/* Arguments in, exit status out. */
#ifndef CLI_COMMAND_H
#define CLI_COMMAND_H

#include "cli/arguments.h"

int command_main(const program *self, int argc, char **argv);

#endif
