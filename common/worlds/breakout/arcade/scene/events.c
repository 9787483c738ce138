#include "common/worlds/breakout/arcade/scene/events.h"

#include "common/draw/cues.h"
#include "common/worlds/breakout/arcade/paddle.h"
#include "common/worlds/breakout/arcade/scene/bodies.h"
#include "common/worlds/breakout/arcade/scene/bonus_looks.h"
#include "common/worlds/breakout/arcade/scene/brick_looks.h"
#include "common/worlds/breakout/scene/phase_cues.h"

enum {
    /* An explosion breaks dozens of bricks in a tick, and a note for each would be too loud. */
    MAX_BRICK_NOTES = 2,
};

static Tone glide(Tone note, float factor, float duration_ms)
{
    note.to_hz *= factor;
    note.duration_ms = duration_ms;
    return note;
}

static void add_loss(const Arcade *before, const ArcadeBall *was, bool was_last, EventList *list)
{
    uint32_t key = cue_key(ARCADE_LOSS_EVENT, was->id, was->serves);
    Colour colour = colour_of_player(was->hitter);
    /* Only a player's last ball counts as lost, and not one that was recalled for idling. */
    if (was_last && was->centre.y > arcade_paddle_top(before))
        cue_ball_lost(list, key, was->centre, 1.8, colour);
    else
        events_add(list, (Event){key, true, was->centre, colour, 8, 0.8,
                                 glide(cue_note(WAVE_SINE, 3, 0.2), 0.5F, 160), false});
}

static void add_ball_events(const Arcade *game, const ArcadeBall *was, const ArcadeBall *ball,
                            int me, EventList *list)
{
    double volume = phase_loudness(game, ball->hitter == me);
    Event event = {
        .position = ball->centre, .colour = colour_of_player(ball->hitter), .reach = 0.8};
    bool turned = ball->direction.x != was->direction.x || ball->direction.y != was->direction.y;
    bool useful = ball->useful_at != was->useful_at;
    if (ball->status == ARCADE_BALL_FLYING && was->status != ARCADE_BALL_FLYING) {
        event.key = cue_key(ARCADE_LAUNCH_EVENT, ball->id, was->useful_at);
        event.tone = glide(cue_note(WAVE_SINE, 3, 0.4 * volume), 2, 110);
    } else if (turned && useful &&
               ball->centre.y > arcade_paddle_top(game) - 2 * ARCADE_BALL_RADIUS) {
        event.key = cue_key(ARCADE_RETURN_EVENT, ball->id, was->useful_at);
        event.sparks = 7;
        event.tone = cue_note(WAVE_TRIANGLE, 0, 0.7 * volume);
    } else if (turned && !useful) {
        uint32_t heading = (ball->direction.x > 0) * 2U + (ball->direction.y > 0);
        event.key = cue_key(ARCADE_BOUNCE_EVENT, ball->id, ball->useful_at * 4 + heading);
        event.tone = cue_note(WAVE_SINE, 3, 0.2 * volume);
    } else {
        return;
    }
    events_add(list, event);
}

/* A bonus plays a rising tone, and a penalty a falling one. */
static void add_catch(const Arcade *game, const ArcadePaddle *was, const ArcadePaddle *paddle,
                      int me, EventList *list)
{
    BonusType type = BONUS_TYPES[paddle->caught];
    double volume = phase_loudness(game, paddle->player == me);
    Tone tone = glide(cue_note(WAVE_TRIANGLE, 8, 0.5 * volume), 2, 220);
    if (type.worth == WORTH_PENALTY)
        tone = glide(cue_note(WAVE_SQUARE, 2, 0.25 * volume), 0.5F, 260);
    else if (type.points > 0)
        tone = cue_note(WAVE_SINE, 13, 0.35 * volume);
    events_add(list, (Event){cue_key(ARCADE_CATCH_EVENT, paddle->player, was->caught_at), false,
                             vec2(arcade_paddle_centre(paddle), arcade_paddle_top(game)),
                             bonus_looks_colour(paddle->caught), 12, 1.3, tone, false});
}

static void add_shot(const Arcade *before, const Arcade *game, int me, EventList *list)
{
    for (uint32_t i = 0; i < game->shot_count && game->clock != before->clock; i++) {
        const ArcadeShot *shot = &game->shots[i];
        if (shot->id / ARCADE_SHOT_IDS == me && fixed_to_double(shot->y) == arcade_paddle_top(game))
            events_add(list, (Event){.key = cue_key(ARCADE_SHOT_EVENT, 0, game->clock),
                                     .tone = glide(cue_note(WAVE_SQUARE, 12, 0.08), 0.4F, 70)});
    }
}

/* The higher a brick, the higher its note. */
static Tone brick_note(const Arcade *game, uint32_t cell)
{
    const ArcadeBricks *bricks = &game->bricks;
    double volume = phase_loudness(game, game->paddle_count == 1);
    uint32_t degree = 12 - cell / bricks->columns * 8 / LEVEL_ROWS;
    if (bricks->kinds[cell] == BRICK_BLAST)
        return glide(cue_note(WAVE_SQUARE, 0, 0.3 * volume), 0.15F, 260);
    if (bricks->hits[cell] > 0)
        return cue_note(WAVE_SINE, degree, 0.35 * volume);
    return cue_note(WAVE_TRIANGLE, degree, 0.55 * volume);
}

static void add_brick_events(const ArcadeBricks *before, const Arcade *game, EventList *list)
{
    const ArcadeBricks *bricks = &game->bricks;
    uint32_t notes = 0;
    for (uint32_t cell = 0; cell < bricks->count; cell++) {
        uint8_t hits = bricks->hits[cell];
        if (hits >= before->hits[cell])
            continue;
        bool explodes = bricks->kinds[cell] == BRICK_BLAST;
        uint32_t blow = game->board << 16 | (uint32_t)before->kinds[cell] << 8 | hits;
        Event event = {.key = cue_key(ARCADE_BRICK_EVENT, cell, blow),
                       .position = arcade_cell_centre(bricks, cell),
                       .colour = brick_looks_colour(explodes ? BRICK_BLAST : before->kinds[cell],
                                                    before->hits[cell]),
                       .sparks = hits > 0 ? 4 : 10,
                       .reach = explodes   ? 2
                                : hits > 0 ? 0.6
                                           : 1.2};
        if (notes++ < MAX_BRICK_NOTES)
            event.tone = brick_note(game, cell);
        events_add(list, event);
    }
}

/* Bricks come last, so that their events are the ones dropped if the list is full. */
void arcade_play_events(const Arcade *before, const Arcade *game, int me, EventList *list)
{
    if (arcade_layout(game) != arcade_layout(before) || game->bricks.count != before->bricks.count)
        return;
    for (uint32_t i = 0; i < before->ball_count; i++) {
        const ArcadeBall *was = &before->balls[i];
        const ArcadeBall *ball = arcade_ball_with_id(game, was->id);
        if (ball == NULL || ball->serves != was->serves)
            add_loss(before, was, ball != NULL, list);
        else
            add_ball_events(game, was, ball, me, list);
    }
    for (uint32_t i = 0; i < game->paddle_count; i++) {
        const ArcadePaddle *paddle = &game->paddles[i];
        const ArcadePaddle *was = arcade_paddle_of(before, paddle->player);
        if (was != NULL && paddle->caught != BONUS_NONE && paddle->caught_at != was->caught_at)
            add_catch(game, was, paddle, me, list);
    }
    add_shot(before, game, me, list);
    add_brick_events(&before->bricks, game, list);
}
