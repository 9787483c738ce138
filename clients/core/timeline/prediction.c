#include "clients/core/timeline/prediction.h"

static const double LEAD_WEIGHT = 0.03, LEAD_STEP = 4;

/* The margin before the first pong. It is one tick, because a welcome's tick has no fraction, plus
 * a guess at the jitter, which tends to grow with the round trip. */
static double first_margin(double round_trip_ms)
{
    return scalar_min(1.5 + ticks_of_ms(round_trip_ms) / 3, CLOCK_JUMP_TICKS - 2);
}

void prediction_start(Prediction *prediction, double tick, double sent_ms, double now_ms)
{
    double guess = tick - ticks_of_ms(sent_ms) + first_margin(now_ms - sent_ms);
    clock_start(&prediction->clock, guess, now_ms);
    prediction->confirmed_tick = -1;
    prediction->measured_tick = -1;
    prediction->lead = prediction->lead_spread = 0;
    prediction->batch_ticks = 1;
}

/* An input waits for its batch. If that is lost, the next one, by which TCP notices, is as much
 * later again. */
void prediction_allow_for_batches(Prediction *prediction, uint32_t ticks)
{
    prediction->batch_ticks = ticks;
    clock_allow(&prediction->clock, 2.0 * (ticks - 1));
}

/* The snapshot as it will be after the server has applied a late input that is still in flight. */
static const void *once_forgiven(Prediction *prediction, const World *world,
                                 const WorldBase *snapshot, int me, Input input)
{
    AnyState *state = &prediction->work;
    memory_copy(state, &prediction->confirmed, world->state_size);
    for (uint32_t i = 0; i < snapshot->player_count; i++)
        world_set_input(state, snapshot->players[i].player, snapshot->players[i].input);
    world_set_input(state, me, input);
    world_step(world, state, (Bytes){0});
    bool in_step =
        state->base.tick == snapshot->tick && state->base.player_count == snapshot->player_count;
    return in_step ? &state->base : snapshot;
}

/* Reapplies the player's late inputs to a snapshot while the server may still forgive them, so that
 * the player is not pulled back. */
static const void *with_own_inputs(Prediction *prediction, const Timeline *timeline,
                                   const InputLog *inputs, const void *snapshot, int64_t tick)
{
    const Player *player = world_player(snapshot, timeline->me);
    const SentInput *sent = input_log_at(inputs, tick);
    bool is_known = player != NULL && sent != NULL;
    bool lacks = is_known && !input_equal(player->input, sent->input);
    bool lacked = is_known && prediction->agreed_tick < tick - 1 && !prediction->corrected;
    prediction->corrected = false;
    if ((lacks || lacked) && prediction->agreed_tick > timeline->confirmed_tick)
        return once_forgiven(prediction, timeline->scene->world, snapshot, timeline->me,
                             sent->input);
    if (!lacks)
        prediction->agreed_tick = tick;
    return snapshot;
}

bool prediction_confirm(Prediction *prediction, Timeline *timeline, const Scene *scene,
                        const InputLog *inputs, const void *state, int64_t tick)
{
    bool is_first = prediction->confirmed_tick < 0;
    bool is_next = !is_first && tick == prediction->confirmed_tick + 1;
    uint32_t steps = is_first ? 0 : steps_between(&prediction->confirmed, state);
    bool is_new_game = !is_first && steps > tick - prediction->confirmed_tick;
    bool resumes = timeline->held && steps > 0;
    if (is_next && steps == 1)
        state = with_own_inputs(prediction, timeline, inputs, state, tick);
    else
        prediction->agreed_tick = tick;
    if (is_first || is_new_game)
        timeline_show(timeline, scene, state, tick, STATE_CONFIRMED);
    else if (is_next)
        timeline_play_events(timeline, &prediction->confirmed, state, tick, STATE_SENT);
    if (timeline->watched)
        motion_remember(&timeline->motion, scene, state, tick, timeline->me);
    prediction->stepping = steps > 0 && !is_new_game;
    timeline->held = !is_first && steps == 0;

    memory_copy(&prediction->confirmed, state, scene->world->state_size);
    prediction->confirmed_tick = tick;
    prediction->outdated = true;
    timeline->snapshot_tick = tick;
    return resumes || is_new_game;
}

void prediction_prove(Prediction *prediction, Timeline *timeline, const void *state, int64_t tick)
{
    if (timeline->confirmed != NULL && tick == timeline->confirmed_tick + 1)
        timeline_play_events(timeline, &prediction->final, state, tick, STATE_CONFIRMED);
    memory_copy(&prediction->final, state, timeline->scene->world->state_size);
    timeline->confirmed = &prediction->final;
    timeline->confirmed_tick = tick;
}

double prediction_position(Prediction *prediction, double round_trip_ms, double now_ms)
{
    Clock *clock = &prediction->clock;
    double confirmed = (double)prediction->confirmed_tick;
    double position = ticks_of_ms(now_ms) + clock_offset(clock, now_ms);

    /* A snapshot from the future means that the room's tick has jumped. */
    if (position < confirmed - CLOCK_JUMP_TICKS) {
        position = confirmed + ticks_of_ms(round_trip_ms) + first_margin(round_trip_ms);
        clock_start(clock, position - ticks_of_ms(now_ms), now_ms);
    }
    return scalar_clamp(position, confirmed, confirmed + MAX_STAMPED_TICKS);
}

/* A stall is over by the time it is measured, so a single sample has little weight. */
static void measure_lead(Prediction *prediction, double sample)
{
    if (prediction->lead == 0)
        prediction->lead = sample;
    double error = scalar_clamp(sample - prediction->lead, -LEAD_STEP, LEAD_STEP);
    prediction->lead += LEAD_WEIGHT * error;
    prediction->lead_spread += LEAD_WEIGHT * (scalar_abs(error) - prediction->lead_spread);
}

void prediction_run(Prediction *prediction, Timeline *timeline, const InputLog *inputs,
                    int64_t tick)
{
    const World *world = timeline->scene->world;
    if (tick > prediction->confirmed_tick + MAX_PREDICTED_TICKS)
        tick = prediction->confirmed_tick + MAX_PREDICTED_TICKS;
    if (prediction->confirmed_tick != prediction->measured_tick)
        measure_lead(prediction, (double)(tick - prediction->confirmed_tick));
    prediction->measured_tick = prediction->confirmed_tick;
    timeline->lead = prediction->all_in_present
                         ? 0
                         : prediction->lead + 3 * prediction->lead_spread + prediction->batch_ticks;
    if (prediction->outdated || tick < timeline->tick) {
        memory_copy(&prediction->work, &prediction->confirmed, world->state_size);
        timeline_rewind(timeline, &prediction->work, prediction->confirmed_tick);
        prediction->outdated = false;
    }
    while (timeline->tick < tick) {
        const SentInput *sent = input_log_at(inputs, timeline->tick + 1);
        if (sent != NULL)
            world_set_input(&prediction->work, timeline->me, sent->input);
        if (prediction->stepping)
            world_step(world, &prediction->work, (Bytes){0});
        timeline_show(timeline, timeline->scene, &prediction->work, timeline->tick + 1,
                      STATE_PREDICTED);
    }
}
