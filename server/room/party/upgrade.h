/* Reads a party from a checkpoint of version 2. */
#pragma once

#include "server/room/party/state.h"

/* As in a Policy. */
void party_upgrade(Room *room, const RoomImage *image, Archive *archive);
