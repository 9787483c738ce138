/* A run's results as JSON. docs/parties.md has the keys. */
#pragma once

#include "server/room/party/state.h"

/* As they are stored, and outlast the room. The caller frees them. */
char *standings_json(const Room *room);

/* The parts that the `party` message has too. A place of 0 is left out. */
cJSON *standings_row_json(const Party *party, const RunRow *row);
void standings_add_teams(const Party *party, cJSON *object);
/* Says what decided the first place at the podium, if points did not. */
void standings_add_tiebreak(const Party *party, cJSON *object);
void standings_add_games(const Party *party, cJSON *object);
