#include "tests/network/hit_checker.h"

#include <stdlib.h>

enum {
    /* A ball takes less than this to pass the paddles, so its fate is known by then. */
    PASSING_TICKS = 30,
};

void referee_note(Referee *referee, Claim claim)
{
    if (referee->claim_count == MAX_CLAIMS)
        abort();
    referee->claims[referee->claim_count++] = claim;
}

static Touch true_touch(const Referee *referee, int64_t tick, uint32_t ball_id)
{
    const void *before = network_state(referee->network, tick - 1);
    const void *after = network_state(referee->network, tick);
    if (before == NULL || after == NULL)
        return (Touch){TOUCH_NONE, -1};
    Rally rallies[2];
    referee->mode->read(before, &rallies[0]);
    referee->mode->read(after, &rallies[1]);
    return rally_touch(&rallies[0], &rallies[1], ball_id);
}

/* Whether anyone but `except` really hit the ball after the claim's snapshot, up to `last_tick`. */
static bool was_hit(const Referee *referee, const Claim *claim, int except, int64_t last_tick)
{
    for (int64_t tick = claim->confirmed_tick + 1; tick <= last_tick; tick++) {
        Touch touch = true_touch(referee, tick, claim->ball_id);
        if (touch.kind == TOUCH_HIT && touch.player != except)
            return true;
    }
    return false;
}

static void compare(const Referee *referee, const Claim *claim, Verdicts *verdicts)
{
    Touch truth = true_touch(referee, claim->tick, claim->ball_id);
    if (truth.kind == claim->touch.kind &&
        (truth.kind != TOUCH_HIT || truth.player == claim->viewer))
        verdicts->agreed++;
    else if (was_hit(referee, claim, claim->viewer, claim->tick))
        verdicts->apart++;
    else
        verdicts->wrong++;
}

static void judge(Referee *referee, const Claim *claim)
{
    Tally *tally = &referee->tally;
    if (claim->touch.player == claim->viewer) {
        compare(referee, claim, claim->touch.kind == TOUCH_HIT ? &tally->hits : &tally->misses);
    } else if (claim->touch.kind == TOUCH_LOSS) {
        compare(referee, claim, &tally->teammate_misses);
    }
}

void referee_judge(Referee *referee)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < referee->claim_count; i++) {
        if (referee->claims[i].tick + PASSING_TICKS <= referee->network->tick)
            judge(referee, &referee->claims[i]);
        else
            referee->claims[kept++] = referee->claims[i];
    }
    referee->claim_count = kept;
}
