#include "common/worlds/circles/catch/scene/events.h"

#include "common/draw/cues.h"

/* The viewer's own events are louder than the others', however many players there are. */
static double loudness(const Catch *game, int player, int me)
{
    return player == me ? 1 : (me == NO_PLAYER ? 1 : 0.5) / scalar_sqrt(game->line_count + 1);
}

/* A harder hit plays a higher note. The player who loses the circle hears a falling one. */
static Event bounce_event(const Catch *game, const CatchCircle *was, const CatchCircle *circle,
                          int me)
{
    double force = scalar_min(vec2_length(grid_vec2(circle->kick)) / CATCH_MAX_KICK, 1);
    bool stolen = was->owner != CIRCLES_NOBODY && was->owner != circle->owner;
    double volume = (0.2 + 0.3 * force) * loudness(game, circle->owner, me);
    Event event = {.key = cue_key(CATCH_BOUNCE_EVENT, circle->id, was->tick),
                   .position = grid_vec2(circle->centre),
                   .colour = colour_of_seat(game, circle->owner),
                   .sparks = stolen ? 10 : 4,
                   .reach = (stolen ? 5 : 3) * CIRCLE_RADIUS,
                   .tone = cue_note(WAVE_SINE, 3 + (uint32_t)(6 * force), volume)};
    if (stolen && was->owner == me) {
        event.tone = cue_note(WAVE_TRIANGLE, 4, 0.35);
        event.tone.to_hz /= 2;
        event.tone.duration_ms = 200;
    }
    return event;
}

/* A rising note for each point, and one more. */
static void add_score(const Catch *game, const CatchBasket *basket, int me, EventList *list)
{
    const Player *scorer = world_player(game, basket->scorer);
    for (uint32_t note = 0; scorer != NULL && note <= basket->points && note < 4; note++) {
        Event event = {
            .key = cue_key(CATCH_SCORE_EVENT, 4 * scorer->player + note, scorer->score),
            .needs_proof = true,
            .position = grid_vec2(basket->centre),
            .colour = colour_of_seat(game, scorer->player),
            .sparks = note == 0 ? 10 + 6U * basket->points : 0,
            .reach = 3 * CATCH_BASKET_RADIUS,
            .tone =
                cue_note(WAVE_TRIANGLE, 8 + 2 * note, 0.55 * loudness(game, scorer->player, me)),
        };
        event.tone.delay_ms = 70.0F * (float)note;
        event.tone.duration_ms = 180;
        events_add(list, event);
    }
}

void catch_play_events(const Catch *before, const Catch *game, int me, EventList *list)
{
    if (game->base.tick == before->base.tick)
        return;
    for (uint32_t i = 0; i < game->basket_count; i++) {
        if (game->baskets[i].score_tick == game->base.tick)
            add_score(game, &game->baskets[i], me, list);
    }
    /* Both lists are oldest first, so one pass pairs them. */
    const CatchCircle *circle = game->circles;
    for (uint32_t i = 0; i < before->circle_count && circle < game->circles + game->circle_count;
         i++) {
        const CatchCircle *was = &before->circles[i];
        if (circle->id != was->id)
            continue;
        if (circle->tick != was->tick && circle->owner != CIRCLES_NOBODY)
            events_add(list, bounce_event(game, was, circle, me));
        circle++;
    }
}
