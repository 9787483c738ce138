/* A party's way from the waiting room, through each heat's intro, play and result, to the podium.
 */
#pragma once

#include "server/room/party/state.h"

/* What ends with the heat that is being played. */
typedef enum Ending {
    ENDING_HEAT,
    ENDING_ROUND,
    ENDING_PARTY,
} Ending;

/* Runs its clock, and holds the table or lets it step. */
void party_before_step(Room *room);
void party_game_ended(Room *room, uint32_t table);

/* Leaves the last run behind. */
void party_return_to_waiting(Room *room);
/* Begins a run, with those who are here. */
void party_start(Room *room);
/* From an intro to play, or from a result to what follows it. */
void party_go_on(Room *room);
/* Ends the heat as it stands, and with it the round or the party. One that is not under way just
 * ends. */
void party_end(Room *room, Ending ending);
/* Gives a guest who is here during a run their row in it. */
void party_enter_run(Room *room, const Guest *guest);
/* Call it when someone has come or gone, or the options have changed. */
void party_recount(Room *room);
/* Sets the ids of `info` from its number. */
void party_name_run(Room *room);
void party_run_id(const Room *room, uint32_t number, char id[PARTY_ID_SIZE]);

/* Whether its clock stands until guests are back. */
bool party_is_deserted(const Room *room);
/* Whether this phase ends by itself. */
bool party_is_timed(const Party *party);
uint32_t party_ticks_left(const Room *room);
