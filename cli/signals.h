/* Ctrl-C and its kin ask a run to stop, and failed writes become errors instead of signals.
 *
 * A second request, more than a second after the first, removes the drafts and ends the process at once. Signals
 * belong to the process, so only one command may use this at a time.
 */
#ifndef CLI_SIGNALS_H
#define CLI_SIGNALS_H

#include "api/outputs.h"

/* The exit status after a signal, as shells report it, is this plus its number. */
#define EXIT_BY_SIGNAL 128

void signals_catch(const outputs *drafts);
void signals_restore(void);

/* The signal that has asked the run to stop, or 0. */
int signals_received(void);

#endif
