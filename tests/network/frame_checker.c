#include "tests/network/frame_checker.h"

#include "clients/core/net/clock.h"

static const double JUMP_FACTOR = 2.5;

enum {
    /* By then a lost ball has gone on the server, and a saved one has had no time to. */
    SETTLING_TICKS = 20,
};

typedef struct Glance {
    Onlooker *onlooker;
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
    Onlooker *onlooker = glance->onlooker;
    if (onlooker->fate_count < COUNT_OF(onlooker->fates))
        onlooker->fates[onlooker->fate_count++] =
            (SeenFate){ball->key, onlooker->board, glance->frame->tick, lost, ball->is_own};
}

static bool was_seen_lost(const Onlooker *onlooker, uint32_t key)
{
    for (uint32_t i = 0; i < onlooker->fate_count; i++) {
        if (onlooker->fates[i].key == key && onlooker->fates[i].lost)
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
    if (is_through && !was_seen_lost(glance->onlooker, ball->key))
        note_fate(glance, ball, true);
    if (ball->depth > ball->deepest - rally->radius)
        return;
    if (ball->deepest > -rally->radius && !was_seen_lost(glance->onlooker, ball->key))
        note_fate(glance, ball, false);
    ball->deepest = -rally->line;
}

static void follow_all(Glance *glance)
{
    Onlooker *onlooker = glance->onlooker;
    const BodyList *bodies = glance->frame->view.bodies;
    for (uint32_t i = onlooker->ball_count; i-- > 0;) {
        WatchedBall *ball = &onlooker->balls[i];
        const Body *body = body_with_key(bodies, ball->key);
        if (body != NULL) {
            follow(glance, ball, body->position);
            continue;
        }
        if (ball->depth > 0 && !was_seen_lost(onlooker, ball->key))
            note_fate(glance, ball, true);
        ARRAY_REMOVE(onlooker->balls, onlooker->ball_count, i);
    }
}

static void add_newcomers(Glance *glance)
{
    Onlooker *onlooker = glance->onlooker;
    const BodyList *bodies = glance->frame->view.bodies;
    for (const Body *body = bodies->bodies; body < bodies->bodies + bodies->count; body++) {
        bool known = body->trail == 0;
        for (uint32_t i = 0; i < onlooker->ball_count; i++)
            known |= onlooker->balls[i].key == body->key;
        if (known || onlooker->ball_count == COUNT_OF(onlooker->balls))
            continue;
        glance->sights->jumps += was_seen_lost(onlooker, body->key);
        onlooker->balls[onlooker->ball_count++] = (WatchedBall){
            .key = body->key, .drawn = body->position, .depth = -1, .deepest = -glance->rally.line};
    }
}

static void judge(Glance *glance, const SeenFate *fate, const void *truth)
{
    static BodyList bodies;
    Rally rally;
    glance->mode->read(truth, &rally);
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

void onlooker_watch(Onlooker *onlooker, Peer *peer, const RallyMode *mode, Sights *sights)
{
    Glance glance = {onlooker, peer->frame, mode, .sights = sights,
                     .elapsed_ticks = ticks_of_ms(peer_now(peer) - onlooker->seen_ms)};
    onlooker->seen_ms = peer_now(peer);
    mode->read(peer->frame->view.state, &glance.rally);
    if (glance.rally.board != onlooker->board)
        onlooker->ball_count = 0;
    onlooker->board = glance.rally.board;
    follow_all(&glance);
    add_newcomers(&glance);
    for (uint32_t i = onlooker->fate_count; i-- > 0;) {
        const void *truth = network_state(peer->network, onlooker->fates[i].tick + SETTLING_TICKS);
        if (truth != NULL) {
            judge(&glance, &onlooker->fates[i], truth);
            ARRAY_REMOVE(onlooker->fates, onlooker->fate_count, i);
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
