#include "common/worlds/fishbowl/feast/scene/events.h"

#include "common/draw/cues.h"
#include "common/worlds/fishbowl/feast/scene/food_figure.h"
#include "common/worlds/fishbowl/scene/water.h"

/* One fish in one step. */
typedef struct FishStep {
    const FeastFish *was, *fish;
    uint32_t score_before, score;
    double loudness;
    bool mine;
} FishStep;

static Event burst(const FishStep *step, FeastKey kind, Colour colour, uint32_t sparks)
{
    return (Event){.key = cue_key(kind, step->fish->player, 0),
                   .position = grid_vec2(step->fish->position),
                   .colour = colour,
                   .sparks = sparks,
                   .reach = FISH_RADIUS * (1 + sparks / 10.0)};
}

static Tone slide(Wave wave, float from_hz, float to_hz, float duration_ms, double volume)
{
    return (Tone){.wave = wave,
                  .from_hz = from_hz,
                  .to_hz = to_hz,
                  .duration_ms = duration_ms,
                  .volume = (float)volume};
}

/* Each crumb in a row plays the next note of the scale. */
static Event meal(const FishStep *step)
{
    bool shrimp = step->score - step->score_before >= FEAST_SHRIMP_POINTS;
    Event event =
        burst(step, FEAST_MEAL_EVENT, shrimp ? SHRIMP_COLOUR : CRUMB_COLOUR, shrimp ? 26 : 6);
    event.key = cue_key(FEAST_MEAL_EVENT, step->fish->player, step->score);
    event.needs_proof = shrimp;
    event.tone =
        cue_note(shrimp ? WAVE_TRIANGLE : WAVE_SINE, 5 + step->score % 5, 0.5 * step->loudness);
    event.tone.to_hz *= 2;
    event.tone.duration_ms = shrimp ? 380 : 90;
    return event;
}

static void add_fish_events(const FishStep *step, EventList *list)
{
    const FeastFish *was = step->was, *fish = step->fish;
    if (step->score > step->score_before)
        events_add(list, meal(step));
    if (fish->shield > was->shield) {
        Event bump = burst(step, FEAST_BUMP_EVENT, COLOUR_WHITE, 18);
        bump.needs_proof = true;
        bump.tone = slide(WAVE_SQUARE, 196, 55, 240, 0.4 * step->loudness);
        events_add(list, bump);
    }
    if (fish->recharge > was->recharge) {
        Event dash = burst(step, FEAST_DASH_EVENT, colour_fade(COLOUR_WHITE, 0.6), 8);
        dash.tone = slide(WAVE_TRIANGLE, 147, 587, 160, 0.4 * step->loudness * step->loudness);
        events_add(list, dash);
    }
    if (step->mine && fish->recharge == 0 && was->recharge > 0)
        events_add(list, (Event){.key = cue_key(FEAST_READY_EVENT, 0, 0),
                                 .tone = cue_note(WAVE_SINE, 15, 0.12)});
    if (fish->flinch_tick != was->flinch_tick) {
        Event flinch = burst(step, FEAST_FLINCH_EVENT, GLASS_COLOUR, 8);
        flinch.tone = slide(WAVE_SINE, 1320, 880, 140, 0.3 * step->loudness);
        events_add(list, flinch);
    }
}

void feast_play_events(const Feast *before, const Feast *game, int me, EventList *list)
{
    double others = (me == NO_PLAYER ? 1 : 0.5) / scalar_sqrt(game->fish_count + 1);
    for (uint32_t i = 0; i < game->fish_count; i++) {
        const Player *seat = &game->base.players[i];
        const Player *seat_before = world_player(before, seat->player);
        if (seat_before == NULL)
            continue;
        FishStep step = {.was = &before->fish[seat_before - before->base.players],
                         .fish = &game->fish[i],
                         .score_before = seat_before->score,
                         .score = seat->score,
                         .loudness = seat->player == me ? 1 : others,
                         .mine = seat->player == me};
        add_fish_events(&step, list);
    }
}
