/* Friendly names, such as "Brave Otter", for a room where nobody types one. */
#pragma once

#include "server/room/state.h"

/* Guests who arrive in turn get different animals, as long as there are any. */
void nickname_of_guest(const Room *room, const Guest *guest, char name[NAME_SIZE]);
/* For a guest who is to have another. */
void nickname_at_random(const Room *room, char name[NAME_SIZE]);
/* Replaces the name of everyone whom the room remembers. Stored results keep theirs. */
void nicknames_give_to_all(Room *room);
