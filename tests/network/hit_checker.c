#include "tests/network/hit_checker.h"

#include <stdlib.h>

enum {
    /* A ball takes less than this to pass the paddles, so its fate is known by then. */
    PASSING_TICKS = 30,
};

void hit_checker_note(HitChecker *hit_checker, Claim claim)
{
    if (hit_checker->claim_count == MAX_CLAIMS)
        abort();
    hit_checker->claims[hit_checker->claim_count++] = claim;
}

static Touch true_touch(const HitChecker *hit_checker, const Claim *claim, int64_t tick)
{
    const void *before = network_panel_state(hit_checker->network, claim->panel, tick - 1);
    const void *after = network_panel_state(hit_checker->network, claim->panel, tick);
    if (before == NULL || after == NULL)
        return (Touch){TOUCH_NONE, -1};
    Rally rallies[2];
    hit_checker->mode->read(before, claim->viewer, &rallies[0]);
    hit_checker->mode->read(after, claim->viewer, &rallies[1]);
    return rally_touch(&rallies[0], &rallies[1], claim->ball_id);
}

/* Whether anyone but `except` really hit the ball after the claim's snapshot, up to `last_tick`. */
static bool was_hit(const HitChecker *hit_checker, const Claim *claim, int except,
                    int64_t last_tick)
{
    for (int64_t tick = claim->confirmed_tick + 1; tick <= last_tick; tick++) {
        Touch touch = true_touch(hit_checker, claim, tick);
        if (touch.kind == TOUCH_HIT && touch.player != except)
            return true;
    }
    return false;
}

static void compare(const HitChecker *hit_checker, const Claim *claim, Verdicts *verdicts)
{
    Touch truth = true_touch(hit_checker, claim, claim->tick);
    if (truth.kind == claim->touch.kind &&
        (truth.kind != TOUCH_HIT || truth.player == claim->viewer))
        verdicts->agreed++;
    else if (was_hit(hit_checker, claim, claim->viewer, claim->tick))
        verdicts->apart++;
    else
        verdicts->wrong++;
}

static void judge(HitChecker *hit_checker, const Claim *claim)
{
    Tally *tally = &hit_checker->tally;
    if (claim->has_crossed && claim->touch.kind == TOUCH_HIT)
        compare(hit_checker, claim, &tally->crossed_hits);
    if (claim->touch.player == claim->viewer) {
        compare(hit_checker, claim, claim->touch.kind == TOUCH_HIT ? &tally->hits : &tally->misses);
    } else if (claim->touch.kind == TOUCH_LOSS) {
        compare(hit_checker, claim, &tally->teammate_misses);
    }
}

void hit_checker_judge(HitChecker *hit_checker)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < hit_checker->claim_count; i++) {
        if (hit_checker->claims[i].tick + PASSING_TICKS <= hit_checker->network->tick)
            judge(hit_checker, &hit_checker->claims[i]);
        else
            hit_checker->claims[kept++] = hit_checker->claims[i];
    }
    hit_checker->claim_count = kept;
}
