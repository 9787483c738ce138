/* Who plays at which table. A round's heats are played at the same time, one at each, and whoever
 * is there during a round gets to play it. */
#pragma once

#include "server/room/party/state.h"

/* Replaces the room's tables with so many empty ones for the present round, which stand still.
 * Panels are laid out for `crowd` players. */
void heats_deal_tables(Room *room, uint32_t count, uint32_t crowd);
/* Deals the round to those who are here and have yet to play it. The leader is at the first table,
 * which is the one that is recorded. */
void heats_deal(Room *room);
/* Play is about to begin. Those who are away give their seats up, and get one again when they are
 * back. A final is filled up. If the tables have become uneven meanwhile, they are dealt again. */
void heats_settle(Room *room);
/* Seats a guest who has come during a round, at a new table if all are full. */
void heats_seat_latecomer(Room *room, Guest *guest);
/* Tries again for those who found no seat, since one may have been freed or the round prolonged. */
void heats_seat_the_waiting(Room *room);

/* Until the last table's time is up. */
uint32_t heats_ticks_left(const Room *room);
