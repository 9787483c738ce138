/* A party's part of a checkpoint. The first two are as in a Policy. */
#pragma once

#include "server/room/party/state.h"

void party_archive(Room *room, Archive *archive);
bool party_restored(Room *room);

/* Gives the room a party with the default options, and no table yet. */
Party *party_create(Room *room);
void party_archive_options(Room *room, Archive *archive);
/* The phase, the round and the heat. */
void party_archive_progress(Party *party, Archive *archive);
