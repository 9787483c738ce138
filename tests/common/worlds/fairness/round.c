#include "tests/common/worlds/fairness/round.h"

#include "common/setup.h"
#include "common/trig.h"
#include "proto/history.h"

enum {
    REACTION_TICKS = TICKS_PER_SECOND / 5,
    SLOW_REACTION_TICKS = 2 * REACTION_TICKS,
    HAND_STREAM = 1000,
};

typedef struct Sweep {
    double phase, ticks;
} Sweep;

typedef struct Playing {
    const TunedContest *contest;
    const LineUp *line_up;
    AnyState state;
    AnyState past[SLOW_REACTION_TICKS + 1]; /* by tick, modulo the length */
    Hand hands[MAX_SEATS];
    Sweep sweeps[MAX_SEATS];
    uint32_t waits[MAX_SEATS];
    Watch watch;
} Playing;

static void begin(Playing *round)
{
    const World *world = round->contest->world;
    const LineUp *line_up = round->line_up;
    Setup setup = setup_default(world);
    world_deal(world, &round->state, line_up->seed, (Bytes){0}, &setup);
    for (uint32_t player = 0; player < line_up->players; player++) {
        world_join(world, &round->state, (int)player);
        Temper temper = line_up->tempers[player];
        Hand *hand = &round->hands[player];
        hand->random = (Random){line_up->seed, HAND_STREAM + player, 0};
        hand->slow = temper == TEMPER_SLOW;
        hand->sloppiness = temper == TEMPER_CAREFUL ? 0.5 : 1;
        if (temper == TEMPER_SLOPPY || hand->slow)
            hand->sloppiness = 2;
        round->sweeps[player].phase = random_next(&hand->random);
        round->sweeps[player].ticks = random_between(&hand->random, 0.5, 2) *
                                      round->contest->sweep_seconds * TICKS_PER_SECOND;
    }
    for (size_t i = 0; i < COUNT_OF(round->past); i++)
        memory_copy(&round->past[i], &round->state, world->state_size);
}

static Input choose_input(Playing *round, int player)
{
    uint32_t tick = round->state.base.tick;
    Hand *hand = &round->hands[player];
    uint32_t delay = hand->slow ? SLOW_REACTION_TICKS : REACTION_TICKS;
    size_t length = COUNT_OF(round->past);
    const AnyState *seen = &round->past[(tick + length - delay) % length];
    const Variant *variant = round->line_up->variants[player];
    Sweep sweep = round->sweeps[player];
    switch (round->line_up->tempers[player]) {
    case TEMPER_STILL: return (Input){0};
    case TEMPER_SWEEPING:
        return round->contest->sweep(
            seen, player, trig_direction(TRIG_TURN * (sweep.phase + tick / sweep.ticks)).y);
    default: return (variant != NULL ? variant->play : round->contest->play)(seen, player, hand);
    }
}

/* A pointer that rests is free in the stream, so none may. */
static Input keep_moving(Input input, Input last)
{
    if (input.aiming && input.target == last.target)
        input.target++;
    if ((input.touching || input.hovering) && input.x == last.x && input.y == last.y)
        input.x++;
    return input;
}

/* Returns the state before the step. */
static const AnyState *step(Playing *round)
{
    const World *world = round->contest->world;
    AnyState *before = &round->past[round->state.base.tick % COUNT_OF(round->past)];
    memory_copy(before, &round->state, world->state_size);
    for (int player = 0; player < (int)round->line_up->players; player++) {
        Input last = round->state.base.players[player].input;
        world_set_input(&round->state, player, keep_moving(choose_input(round, player), last));
    }
    world_step(world, &round->state, (Bytes){0});
    return before;
}

static void observe(Playing *round, const AnyState *before, RoundReport *report)
{
    const TunedContest *contest = round->contest;
    for (uint32_t player = 0; player < round->line_up->players; player++) {
        if (++round->waits[player] > report->longest_waits[player])
            report->longest_waits[player] = round->waits[player];
        if (contest->touched(before, &round->state, (int)player))
            round->waits[player] = 0;
    }
    report->fault = contest->fault(before, &round->state, &round->watch);
    if (++report->ticks % TICKS_PER_SECOND == 0 && report->fault == NULL)
        report->fault = world_check(contest->world, &round->state);
}

RoundReport round_play(const TunedContest *contest, const LineUp *line_up)
{
    static Playing round;
    static AnyState images[HISTORY_IMAGES];
    static uint8_t buffer[MAX_RECORD_SIZE];
    round = (Playing){.contest = contest, .line_up = line_up};
    begin(&round);
    const World *world = contest->world;
    const WorldBase *base = &round.state.base;
    History history = history_create(world->fields, world->state_size, images);
    RoundReport report = {0};
    while (!world_outcome(world, base).over && report.fault == NULL) {
        const AnyState *before = step(&round);
        size_t bytes = line_up->streamed ? history_write_delta(&history, base, buffer).size : 0;
        if (base->tick > base->contest.first_tick) {
            report.bytes += bytes;
            observe(&round, before, &report);
        }
    }
    for (uint32_t player = 0; player < line_up->players; player++)
        report.scores[player] = base->players[player].score;
    return report;
}
