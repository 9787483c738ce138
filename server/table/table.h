/*
 * One game being played: its seats, inputs, rewinding and bots. A table knows nothing of people or
 * connections. A person's seat holds a guest's id, which the table only hands back. In each tick:
 *
 *     table_step(table);
 *     TableTick tick = table_end_tick(table);    for the feed
 *     if (table_has_ended(table))
 *         result = table_finish(table, false);
 */
#pragma once

#include "proto/input_message.h"
#include "server/table/past.h"
#include "server/table/result.h"
#include "server/table/seats.h"

Table *table_create(const TableDef *def);
void table_destroy(Table *table);

/* A change that is made through this pointer makes all earlier ticks final. Do not call the world's
 * functions on it: those below are guarded. */
WorldBase *table_state(const Table *table);

/* Of one of this game's states, or with NULL of the present one. */
Outcome table_outcome(const Table *table, const void *state);
/* How many players a panel is laid out for. */
uint32_t table_places(const Table *table);
/* For a panel whose world has `band`. */
uint32_t table_band(const Table *table);
/* As world_resume. */
void table_resume(Table *table);

/* Whether its world has had a fault. Any call may cause one. The table then stands still, its game
 * has ended and is not recorded, and its result is `failed`. Its seats work as before. */
bool table_has_failed(const Table *table);
/* For a fault elsewhere that ends this game too. */
void table_fail(Table *table);

/* Ticks. */

/* Has the input act at the tick that it names, in the past too if it may be forgiven, and else as
 * soon as it can. True if it was forgiven. */
bool table_take_input(Table *table, int seat, InputMessage message, bool may_forgive);

/* While a table is held, ticks pass and inputs arrive, but the world does not step. */
void table_hold(Table *table, bool held);
bool table_is_held(const Table *table);

/* Seats the bots that are needed, applies the inputs that are due, and steps. */
void table_step(Table *table);

/* For panels, before they all step: the Parcels that this one sent a delay ago. Deliver each to the
 * table that it names. */
Bytes table_parcels_due(const Table *table);
void table_deliver(Table *table, const Parcel *parcel);

/* Steps the world alone, outside the room's ticks, to pass one of its waits in an instant. */
void table_step_world(Table *table);

/* Keeps the tick for rewinding. Call it after each step, and once before the first. */
TableTick table_end_tick(Table *table);
/* Whether the next TableTick will begin a stream. */
bool table_is_newly_dealt(const Table *table);

/* Games. */

/* Deals a new game with the same options. The people keep their seats, teams and inputs. */
void table_deal_again(Table *table, uint32_t seed);
/* What is played from now on is a game of its own, with this id, or "" if it is not recorded. */
void table_begin_game(Table *table, const char *id);
const char *table_game_id(const Table *table);
/* The game in play is not recorded after all. */
void table_discard_game(Table *table);

/* Whether the game is over, no late input can change that, and table_finish is yet to be called. */
bool table_has_ended(const Table *table);
bool table_is_finished(const Table *table);
/* Ends the game as it stands. The rows have no names yet. The caller frees the result. */
GameResult *table_finish(Table *table, bool abandoned);

/* Asks for the memory that the next step will touch: first the table's own, and a little later what
 * that points to, here and in these other copies of its state. */
void table_prefetch(const Table *table);
void table_prefetch_states(const Table *table, const void *copy, const void *other_copy);
