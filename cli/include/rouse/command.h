/* The `rouse` command line for a model of your own. */
#ifndef ROUSE_COMMAND_H
#define ROUSE_COMMAND_H

#include <rouse/model.h>

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

/* Does for `kind` all that `rouse` does for its own kinds, and returns the exit status. The command may be left out,
 * and is then `run`. While it runs it handles SIGINT, SIGTERM and SIGHUP, and ignores SIGPIPE and SIGXFSZ. */
int rouse_main(const rouse_kind *kind, int argc, char **argv);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif
#endif
