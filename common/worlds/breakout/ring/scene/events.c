#include "common/worlds/breakout/ring/scene/events.h"

#include "common/draw/cues.h"
#include "common/worlds/breakout/ring/rim.h"
#include "common/worlds/breakout/ring/scene/bodies.h"
#include "common/worlds/breakout/ring/scene/looks.h"

/* A brick that breaks this near to a ball of the viewer's sounds as the viewer's. */
#define OWN_BRICK_DISTANCE 6

typedef struct RingStep {
    const Ring *before, *game;
    int me;
    EventList *list;
} RingStep;

/* Many phones may be in one room, so each plays other players' events quietly. */
static double loudness(RingStep step, bool mine)
{
    double crowd = step.game->guard_count + 1;
    return mine ? 1 : step.me == NO_PLAYER ? 1 / scalar_sqrt(crowd) : 1 / crowd;
}

static Tone slide(Wave wave, uint32_t degree, double volume, float factor, float duration_ms)
{
    Tone tone = cue_note(wave, degree, volume);
    tone.to_hz *= factor;
    tone.duration_ms = duration_ms;
    return tone;
}

static void add(RingStep step, Event event)
{
    event.position = ring_turned(step.game, step.me, event.position);
    events_add(step.list, event);
}

static Vec2 paddle_of(const Ring *game, const RingGuard *guard)
{
    return ring_point(ring_paddle_bearing(guard), ring_board(game)->radius);
}

/* Each save of a streak is higher than the last, and the fireball leaves with a rush. */
static void add_save(RingStep step, const RingGuard *guard)
{
    double volume = loudness(step, guard->player == step.me);
    bool fire = guard->streak == 0 || guard->smashes > 0;
    add(step,
        (Event){.key = cue_key(RING_SAVE_EVENT, guard->player, guard->saves),
                .position = paddle_of(step.game, guard),
                .colour = fire ? RING_FIRE : colour_of_seat(step.game, guard->player),
                .sparks = fire ? 16 : 6,
                .reach = fire ? 8 : 4,
                .doubtful = guard->player != step.me,
                .tone = fire ? slide(WAVE_SQUARE, 3U + guard->smashes, 0.25 * volume, 4, 240)
                             : cue_note(WAVE_TRIANGLE, 2U * guard->streak - 2, 0.7 * volume)});
}

static void add_guard_events(RingStep step, const RingGuard *was, const RingGuard *guard)
{
    bool mine = guard->player == step.me;
    if (guard->saves != was->saves)
        add_save(step, guard);
    for (uint32_t note = 0; note < 3 && mine && guard->goals != was->goals; note++) {
        Event event = {.key = cue_key(RING_SCORED_EVENT, note, guard->goals), .needs_proof = true};
        event.tone = cue_note(WAVE_TRIANGLE, 8 + 2 * note, 0.5);
        event.tone.delay_ms = 70.0F * (float)note;
        add(step, event);
    }
    if (guard->bonuses != was->bonuses) {
        add(step, (Event){.key = cue_key(RING_BONUS_EVENT, guard->player, guard->bonuses),
                          .position = paddle_of(step.game, guard),
                          .colour = RING_BRICK_LOOKS[guard->bonus].colour,
                          .sparks = mine ? 12 : 0,
                          .reach = 6,
                          .tone = slide(WAVE_SINE, 8U + guard->bonus, 0.4 * loudness(step, mine),
                                        1.5F, 200)});
    }
}

static void add_goal(RingStep step, const RingBall *lost)
{
    Vec2 centre = ring_ball_centre(lost);
    const RingGuard *loser = ring_guard_at(step.game, ring_bearing(centre));
    double volume = loudness(step, loser != NULL && loser->player == step.me);
    add(step, (Event){.key = cue_key(RING_GOAL_EVENT, lost->id, 0),
                      .needs_proof = true,
                      .position = centre,
                      .colour = ring_ball_colour(step.game, lost),
                      .sparks = 22,
                      .reach = 10,
                      .tone = slide(WAVE_TRIANGLE, 0, 0.6 * volume, 0.3F, 340)});
}

static void add_burst(RingStep step, const RingBall *ball)
{
    add(step, (Event){.key = cue_key(RING_BURST_EVENT, ball->id, 0),
                      .position = ring_ball_centre(ball),
                      .colour = colour_mix(ring_ball_colour(step.before, ball), COLOUR_WHITE, 0.5),
                      .sparks = 16,
                      .reach = 7});
}

