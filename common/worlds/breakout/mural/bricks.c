#include "common/worlds/breakout/mural/bricks.h"

#include "common/collide.h"
#include "common/random.h"
#include "common/worlds/breakout/mural/pace.h"
#include "common/worlds/breakout/mural/wall.h"

enum {
    FIRST_CELL_STREAM = 4096,
    GOLD_BRICKS = 2,
    BOMBS = 1,
};

/* Every cell of a wall has as many of each kind. */
static void lay_cell(const Mural *game, uint32_t cell, uint8_t *bricks)
{
    uint32_t seed = game->base.seed;
    Random random = {seed, FIRST_CELL_STREAM + mural_cell_on_wall(game, cell), 0};
    uint32_t tough = mural_tough_bricks(game);
    for (uint32_t i = 0; i < MURAL_CELL_BRICKS; i++) {
        uint32_t other = random_below(&random, i + 1);
        bricks[i] = bricks[other];
        bricks[other] = i < BOMBS                         ? MURAL_BRICK_BOMB
                        : i < BOMBS + GOLD_BRICKS         ? MURAL_BRICK_GOLD
                        : i < BOMBS + GOLD_BRICKS + tough ? MURAL_BRICK_TOUGH
                                                          : MURAL_BRICK_PLAIN;
    }
}

void mural_lay_bricks(Mural *game, uint32_t broken)
{
    uint8_t *bricks = game->bricks + game->brick_count;
    lay_cell(game, game->brick_count / MURAL_CELL_BRICKS, bricks);
    memory_clear(bricks + MURAL_CELL_BRICKS - broken, broken);
    game->brick_count += MURAL_CELL_BRICKS;
    game->broken += broken;
}

Box mural_brick_box(uint32_t brick)
{
    uint32_t column = brick % MURAL_BRICK_COLUMNS, row = brick / MURAL_BRICK_COLUMNS;
    return (Box){column * MURAL_BRICK_WIDTH, MURAL_BRICKS_TOP + row * MURAL_BRICK_HEIGHT,
                 MURAL_BRICK_WIDTH, MURAL_BRICK_HEIGHT};
}

uint8_t mural_standing_bricks(const Mural *game, uint32_t cell, uint32_t row)
{
    uint32_t first = cell * MURAL_CELL_BRICKS + row * MURAL_BRICK_COLUMNS, bits = 0;
    for (uint32_t column = 0; column < MURAL_BRICK_COLUMNS; column++)
        bits |= (uint32_t)(game->bricks[first + column] != MURAL_BRICK_NONE) << column;
    return (uint8_t)bits;
}

void mural_give_points(Mural *game, MuralOwner owner, uint32_t points)
{
    if (owner.player == MURAL_NOBODY)
        return;
    if (owner.table != game->table) {
        if (game->credit_count < MURAL_MAX_BALLS)
            game->credits[game->credit_count++] = (MuralCredit){owner, points};
        return;
    }
    const MuralPaddle *paddle = mural_paddle_of(game, owner.player);
    if (paddle != NULL && paddle->stint == owner.stint)
        world_add_score(game, owner.player, points);
}

/* Returns what they were worth. A bomb takes the bricks around it along. */
static uint32_t break_brick(Mural *game, uint32_t cell, int column, int row)
{
    if (column < 0 || column >= MURAL_BRICK_COLUMNS || row < 0 || row >= MURAL_BRICK_ROWS)
        return 0;
    uint8_t *brick =
        &game->bricks[(int)cell * MURAL_CELL_BRICKS + row * MURAL_BRICK_COLUMNS + column];
    MuralBrick kind = *brick;
    if (kind == MURAL_BRICK_NONE)
        return 0;
    *brick = MURAL_BRICK_NONE;
    game->cells[cell].broken_at = game->clock;
    game->broken += game->table == 0 && game->broken < MURAL_CELL_BRICKS * mural_wall_cells(game);
    for (const MuralPaddle *paddle = game->paddles; paddle < game->paddles + game->paddle_count;
         paddle++) {
        if (paddle->cell == cell) {
            world_add_team_score(game, world_team(game, paddle->player), MURAL_TEAM_POINTS);
            break;
        }
    }
    uint32_t points = kind == MURAL_BRICK_GOLD ? MURAL_GOLD_POINTS : MURAL_BRICK_POINTS;
    for (int i = 0; i < 9 && kind == MURAL_BRICK_BOMB; i++)
        points += break_brick(game, cell, column + i % 3 - 1, row + i / 3 - 1);
    return points;
}

typedef struct Touch {
    int brick; /* or -1 */
    Contact contact;
} Touch;

/* Of the bricks that the ball overlaps and moves towards, the one that it is deepest in. */
static Touch deepest_touch(const uint8_t *bricks, Vec2 centre, Vec2 velocity)
{
    Touch deepest = {.brick = -1};
    int left = (int)scalar_max((centre.x - MURAL_BALL_RADIUS) / MURAL_BRICK_WIDTH, 0);
    int top =
        (int)scalar_max((centre.y - MURAL_BALL_RADIUS - MURAL_BRICKS_TOP) / MURAL_BRICK_HEIGHT, 0);
    for (int i = 0; i < 4; i++) {
        int column = left + i % 2, row = top + i / 2, brick = row * MURAL_BRICK_COLUMNS + column;
        if (column >= MURAL_BRICK_COLUMNS || row >= MURAL_BRICK_ROWS || !bricks[brick])
            continue;
        Contact contact =
            collide_disc_box((Disc){centre, MURAL_BALL_RADIUS}, mural_brick_box((uint32_t)brick));
        if (contact.depth > deepest.contact.depth && vec2_dot(contact.normal, velocity) < 0)
            deepest = (Touch){brick, contact};
    }
    return deepest;
}

/* Along one axis, so that a ball never comes to fly flat. */
static void bounce(MuralBall *ball, Vec2 normal)
{
    if (normal.x * ball->dx < normal.y * ball->dy)
        ball->dx = -ball->dx;
    else
        ball->dy = -ball->dy;
}

void mural_hit_bricks(Mural *game, MuralBall *ball, uint32_t cell)
{
    Box box = mural_cell_box(game, cell);
    Vec2 centre = vec2_sub(mural_ball_centre(ball), vec2(box.x, box.y));
    if (ball->spent || centre.y > MURAL_BRICKS_BOTTOM + MURAL_BALL_RADIUS)
        return;
    uint8_t *bricks = game->bricks + (size_t)cell * MURAL_CELL_BRICKS;
    Touch touch = deepest_touch(bricks, centre, vec2(ball->dx, ball->dy));
    if (touch.brick < 0)
        return;
    bool burns = ball->fire > 0;
    if (burns)
        ball->fire--;
    if (ball->fire == 0)
        bounce(ball, touch.contact.normal);
    uint32_t points = MURAL_BRICK_POINTS;
    if (bricks[touch.brick] == MURAL_BRICK_TOUGH && !burns)
        bricks[touch.brick] = MURAL_BRICK_PLAIN;
    else
        points = break_brick(game, cell, touch.brick % MURAL_BRICK_COLUMNS,
                             touch.brick / MURAL_BRICK_COLUMNS);
    mural_give_points(game, ball->owner, mural_in_frenzy(game) ? 2 * points : points);
}
