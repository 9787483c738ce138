#include "common/worlds/breakout/arcade/scene/bodies.h"

#include "common/draw/cues.h"
#include "common/worlds/breakout/arcade/paddle.h"

_Static_assert(MAX_PLAYERS + ARCADE_MAX_BALLS + ARCADE_MAX_DROPS + ARCADE_MAX_SHOTS <= MAX_BODIES,
               "every body must fit");

Court arcade_court(const Arcade *game)
{
    return (Court){game->width, game->height, game->paddle_count};
}

uint32_t arcade_layout(const Arcade *game)
{
    return game->board << 8 | game->bricks.columns;
}

const ArcadeBall *arcade_ball_with_id(const Arcade *game, uint8_t id)
{
    for (uint32_t i = 0; i < game->ball_count; i++) {
        if (game->balls[i].id == id)
            return &game->balls[i];
    }
    return NULL;
}

static Box paddle_box(const Arcade *game, const ArcadePaddle *paddle, double centre)
{
    return (Box){centre - paddle->width / 2, arcade_paddle_top(game), paddle->width,
                 ARCADE_PADDLE_HEIGHT};
}

/* Positioned by its centre, which does not move when its width changes. */
static Body paddle_body(const Arcade *game, const ArcadePaddle *paddle, int me)
{
    return (Body){.key = cue_key(ARCADE_PADDLE_BODY, paddle->player, arcade_layout(game)),
                  .position = {arcade_paddle_centre(paddle), arcade_paddle_top(game)},
                  .exactness = paddle->player == me};
}

static double exactness_at(const Arcade *game, Vec2 point, int me)
{
    const ArcadePaddle *own = arcade_paddle_of(game, me);
    if (own == NULL)
        return 0;
    Box box = paddle_box(game, own, arcade_paddle_centre(own));
    return court_exactness(arcade_court(game), point, box);
}

static Body ball_body(const Arcade *game, const ArcadeBall *ball, int me)
{
    bool flies = ball->status == ARCADE_BALL_FLYING && game->phase == BREAKOUT_PLAYING;
    bool has_energy = arcade_has(arcade_paddle_of(game, ball->hitter), BONUS_ENERGY);
    const ArcadePaddle *own = arcade_paddle_of(game, me);
    bool comes = flies && own != NULL &&
                 court_is_coming(ball->centre, ball->direction,
                                 paddle_box(game, own, arcade_paddle_centre(own)));
    uint32_t subject = (uint32_t)ball->serves << 8 | ball->id;
    return (Body){.key = cue_key(ARCADE_BALL_BODY, subject, arcade_layout(game)),
                  .position = ball->centre,
                  .exactness = exactness_at(game, ball->centre, me),
                  .trail = flies ? (has_energy ? 3.2 : 1.6) * ARCADE_BALL_RADIUS : 0,
                  .colour = colour_of_player(ball->hitter),
                  .alert = comes};
}

static Body drop_body(const Arcade *game, const ArcadeDrop *drop, int me)
{
    Vec2 centre = arcade_drop_centre(drop);
    return (Body){.key = cue_key(ARCADE_DROP_BODY, drop->id, arcade_layout(game)),
                  .position = centre,
                  .exactness = exactness_at(game, centre, me)};
}

static Body shot_body(const Arcade *game, const ArcadeShot *shot)
{
    return (Body){.key = cue_key(ARCADE_SHOT_BODY, shot->id, arcade_layout(game)),
                  .position = {fixed_to_double(shot->x), fixed_to_double(shot->y)}};
}

void arcade_bodies(const void *state, int me, BodyList *list)
{
    const Arcade *game = state;
    for (uint32_t i = 0; i < game->paddle_count; i++)
        bodies_add(list, paddle_body(game, &game->paddles[i], me));
    for (uint32_t i = 0; i < game->ball_count; i++)
        bodies_add(list, ball_body(game, &game->balls[i], me));
    for (uint32_t i = 0; i < game->drop_count; i++)
        bodies_add(list, drop_body(game, &game->drops[i], me));
    for (uint32_t i = 0; i < game->shot_count; i++)
        bodies_add(list, shot_body(game, &game->shots[i]));
}

static Vec2 shown(const View *view, Body body)
{
    return view_body(view, body.key, body).position;
}

Box arcade_shown_paddle(const View *view, const ArcadePaddle *paddle)
{
    return paddle_box(view->state, paddle,
                      shown(view, paddle_body(view->state, paddle, view->me)).x);
}

Vec2 arcade_shown_ball(const View *view, const ArcadeBall *ball)
{
    return shown(view, ball_body(view->state, ball, view->me));
}

Vec2 arcade_shown_drop(const View *view, const ArcadeDrop *drop)
{
    return shown(view, drop_body(view->state, drop, view->me));
}

Vec2 arcade_shown_shot(const View *view, const ArcadeShot *shot)
{
    return shown(view, shot_body(view->state, shot));
}
