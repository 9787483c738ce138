/* The `party` message. docs/parties.md has its keys. */
#pragma once

#include "server/party/state.h"

enum {
    MAX_LEADERS = 10,
};

/* The caller frees what these return. */

/* For a host, with every guest, or for anyone else. `tick` is the room's, with `ticks_left` still
 * to come after it. */
char *party_message(const Party *party, bool for_host, int64_t tick);
/* A copy of that with `you`, so that the rest is printed once for all the guests. */
char *party_message_for_guest(const Party *party, const char *message, const Guest *guest);
