#include "common/worlds/breakout/mural/scene/events.h"

#include "common/draw/contest_cues.h"
#include "common/draw/cues.h"
#include "common/worlds/breakout/mural/bricks.h"
#include "common/worlds/breakout/mural/pace.h"

enum {
    /* For one who watches, a brick rings only on a beat, so that a crowd's make a tune. */
    BEAT_TICKS = 8,
    METER_STEPS = 5,
};

/* The tune climbs as the picture comes out. */
static uint32_t degree_for(const Mural *game, uint32_t step)
{
    return (uint32_t)(8 * mural_progress(game)) + step;
}

static void add_brick(const Mural *game, const Mural *was, uint32_t index, bool is_own,
                      EventList *events)
{
    uint32_t brick = index % MURAL_CELL_BRICKS, row = brick / MURAL_BRICK_COLUMNS;
    Box cell = mural_cell_box(game, index / MURAL_CELL_BRICKS), box = mural_brick_box(brick);
    Vec2 at = vec2(cell.x + box.x + box.width / 2, cell.y + box.y + box.height / 2);
    MuralBrick kind = was->bricks[index];
    bool is_bomb = kind == MURAL_BRICK_BOMB, is_gold = kind == MURAL_BRICK_GOLD;
    Event event = {
        .key = cue_key(MURAL_BRICK_EVENT, index, kind),
        .position = at,
        .colour = is_bomb   ? MURAL_FIRE
                  : is_gold ? MURAL_GOLD
                            : mural_pattern(game, vec2_add(mural_block_corner(game->block), at)),
        .sparks = is_bomb  ? 20
                  : is_own ? 8
                           : 3,
        .reach = is_bomb ? 10 : 4,
        .doubtful = !is_own};
    if (is_own && is_bomb)
        event.tone = (Tone){WAVE_SQUARE, 140, 40, 320, .volume = 0.4F};
    else if (is_own)
        event.tone = cue_note(is_gold ? WAVE_SINE : WAVE_TRIANGLE,
                              degree_for(game, is_gold ? 11 : MURAL_BRICK_ROWS - row + 2), 0.35);
    events_add(events, event);
}

static void add_bricks(const Mural *was, const Mural *game, uint32_t cell, bool is_own,
                       EventList *events)
{
    for (uint32_t i = cell * MURAL_CELL_BRICKS; i < (cell + 1) * MURAL_CELL_BRICKS; i++) {
        if (game->bricks[i] != was->bricks[i])
            add_brick(game, was, i, is_own, events);
    }
}

static void add_own_play(const Mural *was, const Mural *game, const MuralPaddle *own,
                         EventList *events)
{
    const MuralPaddle *before = mural_paddle_of(was, own->player);
    const MuralCell *cell = &game->cells[own->cell];
    Vec2 top = vec2(fixed_to_double(own->x), mural_cell_box(game, own->cell).y + MURAL_PADDLE_TOP);
    if (before != NULL && own->saves != before->saves) {
        bool burns = cell->streak == 0;
        events_add(events,
                   (Event){.key = cue_key(MURAL_SAVE_EVENT, own->player, own->saves),
                           .position = top,
                           .colour = burns ? MURAL_FIRE : colour_of_seat(game, own->player),
                           .sparks = burns ? 14 : 4,
                           .reach = burns ? 7 : 3,
                           .tone = burns ? (Tone){WAVE_SQUARE, 220, 880, 180, .volume = 0.25F}
                                         : cue_note(WAVE_SINE, cell->streak, 0.5)});
    }
    if (before != NULL && own->flash_until != before->flash_until)
        events_add(events, (Event){.key = cue_key(MURAL_FLASH_EVENT, own->player, 0),
                                   .tone = (Tone){WAVE_SINE, 660, 1320, 200, .volume = 0.3F}});
    for (const MuralCrossing *crossing = game->crossings;
         crossing < game->crossings + game->crossing_count; crossing++) {
        const MuralBall *ball = &crossing->ball;
        bool fell = ball->spent && crossing->from_y != ball->y &&
                    crossing->until == game->clock + MURAL_SEAM_TICKS;
        if (fell && mural_cell_at(game, crossing->from_x, crossing->from_y) == own->cell &&
            fixed_to_double(crossing->from_y) > top.y)
            events_add(events,
                       (Event){.key = cue_key(MURAL_MISS_EVENT, ball->id, ball->crossed),
                               .tone = (Tone){WAVE_TRIANGLE, 196, 131, 160, .volume = 0.25F}});
    }
}

