/*
 * Makes a hub one of several, with no I/O of its own. A room is simulated by one process, its
 * owner. Any other that has clients for it keeps a mirror: an audience with no room.
 *
 * A mirror serves snapshots and rosters to all of its clients, and its spectators never leave it.
 * What a player sends goes through a tunnel to a proxy session at the owner, and what that session
 * is told comes back the same way. So the rules for seats are in one place, and run in one.
 */
#pragma once

#include "server/cluster/lookup.h"
#include "server/cluster/mirror.h"

/* Becomes the hub's Router. Call it before there are rooms. */
Directory *directory_create(Hub *hub, const DirectoryDef *def);
/* Once the hub will call its router no more. */
void directory_destroy(Directory *directory);
