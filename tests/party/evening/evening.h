/* A party with seeded mishaps in every phase, under the eyes of judge.h. */
#pragma once

#include "server/party/state.h"

typedef enum Mishap {
    MISHAP_JOIN,
    MISHAP_LEAVE,
    MISHAP_DROP,
    MISHAP_COMMAND,
    MISHAP_IMPOSTOR, /* a command from someone who is no host */
    MISHAP_RESTORE,
    MISHAP_COUNT,
} Mishap;

/* What some evenings have put to the test. */
typedef struct Coverage {
    uint32_t mishaps[MISHAP_COUNT][PARTY_FINISHED + 1];
    uint32_t results, turns, refusals;
} Coverage;

/* Says what went wrong, or returns NULL. */
const char *evening_run(uint32_t seed, Coverage *coverage);
/* Whether every mishap has come in every phase, and every check has had something to check. */
bool coverage_is_whole(const Coverage *coverage);
