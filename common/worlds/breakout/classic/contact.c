#include "common/worlds/breakout/classic/contact.h"

static const Vec2 UP = {0, -1};
static const Vec2 DOWN = {0, 1};
static const Vec2 LEFT = {-1, 0};
static const Vec2 RIGHT = {1, 0};

typedef struct Edges {
    double left, right, top, bottom;
} Edges;

static Edges square_around(Vec2 centre)
{
    const double radius = BREAKOUT_BALL_RADIUS;
    return (Edges){centre.x - radius, centre.x + radius, centre.y - radius, centre.y + radius};
}

/* Of the paddles under the ball, the one whose centre is nearest; -1 if there is none. */
static int paddle_under(const Breakout *game, Edges ball, double x)
{
    int nearest = -1;
    double least = 0;
    for (uint32_t i = 0; i < game->paddle_count; i++) {
        const BreakoutPaddle *paddle = &game->paddles[i];
        if (ball.right < paddle->x || ball.left > paddle->x + paddle->width)
            continue;
        double distance = scalar_abs(breakout_paddle_centre(paddle) - x);
        if (nearest < 0 || distance < least) {
            nearest = (int)i;
            least = distance;
        }
    }
    return nearest;
}

static bool touches(Edges ball, Edges brick)
{
    return ball.bottom >= brick.top && ball.top <= brick.bottom && ball.right >= brick.left &&
           ball.left <= brick.right;
}

static Vec2 brick_normal(Edges ball, Edges brick)
{
    bool beside = ball.top > brick.top - BREAKOUT_BALL_RADIUS &&
                  ball.bottom < brick.bottom + BREAKOUT_BALL_RADIUS;
    if (beside && ball.left < brick.left)
        return LEFT;
    if (beside && ball.right > brick.right)
        return RIGHT;
    return ball.top > brick.top ? DOWN : UP;
}

/* Looks only at the cells around the ball, with one to spare so that rounding cannot hide any. */
static BreakoutContact brick_contact(const BreakoutBricks *bricks, Edges ball)
{
    int first_row = (int)scalar_max((ball.top - bricks->top) / BREAKOUT_BRICK_HEIGHT - 1, 0);
    int first_column = (int)scalar_max(ball.left - 1, 0);

    for (int row = first_row; row < bricks->rows; row++) {
        double top = breakout_row_top(bricks, row);
        if (top > ball.bottom)
            break;
        for (int column = first_column; column < bricks->columns && column <= ball.right;
             column++) {
            uint32_t index = (uint32_t)(row * bricks->columns + column);
            Edges brick = {column, column + 1, top, top + BREAKOUT_BRICK_HEIGHT};
            if (bricks->hits[index] > 0 && touches(ball, brick))
                return (BreakoutContact){BREAKOUT_BRICK, index, brick_normal(ball, brick)};
        }
    }
    return (BreakoutContact){.surface = BREAKOUT_NOTHING};
}

BreakoutContact breakout_first_contact(const Breakout *game, Vec2 trial, Vec2 direction)
{
    Edges ball = square_around(trial);
    if (ball.bottom > game->height)
        return (BreakoutContact){.surface = BREAKOUT_FLOOR};
    if (direction.y > 0 && ball.bottom >= breakout_paddle_top(game)) {
        int paddle = paddle_under(game, ball, trial.x);
        if (paddle >= 0)
            return (BreakoutContact){BREAKOUT_PADDLE, (uint32_t)paddle, UP};
    }
    if (ball.top <= 0)
        return (BreakoutContact){.surface = BREAKOUT_WALL, .normal = DOWN};
    if (ball.left <= 0)
        return (BreakoutContact){.surface = BREAKOUT_WALL, .normal = RIGHT};
    if (ball.right >= game->width)
        return (BreakoutContact){.surface = BREAKOUT_WALL, .normal = LEFT};
    return brick_contact(&game->bricks, ball);
}
