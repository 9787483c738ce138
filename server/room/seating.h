/* Moves guests between seats and teams, and tells the listener. `reason` is that of the welcome
 * that the guest then gets. */
#pragma once

#include "server/room/state.h"

Placement guest_placement(const Guest *guest);
/* Does nothing for a guest who is away. */
void room_note_move(const Room *room, const Guest *guest, const char *reason);

/* The seat must be empty or a bot's. `team` may be NO_TEAM, for the smallest. */
void room_seat(Room *room, Guest *guest, Placement place, int team, const char *reason);
/* The seat's points stay in the result. Does nothing for a guest who has no seat. */
void room_unseat(Room *room, Guest *guest, const char *reason);

/* `connection` is NULL for one that is gone. */
void room_connect(Room *room, Guest *guest, void *connection);
/* Makes the guest's connection, if they have one, a spectator. */
void room_release(Room *room, Guest *guest, const char *reason);
/* Their connection is put out of the room. */
void room_dismiss(Room *room, Guest *guest, const Denial *denial, CloseCode code);
/* Deletes a guest who has no connection, with their seat and the points that they left with. */
void room_forget(Room *room, Guest *guest);

typedef bool GuestFilter(const Room *room, const Guest *guest);

/* The team with the fewest guests who count. */
uint32_t room_smallest_team(const Room *room, uint32_t teams, GuestFilter *counts);
/* Moves connected guests who count, as few as it can and the newest first, until the teams differ
 * by one at most. Call it only before a game has begun. */
void room_even_teams(Room *room, uint32_t teams, GuestFilter *counts);

/* Changes the team of a guest's seat, if they have one, in a game that has not begun. */
void room_move_to_team(Room *room, const Guest *guest, uint32_t team);

/* Each says why not, if there is no such team, or if a team would have no seat. */
Denial room_check_team(uint32_t team, uint32_t teams);
Denial room_check_seats_for_teams(uint32_t seats, uint32_t teams);
