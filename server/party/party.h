/*
 * A party's course from the waiting room to the podium. It does no I/O, reads no clock and steps
 * no game. Whoever drives it, after each call here, in door.h or in commands.h:
 *
 *     if (party->closing != CLOSING_NOTHING)
 *         party_take_result(party, the game's result as it stands);
 *     if (party->deal has changed)
 *         ... deal party_round(party) anew, from party_game_seed(party) ...
 *     ... seat the guests that are `seated`, and heats_bots(party) bots ...
 *
 * and in each tick steps the game only if party_tick says so.
 */
#pragma once

#include "server/party/state.h"

/* What makes a party unlike any other. The strings are random tokens. */
typedef struct PartyKeys {
    const char *salt, *host_token;
    uint32_t seed;
} PartyKeys;

/* free() it. */
Party *party_create(const World *const *worlds, const PartyWish *wish, PartyKeys keys);

/* `state` is that of the game that was dealt last. True if it is to take a step. */
bool party_tick(Party *party, const void *state);
void party_take_result(Party *party, const GameResult *result);

/* From no points. */
void party_start(Party *party);
void party_return_to_waiting(Party *party);
/* Ends the run, and forgets its points, its heats and the guests who have gone. */
void party_delete_results(Party *party);
/* From an intro to play, or from a result to what follows it. */
void party_go_on(Party *party);
/* Ends the heat, and with it the round or the party. One that is not under way just ends. */
void party_close(Party *party, Closing closing);
/* Call it when someone has come or gone. */
void party_recount(Party *party);

/* Whether its clock stands until guests are back. */
bool party_is_deserted(const Party *party);
/* Whether this phase ends by itself, after `ticks_left`. */
bool party_is_timed(const Party *party);
/* The same for every heat of a round, so that all get the same board. */
uint32_t party_game_seed(const Party *party);
/* Whether a vote for the round of this index counts for itself, and not for an earlier twin. */
bool party_offers(const Party *party, uint32_t round);
