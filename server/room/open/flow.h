/* How one game follows another in an open room. All of it happens between steps, so that a world's
 * rules, and with them every client's prediction, know nothing of it. */
#pragma once

#include "server/room/open/state.h"

/* Decides whether the world steps in this tick, and deals anew when it is time. */
void flow_before_step(Room *room);
void flow_after_step(Room *room);
void flow_game_ended(Room *room, uint32_t table);
void flow_player_ready(Room *room, const Guest *guest, ClientMessageType type, bool for_all);

/* Call it before that guest takes a seat. If no other person is seated, and the game holds the
 * play of others, it ends that game and deals a new one. */
void flow_expect(Room *room, uint32_t guest);
/* Someone has given up a seat. */
void flow_note_departure(Room *room);
/* Ends a game that people scored in and then all left. */
void flow_abandon(Room *room);

/* Whether someone who takes a seat now would have a game worth playing, at once. */
bool flow_suits_a_stranger(const Room *room);
/* Whether a seat is being kept for an attended player. */
bool flow_awaits_someone(const Room *room);
