#include "common/worlds/breakout/ring/scene/bodies.h"

#include "common/draw/cues.h"
#include "common/worlds/breakout/ring/forecast.h"
#include "common/worlds/breakout/ring/rim.h"
#include "common/worlds/breakout/ring/scene/looks.h"

/* A ball within this distance of the viewer's paddle is drawn exactly, so that a hit looks like a
 * hit. At twice the distance, its corrections are fully smoothed. */
#define EXACT_DISTANCE 8.0

enum {
    ALERT_TICKS = 2 * TICKS_PER_SECOND,
    MAX_ALERTS = 4,
};

double ring_viewpoint(const Ring *game, int me)
{
    const RingGuard *own = ring_guard_of(game, me);
    return own != NULL ? own->bearing : 0;
}

Vec2 ring_turned(const Ring *game, int me, Vec2 point)
{
    return vec2_rotate(point, trig_direction(ring_viewpoint(game, me)));
}

const RingBall *ring_ball_with_id(const Ring *game, uint32_t id)
{
    for (uint32_t i = 0; i < game->ball_count; i++) {
        if (game->balls[i].id == id)
            return &game->balls[i];
    }
    return NULL;
}

Colour ring_ball_colour(const Ring *game, const RingBall *ball)
{
    return ball->hitter == RING_NOBODY ? RING_NEUTRAL : colour_of_seat(game, ball->hitter);
}

static uint32_t paddle_key(const Ring *game, const RingGuard *guard)
{
    return cue_key(RING_PADDLE_BODY, guard->player, game->layouts);
}

static uint32_t ball_key(const Ring *game, const RingBall *ball)
{
    return cue_key(RING_BALL_BODY, ball->id, game->layouts);
}

/* The doubt grows as a ball flies from the bricks to the rim, unless it heads for the viewer. */
static double ball_doubt(const Ring *game, const RingBall *ball, Vec2 own_middle, double own_cosine)
{
    const RingBoard *board = ring_board(game);
    Vec2 centre = ring_ball_centre(ball);
    Vec2 velocity = ring_ball_velocity(ball);
    double bricks = ring_row_radius(board, board->rows);
    if (ball->wait > 0 || vec2_dot(centre, velocity) <= 0 ||
        vec2_dot(centre, centre) < bricks * bricks)
        return 0;
    double ticks = ring_ticks_to_rim(game, ball);
    Vec2 landing = vec2_add(centre, vec2_scale(velocity, ticks));
    bool is_own = vec2_dot(vec2_unit(landing), own_middle) >= own_cosine;
    return is_own ? 0 : doubt_within(ticks);
}

static uint32_t ball_look(const Ring *game, const RingBall *ball, int me)
{
    return (ball->wait == 0 ? RING_LOOK_FLYING : 0) | (ball->fire > 0 ? RING_LOOK_FIRE : 0) |
           (me != NO_PLAYER && ball->hitter == me ? RING_LOOK_OWN : 0) |
           (uint32_t)(world_team(game, ball->hitter) - NO_TEAM) << RING_LOOK_TEAM_SHIFT;
}

void ring_bodies(const void *state, int me, BodyList *list)
{
    const Ring *game = state;
    const RingGuard *own = ring_guard_of(game, me);
    double viewpoint = ring_viewpoint(game, me);
    double radius = ring_board(game)->radius;
    for (const RingGuard *guard = game->guards; guard < game->guards + game->guard_count; guard++) {
        double bearing = ring_paddle_bearing(guard) - viewpoint;
        bodies_add(list, (Body){.key = paddle_key(game, guard),
                                .position = ring_point(bearing, radius),
                                .angle = bearing,
                                .exactness = guard == own,
                                .doubt = guard != own,
                                .look = guard->streak});
    }

    RingArrival coming[MAX_ALERTS];
    uint32_t alerts = own != NULL ? ring_forecast(game, own, ALERT_TICKS, coming, MAX_ALERTS) : 0;
    Vec2 paddle = ring_point(own != NULL ? ring_paddle_bearing(own) : 0, radius);
    Vec2 turn = trig_direction(viewpoint);
    double own_cosine = own != NULL ? trig_direction(own->reach).x : -2;
    for (const RingBall *ball = game->balls; ball < game->balls + game->ball_count; ball++) {
        Vec2 centre = ring_ball_centre(ball);
        double nearness = 2 - vec2_distance(centre, paddle) / EXACT_DISTANCE;
        Body body = {.key = ball_key(game, ball),
                     .position = vec2_rotate(centre, turn),
                     .exactness = own != NULL ? scalar_clamp(nearness, 0, 1) : 0,
                     .trail = ball->wait > 0 ? 0 : RING_BALL_RADIUS * (ball->fire ? 2.6 : 1.6),
                     .colour = ring_ball_colour(game, ball),
                     .doubt = ball_doubt(game, ball, vec2(turn.y, turn.x), own_cosine),
                     .look = ball_look(game, ball, me)};
        for (uint32_t i = 0; i < alerts; i++)
            body.alert |= coming[i].ball == ball;
        bodies_add(list, body);
    }
}

Body ring_shown_paddle(const View *view, const RingGuard *guard)
{
    Body exact = {.angle = ring_paddle_bearing(guard) - ring_viewpoint(view->state, view->me)};
    return view_body(view, paddle_key(view->state, guard), exact);
}

Vec2 ring_shown_ball(const View *view, const RingBall *ball)
{
    Body exact = {.position = ring_turned(view->state, view->me, ring_ball_centre(ball))};
    return view_body(view, ball_key(view->state, ball), exact).position;
}
