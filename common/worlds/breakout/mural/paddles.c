#include "common/worlds/breakout/mural/paddles.h"

#include "common/trig.h"
#include "common/worlds/breakout/mural/forecast.h"
#include "common/worlds/breakout/mural/pace.h"
#include "common/worlds/breakout/mural/wall.h"

#define GHOST_STEP 1.0 /* in a tick */

#define SAVE_REACH (MURAL_PADDLE_REACH + MURAL_BALL_RADIUS)
/* From straight up, in radians: at the paddle's middle and at its ends. */
#define LEAST_ANGLE 0.12
#define MOST_ANGLE 0.95

enum {
    FORM_MEMORY = 16, /* in balls */
    FLASH_REST_TICKS = 2 * TICKS_PER_SECOND,
};

static void put_in_cell(const Mural *game, MuralPaddle *paddle, uint32_t cell)
{
    paddle->cell = (uint8_t)cell;
    paddle->x = fixed_from_double(mural_cell_box(game, cell).x + MURAL_CELL_WIDTH / 2.0);
}

void mural_arrange_paddles(Mural *game)
{
    for (uint32_t i = 0; i < game->paddle_count; i++) {
        const Player *own = &game->base.players[i];
        uint32_t before = 0;
        for (const Player *other = game->base.players;
             other < game->base.players + game->paddle_count; other++)
            before += other->team != own->team ? other->team < own->team : other < own;
        put_in_cell(game, &game->paddles[i], before * game->cell_count / game->paddle_count);
    }
}

void mural_place_paddle(Mural *game, MuralPaddle *paddle)
{
    uint32_t loads[MURAL_MAX_CELLS] = {0}, best = 0;
    for (const MuralPaddle *other = game->paddles; other < game->paddles + game->paddle_count;
         other++)
        loads[other->cell] += other == paddle ? 0 : mural_is_manned(game, other) ? 2 : 1;
    for (uint32_t cell = 1; cell < game->cell_count; cell++)
        best = loads[cell] < loads[best] ? cell : best;
    put_in_cell(game, paddle, best);
}

uint32_t mural_manned_cells(const Mural *game)
{
    uint32_t cells = 0;
    for (const MuralPaddle *paddle = game->paddles; paddle < game->paddles + game->paddle_count;
         paddle++)
        cells |= (uint32_t)mural_is_manned(game, paddle) << paddle->cell;
    return cells;
}

static Fixed slide(const Mural *game, uint32_t cell, Fixed from, double goal, double step)
{
    double x = fixed_to_double(from), left = mural_cell_box(game, cell).x;
    x = scalar_clamp(goal, x - step, x + step);
    return fixed_from_double(
        scalar_clamp(x, left + MURAL_PADDLE_REACH, left + MURAL_CELL_WIDTH - MURAL_PADDLE_REACH));
}

void mural_move_paddles(Mural *game)
{
    for (MuralPaddle *paddle = game->paddles; paddle < game->paddles + game->paddle_count;
         paddle++) {
        Input input = mural_player_of(game, paddle)->input;
        double goal = input.aiming && input.move == 0
                          ? fixed_to_double(input.target)
                          : fixed_to_double(paddle->x) + input.move * MURAL_KEY_STEP;
        paddle->x = slide(game, paddle->cell, paddle->x, goal, MURAL_POINTER_STEP);
        bool has_rested =
            paddle->flash_until == 0 || game->base.tick >= paddle->flash_until + FLASH_REST_TICKS;
        if (input.launch && has_rested)
            paddle->flash_until = game->base.tick + MURAL_FLASH_TICKS;
    }
}

/* A ghost misses as often as the players here do. So empty cells neither help a crowd nor harm it,
 * and a wall with no players does not uncover itself. */
static double ghost_goal(const Mural *game, uint32_t cell, MuralArrival next)
{
    double middle = mural_cell_box(game, cell).x + MURAL_CELL_WIDTH / 2.0;
    Random random = mural_lot(game, cell, next.ball);
    if (random_below(&random, UINT8_MAX) >= game->form)
        return next.x + (next.x < middle ? 1.5 : -1.5) * SAVE_REACH;
    return next.x + random_between(&random, -0.8, 0.8) * SAVE_REACH;
}

void mural_move_ghosts(Mural *game)
{
    uint32_t manned = mural_manned_cells(game);
    for (uint32_t cell = 0; cell < game->cell_count; cell++) {
        MuralArrival next;
        if ((manned >> cell & 1) != 0 || mural_forecast(game, cell, &next, 1) == 0)
            continue;
        double goal = ghost_goal(game, cell, next);
        game->cells[cell].ghost = slide(game, cell, game->cells[cell].ghost, goal, GHOST_STEP);
    }
    if (manned == 0 && game->form > 0)
        game->form--;
}

static bool reaches(Fixed paddle_x, const MuralBall *ball)
{
    return scalar_abs(fixed_to_double(ball->x - paddle_x)) <= SAVE_REACH;
}

/* All who share a cell get the points for reaching a ball. Returns the one who came first, whose
 * ball it becomes. */
static const MuralPaddle *reward_savers(Mural *game, const MuralBall *ball, uint32_t cell)
{
    const MuralPaddle *first = NULL;
    for (MuralPaddle *paddle = game->paddles; paddle < game->paddles + game->paddle_count;
         paddle++) {
        if (paddle->cell != cell || !mural_is_manned(game, paddle) || !reaches(paddle->x, ball))
            continue;
        paddle->saves++;
        world_add_score(game, paddle->player, MURAL_SAVE_POINTS);
        if (first == NULL || (int8_t)(paddle->stint - first->stint) < 0)
            first = paddle;
    }
    return first;
}

static void send_up(Mural *game, MuralBall *ball, MuralCell *cell, Fixed paddle_x)
{
    double off = fixed_to_double(ball->x - paddle_x) / SAVE_REACH;
    double angle = scalar_lerp(LEAST_ANGLE, MOST_ANGLE, scalar_abs(off));
    Vec2 turn = vec2_scale(trig_direction(off < 0 ? -angle : angle), mural_ball_speed(game));
    ball->dx = fixed_from_double(turn.y);
    ball->dy = fixed_from_double(-turn.x);
    ball->spent = false;
    ball->hops = MURAL_MAX_HOPS;
    ball->fire = 0;
    cell->saves++;
    if (cell->streak + 1U < mural_saves_for_fire(game)) {
        cell->streak++;
        return;
    }
    cell->streak = 0;
    ball->fire = (uint8_t)mural_fire_bricks(game);
}

void mural_meet_paddles(Mural *game, MuralBall *ball, uint32_t index)
{
    MuralCell *cell = &game->cells[index];
    const MuralPaddle *saver = reward_savers(game, ball, index);
    bool is_manned = (mural_manned_cells(game) >> index & 1) != 0;
    if (is_manned)
        game->form =
            (uint8_t)((game->form * (FORM_MEMORY - 1) + (saver ? UINT8_MAX : 0) + FORM_MEMORY / 2) /
                      FORM_MEMORY);
    ball->owner = (MuralOwner){.player = MURAL_NOBODY};
    if (saver != NULL) {
        ball->owner = (MuralOwner){(int8_t)saver->player, game->table, saver->stint,
                                   mural_player_of(game, saver)->team};
        send_up(game, ball, cell, saver->x);
    } else if (!is_manned && game->form > 0 && reaches(cell->ghost, ball)) {
        send_up(game, ball, cell, cell->ghost);
    } else {
        ball->spent = true;
        cell->streak = 0;
    }
}
