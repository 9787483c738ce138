#include "common/worlds/breakout/mural/seams.h"

#include "common/random.h"
#include "common/worlds/breakout/mural/pace.h"
#include "common/worlds/breakout/mural/wall.h"

/* A ball comes out of a side seam between these heights, so that there is time to reach it. */
#define HIGHEST_EXIT (MURAL_BRICKS_BOTTOM + MURAL_BALL_RADIUS + 0.5)
#define LOWEST_EXIT (MURAL_PADDLE_TOP - 13.0)
#define FALL_SPEED 0.3

enum {
    FIRST_SERVE_STREAM = 8192,
    BALLS_PER_CELL = 4, /* for their ids */
};

static int floor_divide(Fixed place, int cell_size)
{
    return (int)scalar_floor(fixed_to_double(place) / cell_size);
}

uint32_t mural_crossing_table(const Mural *game, const MuralCrossing *crossing)
{
    return mural_table_at(game, floor_divide(crossing->ball.x, MURAL_CELL_WIDTH),
                          floor_divide(crossing->ball.y, MURAL_CELL_HEIGHT));
}

static double wrap(int place, int count, int cell_size)
{
    return place < 0 ? count * cell_size : place >= count ? -count * cell_size : 0;
}

Vec2 mural_wrap_shift(const Mural *game, Fixed x, Fixed y)
{
    int column = game->block.column + floor_divide(x, MURAL_CELL_WIDTH);
    int row = game->block.row + floor_divide(y, MURAL_CELL_HEIGHT);
    return vec2(wrap(column, game->wall_columns, MURAL_CELL_WIDTH),
                wrap(row, game->wall_rows, MURAL_CELL_HEIGHT));
}

void mural_shift_crossing(MuralCrossing *crossing, Vec2 by)
{
    Fixed x = fixed_from_double(by.x), y = fixed_from_double(by.y);
    crossing->from_x += x;
    crossing->ball.x += x;
    crossing->from_y += y;
    crossing->ball.y += y;
}

static void add_crossing(Mural *game, Vec2 from, MuralBall ball)
{
    game->crossings[game->crossing_count++] =
        (MuralCrossing){ball.id, fixed_from_double(from.x), fixed_from_double(from.y),
                        game->clock + MURAL_SEAM_TICKS, ball};
}

static void let_fall(MuralBall *ball)
{
    *ball = (MuralBall){.id = ball->id,
                        .x = ball->x,
                        .dx = ball->dx / 3,
                        .dy = fixed_from_double(FALL_SPEED),
                        .owner.player = MURAL_NOBODY,
                        .spent = true,
                        .crossed = ball->crossed};
}

void mural_enter_seam(Mural *game, MuralBall ball, int across, int down)
{
    Box cell = mural_cell_box(game, mural_cell_at(game, ball.x, ball.y));
    Vec2 from = mural_ball_centre(&ball), to = from;
    if (across != 0) {
        to.x = cell.x + (across > 0 ? cell.width : 0) + across * MURAL_BALL_RADIUS;
        to.y = cell.y + scalar_clamp(from.y - cell.y, HIGHEST_EXIT, LOWEST_EXIT);
    } else if (down < 0) {
        to.y = cell.y - MURAL_BALL_RADIUS;
    } else {
        to.y = cell.y + down * cell.height + MURAL_BALL_RADIUS;
        let_fall(&ball);
    }
    ball.hops -= ball.hops > 0;
    ball.crossed++;
    ball.x = fixed_from_double(to.x);
    ball.y = fixed_from_double(to.y);
    add_crossing(game, from, ball);
}

void mural_serve(Mural *game)
{
    uint8_t due[MURAL_MAX_CELLS];
    mural_balls_due(game, due);
    for (uint32_t cell = 0; cell < game->cell_count; cell++) {
        uint8_t *served = &game->cells[cell].served;
        if (*served >= due[cell] || !mural_has_room_for_a_ball(game))
            continue;
        MuralBall ball = {.id = BALLS_PER_CELL * mural_cell_on_wall(game, cell) + ++*served};
        Random random = {game->base.seed, FIRST_SERVE_STREAM + ball.id, 0};
        Box box = mural_cell_box(game, cell);
        ball.x = fixed_from_double(box.x + box.width * random_between(&random, 0.2, 0.8));
        ball.dx = fixed_from_double(random_between(&random, -0.3, 0.3));
        let_fall(&ball);
        ball.y = fixed_from_double(box.y + MURAL_BALL_RADIUS);
        add_crossing(game, mural_ball_centre(&ball), ball);
    }
}

void mural_leave_seams(Mural *game)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < game->crossing_count; i++) {
        MuralCrossing crossing = game->crossings[i];
        if (crossing.until > game->clock) {
            game->crossings[kept++] = crossing;
        } else if (mural_crossing_table(game, &crossing) == game->table) {
            mural_shift_crossing(&crossing,
                                 mural_wrap_shift(game, crossing.ball.x, crossing.ball.y));
            game->balls[game->ball_count++] = crossing.ball;
        }
    }
    game->crossing_count = kept;
}