static void add_tune(const Mural *game, EventList *events)
{
    static const uint8_t TUNE[] = {0, 2, 4, 2, 5, 4, 2, 3, 0, 3, 5, 3, 7, 5, 3, 1};
    uint32_t beat = game->clock / BEAT_TICKS;
    bool is_due = game->clock % (mural_in_frenzy(game) ? BEAT_TICKS : 2 * BEAT_TICKS) == 0;
    bool has_broken = mural_is_map(game) && game->broken > 0;
    for (uint32_t cell = 0; cell < game->cell_count; cell++)
        has_broken |= game->cells[cell].broken_at != 0 &&
                      game->cells[cell].broken_at + 3 * BEAT_TICKS > game->clock;
    if (is_due && has_broken && game->stops_at == 0)
        events_add(
            events,
            (Event){.key = cue_key(MURAL_METER_EVENT, 0, beat),
                    .tone = cue_note(
                        WAVE_TRIANGLE,
                        degree_for(
                            game, TUNE[(mural_in_frenzy(game) ? beat : beat / 2) % COUNT_OF(TUNE)]),
                        0.22)});
}

/* A run of notes, which plays once the server has confirmed its cause. */
static void add_fanfare(EventList *events, uint32_t subject, uint32_t first_degree, uint32_t notes)
{
    for (uint32_t note = 0; note < notes; note++) {
        Event event = {.key = cue_key(MURAL_FINALE_EVENT, subject, note),
                       .needs_proof = true,
                       .tone = cue_note(WAVE_SINE, first_degree + note, 0.4)};
        event.tone.delay_ms = 75.0F * (float)note;
        events_add(events, event);
    }
}

void mural_events(const void *before, const void *after, int me, EventList *events)
{
    const Mural *was = before, *game = after;
    const MuralPaddle *own = mural_paddle_of(game, me);
    Box area = own != NULL ? mural_cell_box(game, own->cell) : mural_own_box(game);
    if (game->stops_at == 0)
        contest_events(before, after, area, events);
    if (game->clock != was->clock + 1 || game->cell_count != was->cell_count)
        return;
    uint32_t step = (uint32_t)(METER_STEPS * mural_progress(game));
    if (step < METER_STEPS && step > (uint32_t)(METER_STEPS * mural_progress(was)))
        add_fanfare(events, step, 6 + 2 * step, 3);
    if (game->clock == game->falls_at) {
        add_fanfare(events, METER_STEPS, 4, 16);
        cue_result(events, cue_key(MURAL_FINALE_EVENT, 0, 0), area, true);
    } else if (game->falls_at == 0 && game->stops_at != 0 &&
               game->clock == game->stops_at + MURAL_SEAM_TICKS) {
        cue_result(events, cue_key(MURAL_FINALE_EVENT, 0, 0), area, false);
    }
    if (own != NULL) {
        add_own_play(was, game, own, events);
        add_bricks(was, game, own->cell, true, events);
    } else if (game->table == 0) {
        add_tune(game, events);
    }
    for (uint32_t cell = 0; cell < game->cell_count; cell++) {
        if (game->cells[cell].broken_at == game->clock && (own == NULL || own->cell != cell))
            add_bricks(was, game, cell, false, events);
    }
}
