#include "common/worlds/breakout/mural/balls.h"

#include "common/worlds/breakout/mural/bricks.h"
#include "common/worlds/breakout/mural/paddles.h"
#include "common/worlds/breakout/mural/seams.h"
#include "common/worlds/breakout/mural/wall.h"

#define RADIUS ((Fixed)(MURAL_BALL_RADIUS * FIXED_ONE))

void mural_count_balls(const Mural *game, uint8_t counts[MURAL_MAX_CELLS])
{
    memory_clear(counts, MURAL_MAX_CELLS);
    for (const MuralBall *ball = game->balls; ball < game->balls + game->ball_count; ball++)
        counts[mural_cell_at(game, ball->x, ball->y)]++;
}

/* Keeps a ball's centre between two edges. Returns -1 or 1 if it has run into one, and else 0. */
static int confine(Fixed *place, Fixed speed, double start, double size)
{
    Fixed least = (Fixed)start * FIXED_ONE + RADIUS,
          most = (Fixed)(start + size) * FIXED_ONE - RADIUS;
    int edge = *place < least ? -1 : *place > most;
    *place = edge < 0 ? least : edge > 0 ? most : *place;
    return edge * speed > 0 ? edge : 0;
}

/* False if the ball has gone into a seam. */
static bool step_ball(Mural *game, MuralBall *ball, uint8_t counts[MURAL_MAX_CELLS])
{
    uint32_t cell = mural_cell_at(game, ball->x, ball->y);
    Box box = mural_cell_box(game, cell);
    Fixed line = ((Fixed)box.y + MURAL_PADDLE_TOP) * FIXED_ONE - RADIUS;
    bool was_above = ball->y < line;
    ball->x += ball->dx;
    ball->y += ball->dy;
    int across = confine(&ball->x, ball->dx, box.x, box.width);
    int down = confine(&ball->y, ball->dy, box.y, box.height);

    bool is_spare = counts[cell] > 1;
    bool may_hop = is_spare && !ball->spent && ball->hops > 0;
    if (down > 0 || (may_hop && (across != 0 || down < 0))) {
        mural_enter_seam(game, *ball, down != 0 ? 0 : across, is_spare ? down : 0);
        counts[cell]--;
        return false;
    }
    ball->dx = across != 0 ? -ball->dx : ball->dx;
    ball->dy = down != 0 ? -ball->dy : ball->dy;
    if (was_above && ball->y >= line)
        mural_meet_paddles(game, ball, cell);
    else
        mural_hit_bricks(game, ball, cell);
    return true;
}

void mural_step_balls(Mural *game)
{
    uint8_t counts[MURAL_MAX_CELLS];
    mural_count_balls(game, counts);
    for (uint32_t i = 0; i < game->ball_count;) {
        if (step_ball(game, &game->balls[i], counts))
            i++;
        else
            ARRAY_REMOVE(game->balls, game->ball_count, i);
    }
}
