#include "tests/network/frame_checker.h"

#include "clients/core/net/clock.h"

static const double JUMP_FACTOR = 2.5;

enum {
    /* By then a lost ball has gone on the server, and a saved one has had no time to. */
    SETTLING_TICKS = 20,
};

typedef struct Glance {
    FrameChecker *frame_checker;
    const Frame *frame;
    const RallyMode *mode;
    Rally rally;
    double elapsed_ticks;
    Sights *sights;
} Glance;

static const Body *body_with_key(const BodyList *list, uint32_t key)
{
    for (uint32_t i = 0; i < list->count; i++) {
        if (list->bodies[i].key == key && list->bodies[i].trail > 0)
            return &list->bodies[i];
    }
    return NULL;
}

static void note_fate(Glance *glance, WatchedBall *ball, bool lost)
{
    FrameChecker *frame_checker = glance->frame_checker;
    if (frame_checker->fate_count < COUNT_OF(frame_checker->fates))
        frame_checker->fates[frame_checker->fate_count++] =
            (SeenFate){ball->key, frame_checker->board, glance->frame->tick, lost, ball->is_own};
}

static bool was_seen_lost(const FrameChecker *frame_checker, uint32_t key)
{
    for (uint32_t i = 0; i < frame_checker->fate_count; i++) {
        if (frame_checker->fates[i].key == key && frame_checker->fates[i].lost)
            return true;
    }
    return false;
}

static bool begins(bool *was, bool is)
{
    bool begun = is && !*was;
    *was = is;
    return begun;
}

static void follow(Glance *glance, WatchedBall *ball, Vec2 drawn)
{
    const Rally *rally = &glance->rally;
    const View *view = &glance->frame->view;
    Sights *sights = glance->sights;
    double speed = vec2_distance(drawn, ball->drawn) / glance->elapsed_ticks;
    sights->jumps += begins(&ball->is_jumping, speed > JUMP_FACTOR * rally->ball_speed);
    sights->in_bricks +=
        begins(&ball->is_in_brick, glance->mode->is_in_brick(view->state, view->me, drawn));

    Vec2 at = glance->mode->unroll(view->state, view->me, drawn);
    ball->drawn = drawn;
    ball->depth = at.y - rally->line;
    if (ball->depth > ball->deepest) {
        ball->deepest = ball->depth;
        double around = at.x - rally->width * scalar_floor(at.x / rally->width);
        ball->is_own = rally_keeper(rally, around) == view->me;
    }
    bool is_through = at.y > rally->floor + rally->radius;
    if (is_through && !was_seen_lost(glance->frame_checker, ball->key))
        note_fate(glance, ball, true);
    if (ball->depth > ball->deepest - rally->radius)
        return;
    if (ball->deepest > -rally->radius && !was_seen_lost(glance->frame_checker, ball->key))
        note_fate(glance, ball, false);
    ball->deepest = -rally->line;
}

static void follow_all(Glance *glance)
{
    FrameChecker *frame_checker = glance->frame_checker;
    const BodyList *bodies = glance->frame->view.bodies;
    for (uint32_t i = frame_checker->ball_count; i-- > 0;) {
        WatchedBall *ball = &frame_checker->balls[i];
        const Body *body = body_with_key(bodies, ball->key);
        if (body != NULL) {
            follow(glance, ball, body->position);
            continue;
        }
        if (ball->depth > 0 && !was_seen_lost(frame_checker, ball->key))
            note_fate(glance, ball, true);
        ARRAY_REMOVE(frame_checker->balls, frame_checker->ball_count, i);
    }
}

static void add_newcomers(Glance *glance)
{
    FrameChecker *frame_checker = glance->frame_checker;
    const BodyList *bodies = glance->frame->view.bodies;
    for (const Body *body = bodies->bodies; body < bodies->bodies + bodies->count; body++) {
        bool known = body->trail == 0;
        for (uint32_t i = 0; i < frame_checker->ball_count; i++)
            known |= frame_checker->balls[i].key == body->key;
        if (known || frame_checker->ball_count == COUNT_OF(frame_checker->balls))
            continue;
        glance->sights->jumps += was_seen_lost(frame_checker, body->key);
        frame_checker->balls[frame_checker->ball_count++] = (WatchedBall){
            .key = body->key, .drawn = body->position, .depth = -1, .deepest = -glance->rally.line};
    }
}

static void judge(Glance *glance, const SeenFate *fate, const void *truth)
{
    static BodyList bodies;
    Rally rally;
    glance->mode->read(truth, glance->frame->me, &rally);
    if (rally.board != fate->board || rally.has_ended)
        return;
    Sights *sights = glance->sights;
    sights->arrivals++;
    if (fate->is_own)
        return;
    bodies.count = 0;
    glance->frame->scene->bodies(truth, glance->frame->me, &bodies);
    bool flies_on = body_with_key(&bodies, fate->key) != NULL;
    sights->losses += fate->lost;
    sights->saves += !fate->lost;
    sights->phantom_losses += fate->lost && flies_on;
    sights->phantom_saves += !fate->lost && !flies_on;
}

void frame_checker_watch(FrameChecker *frame_checker, Peer *peer, const RallyMode *mode,
                         Sights *sights)
{
    Glance glance = {frame_checker, peer->frame, mode, .sights = sights,
                     .elapsed_ticks = ticks_of_ms(peer_now(peer) - frame_checker->seen_ms)};
    frame_checker->seen_ms = peer_now(peer);
    mode->read(peer->frame->view.state, peer->frame->me, &glance.rally);
    if (glance.rally.board != frame_checker->board)
        frame_checker->ball_count = 0;
    frame_checker->board = glance.rally.board;
    follow_all(&glance);
    add_newcomers(&glance);
    for (uint32_t i = frame_checker->fate_count; i-- > 0;) {
        const void *truth =
            network_state(peer->network, frame_checker->fates[i].tick + SETTLING_TICKS);
        if (truth != NULL) {
            judge(&glance, &frame_checker->fates[i], truth);
            ARRAY_REMOVE(frame_checker->fates, frame_checker->fate_count, i);
        }
    }
}

const char *sights_fault(Sights sights)
{
    if (sights.phantom_losses > 0.1 * sights.losses)
        return "over 10% of the losses shown at other paddles were phantoms";
    if (sights.phantom_losses > 0.02 * sights.saves)
        return "over 2% of the others' saves were shown as losses";
    if (sights.phantom_saves > 0.02 * sights.saves)
        return "over 2% of the saves shown at other paddles were phantoms";
    return NULL;
}
