/* Who sits where at a table: people, bots, and those who have left with points. */
#pragma once

#include "server/table/definitions.h"

Occupant table_occupant(const Table *table, int seat);
/* A bit for each seat that a person has. */
uint32_t table_people(const Table *table);
/* 0 unless a person sits there. */
uint32_t table_guest(const Table *table, int seat);

/* The seat must be empty or a bot's. `team` may be NO_TEAM, for the smallest. A guest who left this
 * game with points gets them back, in the team that they count for. */
void table_seat(Table *table, int seat, uint32_t guest, int team);
/* The seat's points stay in the result, unless table_forget follows. */
void table_vacate(Table *table, int seat);
/* Whether that guest has left this game with points. With 0, whether any guest has. */
bool table_has_leaver(const Table *table, uint32_t guest);
void table_forget(Table *table, uint32_t guest);
/* Gives a seat, with its points, to another guest. */
void table_reassign(Table *table, int seat, uint32_t guest);
void table_set_present(Table *table, int seat, bool present);
/* Says that the roster has changed in a way that the table cannot see, such as by a new name. */
void table_touch_roster(Table *table);

/* So many bots fill free seats. More stand in while the game lacks players, or a team is empty. */
void table_set_bots(Table *table, uint32_t bots, Skill skill);

/* Seats and unseats bots until the table has those that it needs. A step does this first. */
void table_fill_with_bots(Table *table);

/* The seat for a newcomer: that of a bot who only stands in, else an empty one, else any bot's,
 * else that of whoever has been idle longest, if that is `idle_s` or more. */
int table_seat_to_offer(const Table *table, uint32_t idle_s);

Headcount table_headcount(const Table *table, uint32_t idle_s);

/* Notes everyone's score as a level begins, and puts those scores back for a retry of it. */
void table_bank_scores(Table *table);
void table_restore_scores(Table *table);
/* A new run has begun, in which those who left have no part. */
void table_clear_scores(Table *table);
