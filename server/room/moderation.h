/* What a host or the operator does to a guest. These alone reach a sealed result, and there they
 * replace only the name. */
#pragma once

#include "server/room/state.h"

#define REMOVED_NAME "Removed guest"

/* `wish` is tidy. The guest cannot change it back. */
void moderation_rename(Room *room, Guest *guest, const char *wish);
/* `sentence` is what the guest is told. This may delete them. */
void moderation_remove(Room *room, Guest *guest, const char *sentence);
/* Lets a removed guest come back, as who they were. */
void moderation_readmit(Room *room, Guest *guest);
