/* What a client can take part in. `worlds` ends in NULL. */
#pragma once

#include "server/room/definitions.h"

Capabilities capabilities_of(const JoinMessage *join, bool binary, const World *const *worlds);

/* A client that takes JSON can be in any world. One that takes binary must know it, unless it
 * states nothing and only `watches`. `world` is NULL for one that this build lacks. */
Denial capabilities_check(Capabilities capabilities, const World *const *worlds, const World *world,
                          bool watches);
