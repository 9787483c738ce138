/*
 * A room is a name, a lifetime, one list of guests and any number of tables. Its policy, open/ or
 * party/, decides who sits where and what comes next. It does no I/O and knows no connection but as
 * a pointer, which it hands to its RoomListener.
 *
 *     Room *room = room_open(&def, &request, &denial, now_ms);    opening.h
 *     room_join(room, &request, &placement, now_ms);              joining.h
 *
 * and in each tick:
 *
 *     room_step(room, spectators, now_ms);
 *     ... table_end_tick for each table, and publish that ...
 *     room_finish_ended_games(room);
 *
 * Every call acts at once, so a room can be saved between any two.
 */
#pragma once

#include "server/room/definitions.h"
#include "server/room/image.h"

/* Frees it, and tells nobody. */
void room_destroy(Room *room);
/* Gives a game that is still being played its result. Call it before a room that ends is freed. */
void room_end(Room *room, double now_ms);
/* Until when it should stay open, if nobody has been connected since then. */
double room_kept_until_ms(const Room *room, double empty_since_ms);

/* What its creator gave as `owner`. */
void *room_owner(const Room *room);
RoomTraits room_traits(const Room *room);
const World *room_world(const Room *room);
int64_t room_tick(const Room *room);
uint32_t room_table_count(const Room *room);
Table *room_table(const Room *room, uint32_t table);
/* Points into the room, so it is valid until the next call that changes it. */
RoomImage room_image(const Room *room);

void room_step(Room *room, uint32_t spectators, double now_ms);
void room_finish_ended_games(Room *room);
/* Whether a fault in its world has ended it. Close it, without room_end. */
bool room_has_failed(const Room *room);

/* A `command` message from someone who is known to be a host. A denial changes nothing. */
Denial room_command(Room *room, const cJSON *message, double now_ms);
/* A guest's `again` or `ready`. */
void room_player_ready(Room *room, uint32_t id, const ClientMessage *message, double now_ms);
/* A guest's `team`. A denial changes nothing. */
Denial room_choose_team(Room *room, uint32_t id, uint32_t team, double now_ms);
/* Takes the votes so far, which were cast in `ballot`, and says which ballot is open. */
Ballot room_count_votes(Room *room, uint32_t ballot, const uint32_t votes[MAX_ROUNDS]);

/* NULL for a room that has no runs. */
const RunInfo *room_run(const Room *room);
/* The id under which all its results are stored, which no earlier or later room has. */
void room_series(const Room *room, char id[PARTY_ID_SIZE]);
/* The standings of a run that has results, as /api/parties/ID gives them. The caller frees them. */
char *room_standings_json(const Room *room);
/* Forgets the run that has that id, and has storage delete it. False if it has none. */
bool room_delete_results(Room *room, const char *id);
/* Has storage delete the results of all its runs. Call it in place of room_end. */
void room_erase(Room *room);

/* Counts those who have gone too. */
uint32_t room_guests_so_far(const Room *room);
/* Of all its tables together. */
Headcount room_headcount(const Room *room);
/* Whether a person plays in it. One who sits among bots with no input for long only watches. */
bool room_is_played_in(const Room *room);

/* Asks for the memory that its next step will touch. Each depth reads what the one before it, from
 * 0, has asked for. */
void room_prefetch(const Room *room, int depth);
