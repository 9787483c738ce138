/* A room whose tables are the panels of one game; see common/panels.h. */
#pragma once

#include "server/room/state.h"

static inline bool room_has_panels(const Room *room)
{
    return room->world->panels != NULL && room->table_count > 1;
}

/* The games that are played at its tables. */
static inline uint32_t room_heats(const Room *room)
{
    return room_has_panels(room) ? 1 : room->table_count;
}

/* Whether restored tables can be played as they stand: each has places but the first of several,
 * and all are at one tick. */
bool room_panels_are_sound(const Room *room);

/* Call it before the tables step. */
void room_deliver_parcels(Room *room);

/* Once every panel has its result, makes them parts of one. Each row gets its place among all the
 * players, and each result the totals of all the teams. The first table's lists the leaders. */
void room_unite_results(Room *room);
/* The rows of all the panels, best first. The caller frees the array. */
Placing **room_rank_panels(const Room *room, uint32_t *count);
/* Copies the best of those rows to the first table's result. */
void room_list_leaders(Room *room);
