/* Keeps a room's game, its seats and its sessions' roles as its party says they should be. */
#pragma once

#include "server/hub/party/state.h"

/* Why a plan cannot be played on this hub, if it cannot. */
Denial dealer_check_plan(void *hub, const PartyPlan *plan);
/* Starts the game of a room that has none yet. */
void dealer_open(Hub *hub, Room *room, uint64_t fence);

/* Gives the party the result of its heat, if it is waiting for that. */
void dealer_hand_in(Hub *hub, Room *room);
/* Seats and unseats guests in the game that is dealt. */
void dealer_follow_seats(Room *room);
/* Gives a guest's or a host's session its seat, if it has one, and welcomes it. */
void dealer_place(Hub *hub, Room *room, Attendance *attendance, const char *reason);

/* Runs the party for one tick, deals if it has moved on, and holds the game or lets it step. */
void dealer_tick(Hub *hub, Room *room, double now_ms);
/* Gives the game its result. One that was cut short before its play began is not stored. */
const GameResult *dealer_finish(Hub *hub, Room *room, bool cut_short);
