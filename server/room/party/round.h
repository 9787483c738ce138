/* One entry of a party's plan: a world, and how it is dealt. */
#pragma once

#include <cJSON.h>

#include "common/text.h"
#include "proto/protocol.h"
#include "server/table/definitions.h"

typedef struct Round {
    const World *world;
    Setup setup; /* its `seconds` is never 0 */
    uint32_t seats;
    uint32_t best; /* in a final, how many of the leaders play; else 0 */
    char levels[SET_NAME_SIZE];
} Round;

Round round_default(const World *world);
bool round_equal(const Round *a, const Round *b);

/* Returns NULL, or an error's code with its sentence added to `fault`. */
const char *round_read(const cJSON *json, const World *const *worlds, Round *round, Text *fault);
cJSON *round_json(const Round *round);

/* How many a table of it seats. */
uint32_t round_seats(const Round *round);
/* How many equal heats seat so many guests; at least 1. */
uint32_t round_heats(const Round *round, uint32_t guests);
/* The same, but that one heat of a world with panels may take many tables. 0 if the world has
 * a fault in counting them. */
uint32_t round_tables(const Round *round, uint32_t guests, Guard *guard);

/* In these, `teams` is how many the party has. */

/* Whether guests play it in the party's teams. If not, it has its own, or none, as a final has. */
bool round_takes_teams(const Round *round, uint32_t teams);
Setup round_setup(const Round *round, uint32_t teams);

/* How long a heat is played at most, with its countdown. */
uint32_t round_ticks(const Round *round);
