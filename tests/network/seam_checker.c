#include "tests/network/seam_checker.h"

#include "clients/core/net/clock.h"
#include "common/draw/cues.h"
#include "common/worlds/breakout/mural/pace.h"
#include "common/worlds/breakout/mural/scene/looks.h"
#include "common/worlds/breakout/mural/seams.h"
#include "common/worlds/breakout/mural/wall.h"

static const double JUMP_FACTOR = 2.5;

bool seam_checker_is_following(const SeamChecker *checker, uint32_t ball_id)
{
    for (uint32_t i = 0; i < checker->count; i++) {
        if (checker->balls[i].id == ball_id)
            return true;
    }
    return false;
}

static const Body *body_of(const View *view, uint32_t key)
{
    for (uint32_t i = 0; i < view->bodies->count; i++) {
        if (view->bodies->bodies[i].key == key)
            return &view->bodies->bodies[i];
    }
    return NULL;
}

/* Until it is missed, or is hit, which gives it all its hops back. */
static bool is_on_its_way(const Mural *game, const CrossedBall *crossed)
{
    for (const MuralBall *ball = game->balls; ball < game->balls + game->ball_count; ball++) {
        bool is_low = ball->y % (MURAL_CELL_HEIGHT * FIXED_ONE) >=
                      (MURAL_PADDLE_TOP - MURAL_BALL_RADIUS) * FIXED_ONE;
        if (ball->id == crossed->id)
            return ball->hops < MURAL_MAX_HOPS && !(is_low && ball->dy > 0);
    }
    return true;
}

static bool comes_from_another_panel(const Mural *game, const MuralCrossing *crossing)
{
    return crossing->from_x < 0 || crossing->from_y < 0 ||
           crossing->from_x >= game->block.columns * MURAL_CELL_WIDTH * FIXED_ONE ||
           crossing->from_y >= game->block.rows * MURAL_CELL_HEIGHT * FIXED_ONE;
}

static void add_arrivals(SeamChecker *checker, const View *view, const Mural *game,
                         SeamSights *sights)
{
    const MuralPaddle *own = mural_paddle_of(game, view->me);
    for (uint32_t i = 0; i < game->crossing_count && own != NULL; i++) {
        const MuralCrossing *crossing = &game->crossings[i];
        const MuralBall *ball = &crossing->ball;
        uint32_t key = cue_key(MURAL_BALL_BODY, ball->id, ball->crossed);
        bool is_new = comes_from_another_panel(game, crossing) &&
                      mural_cell_at(game, ball->x, ball->y) == own->cell;
        for (size_t known = 0; known < COUNT_OF(checker->keys); known++)
            is_new &= checker->keys[known] != key;
        const Body *body = is_new ? body_of(view, key) : NULL;
        if (body == NULL || checker->count == COUNT_OF(checker->balls))
            continue;
        bool is_out = ((const Mural *)view->state)->clock >= crossing->until;
        checker->keys[checker->next_key++ % COUNT_OF(checker->keys)] = key;
        checker->balls[checker->count++] = (CrossedBall){ball->id, key, body->position, is_out};
        sights->arrivals++;
        sights->jumps += is_out;
    }
}

void seam_checker_watch(SeamChecker *checker, const Peer *peer, SeamSights *sights)
{
    const View *view = &peer->frame->view;
    const Mural *game = view->state;
    double ticks = ticks_of_ms(peer_now(peer) - checker->seen_ms);
    if (game->base.seed != checker->seed || game->stops_at != 0)
        *checker = (SeamChecker){.seed = game->base.seed};
    checker->seen_ms = peer_now(peer);
    for (uint32_t i = checker->count; i-- > 0;) {
        CrossedBall *ball = &checker->balls[i];
        const Body *body = body_of(view, ball->key);
        if (body == NULL || !is_on_its_way(game, ball)) {
            ARRAY_REMOVE(checker->balls, checker->count, i);
            continue;
        }
        bool jumps = vec2_distance(body->position, ball->drawn) >
                     JUMP_FACTOR * mural_ball_speed(game) * ticks;
        sights->jumps += jumps && !ball->has_jumped;
        ball->has_jumped |= jumps;
        ball->drawn = body->position;
    }
    if (game->stops_at != 0)
        return;
    add_arrivals(checker, view, game, sights);
    /* A prediction that is too far ahead never has the ball in a seam. */
    add_arrivals(checker, view, view->confirmed, sights);
}
