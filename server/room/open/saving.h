/* An open room's part of a checkpoint. These are as in a Policy. */
#pragma once

#include "server/room/open/state.h"

void open_room_archive(Room *room, Archive *archive);
void open_room_upgrade(Room *room, const RoomImage *image, Archive *archive);
bool open_room_restored(Room *room);
