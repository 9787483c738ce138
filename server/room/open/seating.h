/* Who gets which seat in an open room, and for how long it is kept. These are as in a Policy. */
#pragma once

#include "server/room/open/state.h"

Denial open_seating_admit(Room *room, const Guest *guest, const JoinMessage *join);
void open_seating_arrived(Room *room, Guest *guest, bool is_new);
void open_seating_dropping(Room *room, const Guest *guest);
void open_seating_departed(Room *room, Guest *guest);
double open_seating_kept_until_ms(const Room *room, double empty_since_ms);

/* Frees the places of those who have been away too long, and seats those who wait. */
void open_seating_tick(Room *room);
/* Frees every seat. */
void open_seating_clear(Room *room);
/* A game that has begun keeps its teams, so the choice then holds from the next. */
Denial open_seating_choose_team(Room *room, Guest *guest, uint32_t team);
