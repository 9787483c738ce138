/* A room with a host, rounds, standings and an end. docs/parties.md says how it behaves. */
#pragma once

#include "server/room/state.h"

extern const Policy PARTY_POLICY;

/* Sets a new room up from the options of its first join, and makes its first host's token. */
Denial party_open(Room *room, const cJSON *options, char host_token[TOKEN_SIZE]);
