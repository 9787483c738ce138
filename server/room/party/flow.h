/* A party's way from the waiting room, through each round's intro, play and result, to the podium.
 */
#pragma once

#include "server/room/party/state.h"

/* Runs its clock, and holds the tables or lets them step. */
void party_before_step(Room *room);
void party_game_ended(Room *room, uint32_t table);

/* Leaves the last run behind. */
void party_return_to_waiting(Room *room);
/* Begins a run, with those who are here. */
void party_start(Room *room);
/* From an intro to play, or from a result to what follows it. */
void party_go_on(Room *room);
/* Ends the round's heats as they stand, or goes on from their results. */
void party_skip(Room *room);
/* Ends any heats as they stand, and goes to the podium. */
void party_end(Room *room);
/* Gives a guest who is here during a run their row in it. */
void party_enter_run(Room *room, const Guest *guest);
/* Call it when the options have changed. */
void party_apply_options(Room *room);
/* Call it when someone has come or gone. */
void party_recount(Room *room);
/* Sets the ids of `info` from its number. */
void party_name_run(Room *room);
void party_run_id(const Room *room, uint32_t number, char id[PARTY_ID_SIZE]);

/* Whether its clock stands until guests are back. */
bool party_is_deserted(const Room *room);
/* Whether this phase ends by itself. */
bool party_is_timed(const Party *party);
uint32_t party_ticks_left(const Room *room);
