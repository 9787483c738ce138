/* Notes each hit and miss when a player is first shown it, and later asks what the server did. */
#pragma once

#include "tests/network/network.h"
#include "tests/network/rally.h"

typedef struct Verdicts {
    uint32_t agreed; /* the server had the same, at the same tick */
    uint32_t apart;  /* it did not, and another player touched the ball within the lead */
    uint32_t wrong;
} Verdicts;

typedef struct Tally {
    Verdicts hits;   /* by the player's own paddle */
    Verdicts misses; /* balls lost in the stretch that the player keeps */
    Verdicts teammate_misses;
    Verdicts crossed_hits; /* those of `hits` whose ball had just come from another panel */
    uint32_t last_moment_hits;
} Tally;

typedef struct Claim {
    int viewer;
    uint32_t ball_id;
    Touch touch;
    int64_t tick, confirmed_tick;
    uint32_t panel;
    bool has_crossed;
} Claim;

enum {
    MAX_CLAIMS = 8192,
};

typedef struct HitChecker {
    const Network *network;
    const RallyMode *mode;
    Tally tally;
    uint32_t claim_count;
    Claim claims[MAX_CLAIMS];
} HitChecker;

void hit_checker_note(HitChecker *hit_checker, Claim claim);
/* Judges the claims that the server is well past. Call it at least once a second. */
void hit_checker_judge(HitChecker *hit_checker);

static inline uint32_t verdicts_total(Verdicts verdicts)
{
    return verdicts.agreed + verdicts.apart + verdicts.wrong;
}

/* Of those that are not counted apart. */
static inline double verdicts_agreement(Verdicts verdicts)
{
    return 1 - verdicts.wrong / scalar_max(verdicts.agreed + verdicts.wrong, 1);
}
