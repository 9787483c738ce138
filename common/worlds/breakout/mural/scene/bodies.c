#include "common/worlds/breakout/mural/scene/bodies.h"

#include "common/draw/cues.h"
#include "common/trig.h"
#include "common/worlds/breakout/mural/paddles.h"
#include "common/worlds/breakout/mural/seams.h"

static Body paddle_body(const Mural *game, uint32_t key, uint32_t cell, Fixed x)
{
    return (Body){.key = key,
                  .position =
                      vec2(fixed_to_double(x), mural_cell_box(game, cell).y + MURAL_PADDLE_TOP)};
}

static Body player_body(const Mural *game, const MuralPaddle *paddle)
{
    uint32_t place = (uint32_t)paddle->cell << 8 | game->block.rows;
    return paddle_body(game, cue_key(MURAL_PADDLE_BODY, paddle->player, place), paddle->cell,
                       paddle->x);
}

static Body ghost_body(const Mural *game, uint32_t cell)
{
    return paddle_body(game, cue_key(MURAL_GHOST_BODY, cell, game->block.rows), cell,
                       game->cells[cell].ghost);
}

/* A new key at each seam lets a ball come round the wall's edge without gliding across it. */
static Body ball_body(const Mural *game, const MuralBall *ball, uint32_t crossed, Vec2 position)
{
    return (Body){.key = cue_key(MURAL_BALL_BODY, ball->id, crossed & UINT8_MAX),
                  .position = position,
                  .trail = MURAL_BALL_RADIUS * (ball->fire > 0 ? 2.8
                                                : ball->spent  ? 0.8
                                                               : 1.6),
                  .colour = mural_ball_colour(game, ball),
                  .look = MURAL_LOOK_BALL | (ball->fire > 0 ? MURAL_LOOK_FIRE : 0)};
}

/* Where a seam's two sides are apart, as at the wall's edge, the ball is drawn at both. */
static void add_crossing(const Mural *game, const MuralCrossing *crossing, BodyList *list)
{
    const MuralBall *ball = &crossing->ball;
    uint32_t left = crossing->until - game->clock;
    left = left < MURAL_SEAM_TICKS ? left : MURAL_SEAM_TICKS;
    Vec2 from = vec2(fixed_to_double(crossing->from_x), fixed_to_double(crossing->from_y));
    Vec2 to = mural_ball_centre(ball), shift = mural_wrap_shift(game, ball->x, ball->y);
    if (ball->spent && to.y < from.y) {
        to.y += MURAL_CELL_HEIGHT;
        shift = vec2(0, -MURAL_CELL_HEIGHT);
    }
    Vec2 at = vec2_lerp(to, from, (double)left / MURAL_SEAM_TICKS);
    bool arrives = mural_crossing_table(game, crossing) == game->table;
    if (arrives) {
        Body body = ball_body(game, ball, ball->crossed, vec2_add(at, shift));
        body.angle = trig_angle(vec2(ball->dx, ball->dy));
        body.look |= left << MURAL_LOOK_TICKS_SHIFT;
        body.exactness = 1;
        bodies_add(list, body);
    }
    if (!arrives || shift.x != 0 || shift.y != 0) {
        Body body = ball_body(game, ball, ball->crossed - 1U, at);
        body.look |= MURAL_LOOK_LEAVING | left << MURAL_LOOK_TICKS_SHIFT;
        bodies_add(list, body);
    }
}

/* Only a ball that is coming down to another player's paddle is in doubt. */
static double ball_doubt(const Mural *game, const MuralBall *ball, uint32_t cell)
{
    double height = mural_cell_box(game, cell).y + MURAL_PADDLE_TOP - fixed_to_double(ball->y);
    return ball->dy > 0 ? doubt_within(scalar_max(height, 0) / fixed_to_double(ball->dy)) : 0;
}

void mural_bodies(const void *state, int me, BodyList *list)
{
    const Mural *game = state;
    const MuralPaddle *own = mural_paddle_of(game, me);
    for (const MuralPaddle *paddle = game->paddles; paddle < game->paddles + game->paddle_count;
         paddle++) {
        Body body = player_body(game, paddle);
        body.exactness = paddle == own;
        body.doubt = paddle != own;
        bodies_add(list, body);
    }
    uint32_t manned = mural_manned_cells(game);
    for (uint32_t cell = 0; cell < game->cell_count; cell++) {
        if ((manned >> cell & 1) == 0)
            bodies_add(list, ghost_body(game, cell));
    }
    if (mural_presence(game) == 0)
        return;
    for (const MuralBall *ball = game->balls; ball < game->balls + game->ball_count; ball++) {
        uint32_t cell = mural_cell_at(game, ball->x, ball->y);
        Body body = ball_body(game, ball, ball->crossed, mural_ball_centre(ball));
        body.angle = trig_angle(vec2(ball->dx, ball->dy));
        if (own != NULL && own->cell == cell)
            body.exactness = 1;
        else if ((manned >> cell & 1) != 0)
            body.doubt = ball_doubt(game, ball, cell);
        bodies_add(list, body);
    }
    for (uint32_t i = 0; i < game->crossing_count; i++)
        add_crossing(game, &game->crossings[i], list);
}

Vec2 mural_shown_paddle(const View *view, const MuralPaddle *paddle)
{
    Body exact = player_body(view->state, paddle);
    return view_body(view, exact.key, exact).position;
}

Vec2 mural_shown_ghost(const View *view, uint32_t cell)
{
    Body exact = ghost_body(view->state, cell);
    return view_body(view, exact.key, exact).position;
}
