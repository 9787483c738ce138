#include "clients/core/view/motion.h"

#include "common/trig.h"

/* After 100 ms, 4% of a correction is left. */
static const double FADE_PER_MS = 0.05;
/* The ticks of delay that a body may gain, and lose, in one tick. At a doubt of 1 it may stand
 * still. */
static const double SLOWING = 0.6, CATCHING_UP = 0.8;

void motion_clear(Motion *motion)
{
    motion->tick = -1;
    motion->current = 0;
    motion->now = 0;
    past_clear(&motion->past);
    motion->doubts = false;
    motion->exact.count = 0;
    motion->drawn.count = 0;
}

static void list_bodies(const Scene *scene, const void *state, int me, BodyList *list)
{
    list->count = 0;
    scene->bodies(state, me, list);
}

/* Lists keep their order from tick to tick, so each search begins where the last one ended. */
static bool find_body(const BodyList *list, uint32_t key, uint32_t *place)
{
    for (uint32_t i = 0; i < list->count; i++) {
        uint32_t tried = (*place + i) % list->count;
        if (list->bodies[tried].key == key) {
            *place = tried;
            return true;
        }
    }
    return false;
}

static double shortest_turn(double from, double to)
{
    double turns = scalar_clamp((to - from) / TRIG_TURN, -1e6, 1e6);
    return (turns - (int32_t)(turns + (turns < 0 ? -0.5 : 0.5))) * TRIG_TURN;
}

static void add_lag(Track *track, const Body *wrong, const Body *right)
{
    track->x.size += wrong->position.x - right->position.x;
    track->y.size += wrong->position.y - right->position.y;
    track->angle.size += shortest_turn(right->angle, wrong->angle);
}

/* Moves `body` back towards what it was a tick before. */
static void place_between(Body *body, const Body *older, double share)
{
    body->position = vec2_lerp(older->position, body->position, share);
    body->angle += shortest_turn(body->angle, older->angle) * (1 - share);
}

void motion_remember(Motion *motion, const Scene *scene, const void *state, int64_t tick, int me)
{
    if (!motion->doubts)
        return;
    list_bodies(scene, state, me, &motion->spare);
    past_record(&motion->past, tick, &motion->spare);
}

void motion_correct(Motion *motion, const Scene *scene, const void *state, int me)
{
    list_bodies(scene, state, me, &motion->spare);
    uint32_t place = 0;
    for (uint32_t i = 0; i < motion->spare.count; i++) {
        const Body *right = &motion->spare.bodies[i];
        if (!find_body(&motion->exact, right->key, &place))
            continue;
        Body *wrong = &motion->exact.bodies[place];
        Track *track = &motion->tracks[motion->current][place];
        if (track->delay == 0)
            add_lag(track, wrong, right);
        *wrong = *right;
    }
}

/* A critically damped spring. Unlike a plain decay it starts gently, so a body that is corrected
 * changes its speed and does not seem to jump. Gives the part of the lag that is to be drawn. */
static double fade(Lag *lag, double elapsed_ms, double exactness)
{
    double x = FADE_PER_MS * elapsed_ms;
    double decay = 1 / (1 + x * (1 + x * (0.5 + x * (1.0 / 6 + x / 16)))); /* near e^-x */
    double drift = (lag->speed + FADE_PER_MS * lag->size) * elapsed_ms;
    *lag = (Lag){(lag->size + drift) * decay, (lag->speed - FADE_PER_MS * drift) * decay};
    if (exactness >= 1 || scalar_abs(lag->size) + scalar_abs(lag->speed) < 1e-9)
        *lag = (Lag){0};
    return lag->size * (1 - exactness);
}

/* Puts the tracks in the order of `motion->drawn`, and starts one for each new body. */
static void carry_tracks_over(Motion *motion)
{
    const Track *before = motion->tracks[motion->current];
    motion->current = 1 - motion->current;
    Track *tracks = motion->tracks[motion->current];
    uint32_t place = 0;
    for (uint32_t i = 0; i < motion->drawn.count; i++) {
        if (find_body(&motion->exact, motion->drawn.bodies[i].key, &place))
            tracks[i] = before[place];
        else
            memory_clear(&tracks[i], sizeof tracks[i]);
    }
}

