/* A room's one saved form, whatever its policy. docs/storage.md has the format. */
#pragma once

#include "server/room/definitions.h"
#include "server/room/image.h"

/* All that restores the room. The image points into the room, and into `space`, whose contents it
 * replaces. */
RoomImage room_save(Room *room, Buffer *space);

/* Loads the rest of a room whose tables have been dealt from the image's states. False if the bytes
 * are damaged, or of a later release. */
bool room_load(Room *room, const RoomImage *image);
