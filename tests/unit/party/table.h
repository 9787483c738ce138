/* A party and its game with no hub around them, in worlds whose scores the test sets. */
#pragma once

#include "server/party/door.h"
#include "server/party/party.h"

/* "relay" is played together, "sprint" and "marathon" are contests for 32 with or without teams,
 * and "duel" is one for exactly two. */
extern const World *const PARTY_TEST_WORLDS[];

typedef struct PartyTable {
    Party *party;
    AnyState state;
    uint32_t deal, tokens;
} PartyTable;

/* In JSON here, ' stands for ". The host's token is "host", and the nth guest's "token n". */
PartyTable *table_open(const char *options);
void table_close(PartyTable *table);
cJSON *table_parse(const char *json);

/* Strings that are NULL count as left out. */
Admission table_knock(PartyTable *table, Knock knock);
void table_add_guests(PartyTable *table, uint32_t count);
Guest *table_guest(PartyTable *table, uint32_t number);

/* Gives the error's code, or "". */
const char *table_command(PartyTable *table, const char *name, const char *keys);
void table_run(PartyTable *table, uint32_t ticks);
/* From the intro to the result, with each guest's score by `score_of`, which may be NULL. */
void table_play_heat(PartyTable *table, uint32_t (*score_of)(const Guest *guest));
/* Saves it and loads it. */
void table_restore(PartyTable *table);
