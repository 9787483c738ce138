#include "common/worlds/breakout/mural/bot.h"

#include "common/worlds/breakout/mural/forecast.h"
#include "common/worlds/breakout/mural/wall.h"

/* How early a ball is noticed, in ticks; how far the paddle moves in a tick; and how far off it may
 * be put. */
static const struct {
    double sight, speed, error;
} TALENTS[] = {
    [SKILL_EASY] = {35, 0.45, 9},
    [SKILL_NORMAL] = {45, 0.8, 6},
    [SKILL_HARD] = {70, 1.6, 4},
};

Input mural_bot(const void *state, int player, Skill skill)
{
    const Mural *game = state;
    const MuralPaddle *paddle = mural_paddle_of(game, player);
    Input input = {0};
    if (paddle == NULL)
        return input;
    double x = fixed_to_double(paddle->x), speed = TALENTS[skill].speed;
    double goal = mural_cell_box(game, paddle->cell).x + MURAL_CELL_WIDTH / 2.0;
    MuralArrival next;
    if (mural_forecast(game, paddle->cell, &next, 1) > 0 && next.ticks < TALENTS[skill].sight) {
        Random random = mural_lot(game, paddle->cell, next.ball);
        double lot = random_next(&random);
        goal = next.x + (lot - random_next(&random)) * TALENTS[skill].error;
    } else {
        speed /= 4;
    }
    input_aim(&input, scalar_clamp(goal, x - speed, x + speed));
    return input;
}
