/* A room's tables and their results, for a policy to deal and to finish. */
#pragma once

#include "server/room/state.h"

/* The level set of that name. Empty for "", and for a name that the server does not have. */
Bytes room_find_content(const RoomEnvironment *environment, const World *world, const char *name);
/* A world that takes no level set ignores one that exists, but a wrong name is always refused. */
Denial room_check_levels(const RoomEnvironment *environment, const World *world, const char *name);

/* Replaces the room's tables with `count` that have no players, or that go on from `def.state`,
 * which then holds so many states. Of the rest of `def`, the world, content, seats, setup, seed,
 * crowd and `halted` count. No guest may have a seat. A table's result stays until it is cleared.
 */
void room_deal(Room *room, TableDef def, uint32_t count);
/* One more, for the same world and content. */
Table *room_add_table(Room *room, TableDef def);
void room_free_tables(Room *room);

/* What is played at that table from now on is a new game. Only the first table is recorded, so only
 * its game gets an id. */
void room_begin_game(Room *room, uint32_t table);

/* Ends a table's game as it stands, and makes its result. The policy may still add to that, and
 * then calls room_seal_result, after which only a name in it may change. */
GameResult *room_finish_game(Room *room, uint32_t table, bool abandoned);
void room_seal_result(Room *room, uint32_t table);
void room_clear_results(Room *room);

/* The name of whoever is in that seat: a guest's, or with 0 a bot's. */
void room_occupant_name(const Room *room, uint32_t guest, uint32_t seat, char name[NAME_SIZE]);

void room_archive_result(Room *room, uint32_t table, Archive *archive);