/* Adds the bodies that are gone from the present state, but are still drawn because they are
 * delayed. */
static void add_departed(Motion *motion)
{
    uint32_t place = 0;
    for (uint32_t i = 0; i < motion->exact.count; i++) {
        const Track *track = &motion->tracks[motion->current][i];
        if (track->delay > 0 && !find_body(&motion->drawn, track->recalled.key, &place))
            bodies_add(&motion->drawn, track->recalled);
    }
}

static bool recall(const Motion *motion, double time, uint32_t place, Body *body)
{
    int64_t tick = -(int64_t)scalar_floor(-time);
    if (!past_recall(&motion->past, tick, place, body))
        return false;
    Body older = *body;
    past_recall(&motion->past, tick - 1, place, &older);
    place_between(body, &older, time - (double)(tick - 1));
    return true;
}

/* Moves a body as far into the past as its doubt requires. Returns false if that tick is not
 * recorded. */
static bool delay_body(const Motion *motion, Between between, uint32_t place, Track *track,
                       Body *body)
{
    double now = (double)between.tick - 1 + between.share;
    double elapsed = scalar_max(now - motion->now, 0);
    double doubt = body->doubt;
    if (track->delay > 0) {
        Body right = track->recalled;
        if (recall(motion, motion->now - track->delay, place, &right))
            add_lag(track, &track->recalled, &right);
        doubt = body->exactness < 1 ? right.doubt : 0;
    }
    track->delay = scalar_clamp(doubt * scalar_min(between.lead, PAST_TICKS - 4),
                                track->delay - CATCHING_UP * elapsed,
                                track->delay + (doubt < 1 ? SLOWING : 1) * elapsed);
    bool alert = body->alert;
    if (track->delay > 0 && !recall(motion, now - track->delay, place, body))
        track->delay = 0;
    body->alert = alert;
    track->recalled = *body;
    return track->delay > 0;
}

static void follow(Track *track, Body *body, double elapsed_ms)
{
    body->position.x += fade(&track->x, elapsed_ms, body->exactness);
    body->position.y += fade(&track->y, elapsed_ms, body->exactness);
    body->angle += fade(&track->angle, elapsed_ms, body->exactness);
    if (body->trail > 0)
        trail_advance(&track->trail, body->position, elapsed_ms);
    else
        track->trail.count = 0;
}

void motion_advance(Motion *motion, const Scene *scene, Between between, int me, double elapsed_ms)
{
    BodyList *drawn = &motion->drawn;
    list_bodies(scene, between.older, me, &motion->spare);
    list_bodies(scene, between.newer, me, drawn);
    uint32_t present = drawn->count;
    add_departed(motion);
    carry_tracks_over(motion);

    Track *tracks = motion->tracks[motion->current];
    uint32_t kept = 0, place = 0;
    motion->doubts = false;
    for (uint32_t i = 0; i < drawn->count; i++) {
        Body body = drawn->bodies[i];
        motion->exact.bodies[kept] = body;
        if (i < present && find_body(&motion->spare, body.key, &place))
            place_between(&body, &motion->spare.bodies[place], between.share);
        bool doubted = tracks[i].delay > 0 || (body.doubt > 0 && between.lead > 0);
        motion->doubts |= doubted;
        if (!(doubted && delay_body(motion, between, i, &tracks[i], &body)) && i >= present)
            continue;
        follow(&tracks[i], &body, elapsed_ms);
        if (kept != i)
            tracks[kept] = tracks[i];
        drawn->bodies[kept++] = body;
    }
    motion->exact.count = drawn->count = kept;
    motion->tick = between.tick;
    motion->now = (double)between.tick - 1 + between.share;
}

void motion_draw_trails(const Motion *motion, Canvas *canvas)
{
    for (uint32_t i = 0; i < motion->drawn.count; i++)
        trail_draw(&motion->tracks[motion->current][i].trail, &motion->drawn.bodies[i], canvas);
}