static void add_ball_events(RingStep step, const RingBall *was, const RingBall *ball)
{
    Vec2 centre = ring_ball_centre(ball);
    bool at_rim = vec2_length(centre) >= ring_board(step.game)->radius - RING_BALL_RADIUS;
    if (!at_rim || ball->bounces == was->bounces)
        return;
    const RingGuard *guard = ring_guard_at(step.game, ring_bearing(centre));
    const RingGuard *earlier = guard != NULL ? ring_guard_of(step.before, guard->player) : NULL;
    if (earlier != NULL && earlier->saves != guard->saves)
        return;
    bool mine = guard != NULL && guard->player == step.me;
    double volume = loudness(step, mine);
    add(step, (Event){.key = cue_key(RING_WALL_EVENT, ball->id, ball->bounces),
                      .position = centre,
                      .colour = RING_BRICK_LOOKS[RING_BRICK_SHIELD].colour,
                      .sparks = 4,
                      .reach = 3,
                      .doubtful = !mine,
                      .tone = cue_note(WAVE_SINE, 3, 0.4 * volume)});
}

static bool is_near_own_ball(RingStep step, Vec2 point)
{
    for (uint32_t i = 0; i < step.game->ball_count && step.me != NO_PLAYER; i++) {
        const RingBall *ball = &step.game->balls[i];
        if (ball->hitter == step.me &&
            vec2_distance(ring_ball_centre(ball), point) < OWN_BRICK_DISTANCE)
            return true;
    }
    return false;
}

/* The deeper a brick, the higher its note. One note a tick is enough. */
static void add_brick_events(RingStep step)
{
    const RingBoard *board = ring_board(step.game);
    bool sounded = false;
    for (uint32_t brick = 0; brick < step.game->brick_count; brick++) {
        RingBrick kind = step.before->bricks[brick];
        if (kind == RING_BRICK_NONE || step.game->bricks[brick] != RING_BRICK_NONE)
            continue;
        uint32_t row = ring_row_of(board, brick);
        bool bomb = kind == RING_BRICK_BOMB;
        Event event = {.key = cue_key(RING_BRICK_EVENT, brick, step.game->wave),
                       .position = ring_brick_centre(step.game, brick),
                       .colour =
                           colour_mix(ring_brick_colour(step.game, kind, row), COLOUR_WHITE, 0.3),
                       .sparks = bomb ? 28 : 7,
                       .reach = bomb ? 14 : 5};
        bool mine = is_near_own_ball(step, event.position);
        if (bomb)
            event.tone = slide(WAVE_SQUARE, 0, 0.3 * loudness(step, mine), 0.15F, 260);
        else if (mine || !sounded)
            event.tone =
                cue_note(WAVE_TRIANGLE, 5U + board->rows - row, 0.45 * loudness(step, mine));
        sounded = true;
        add(step, event);
    }
}

/* Bricks come last, so that their events are the ones dropped if the list is full. */
void ring_play_events(const Ring *before, const Ring *game, int me, EventList *list)
{
    RingStep step = {before, game, me, list};
    if (game->size != before->size)
        return;
    if (ring_in_frenzy(game) && !ring_in_frenzy(before))
        add(step, (Event){.key = cue_key(RING_FRENZY_EVENT, 0, 0),
                          .colour = RING_FIRE,
                          .sparks = 32,
                          .reach = ring_board(game)->radius,
                          .tone = slide(WAVE_SQUARE, 0, 0.25, 4, 700)});
    if (game->wave != before->wave)
        add(step, (Event){.key = cue_key(RING_WAVE_EVENT, 0, game->wave),
                          .tone = slide(WAVE_SINE, 0, 0.2, 3, 450)});
    for (const RingGuard *guard = game->guards; guard < game->guards + game->guard_count; guard++) {
        const RingGuard *was = ring_guard_of(before, guard->player);
        if (was != NULL)
            add_guard_events(step, was, guard);
    }
    for (const RingBall *was = before->balls; was < before->balls + before->ball_count; was++) {
        const RingBall *ball = ring_ball_with_id(game, was->id);
        if (ball != NULL && ball->out && !was->out)
            add_goal(step, ball);
        else if (ball != NULL)
            add_ball_events(step, was, ball);
        else if (!was->out)
            add_burst(step, was);
    }
    add_brick_events(step);
}
