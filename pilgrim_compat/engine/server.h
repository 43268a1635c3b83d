/* The channels of a serv. */
#ifndef PILGRIM_SERVER_H
#define PILGRIM_SERVER_H

#include "pilgrim_compat/engine/state.h"

/* Only the figure: nothing moves for it. */
void server_show_channels(node *self, int channels);

/* Those that wait take any new ones at once. A service on one that closes goes on to its end. */
void server_change_channels(node *self, int channels);

#endif
