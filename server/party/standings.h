/* A party's results, as they are stored and outlast its room. docs/parties.md has the keys. */
#pragma once

#include "server/party/state.h"

/* New for each start, and no key to the party. "" until a heat has been played. */
void standings_id(const Party *party, char id[PARTY_ID_SIZE]);
/* The same, but from the start on. */
void standings_run_id(const Party *party, char id[PARTY_ID_SIZE]);
/* What all the runs of one party share in the store. No client is told it. */
void standings_series_id(const Party *party, char id[PARTY_ID_SIZE]);

/* The caller frees what these return. */
char *standings_json(const Party *party);
/* For a spreadsheet: UTF-8 with a byte order mark, and no cell that would be run as a formula. */
char *standings_csv(const Party *party);

/* The parts that the `party` message has too. */
cJSON *standings_guest_json(const Party *party, const Guest *guest);
void standings_add_teams(const Party *party, cJSON *object);
void standings_add_games(const Party *party, cJSON *object);
