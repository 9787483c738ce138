#include "tests/common/worlds/arcade/stage.h"

#include "common/worlds/breakout/arcade/ball.h"
#include "common/worlds/breakout/arcade/bricks.h"
#include "tests/common/worlds/arcade/trial.h"

Arcade *stage_open(int players)
{
    static Arcade game;
    uint8_t buffer[ONE_LEVEL_SET_SIZE];
    world_start(&ARCADE_WORLD, &game, 1, arcade_set_of(&(Level){.bricks = {BRICK_RED}}, buffer));
    for (int player = 0; player < players; player++)
        world_join(&ARCADE_WORLD, &game, player);
    game.ball_count = 0;
    game.settled = true;
    arcade_enter(&game, BREAKOUT_PLAYING);
    return &game;
}

uint32_t stage_cell(const Arcade *game, int column, int row)
{
    return (uint32_t)(row * game->bricks.columns + column);
}

int stage_hits(const Arcade *game, int column, int row)
{
    return game->bricks.hits[stage_cell(game, column, row)];
}

void stage_bricks(Arcade *game, int column, int row, const char *symbols)
{
    for (uint32_t cell = stage_cell(game, column, row); *symbols != '\0'; cell++) {
        int kind = brick_kind_of_symbol((uint8_t)*symbols++);
        assert_true(kind >= 0);
        arcade_remove_brick(&game->bricks, cell);
        game->bricks.kinds[cell] = (uint8_t)kind;
        game->bricks.hits[cell] = BRICK_TYPES[kind].hits;
    }
}

ArcadeBall *stage_ball(Arcade *game, Vec2 centre, Vec2 direction)
{
    ArcadeBall *ball = arcade_add_ball(game, 0);
    ball->status = ARCADE_BALL_FLYING;
    ball->centre = centre;
    ball->direction = vec2_unit(direction);
    return ball;
}

Vec2 stage_hit(Arcade *game, int column, int row)
{
    double y = (row + 1) * ARCADE_BRICK_HEIGHT + ARCADE_BALL_RADIUS + 1.0 / 32;
    ArcadeBall *ball = stage_ball(game, vec2(column + 0.5, y), vec2(0, -1));
    stage_run(game, 1);
    Vec2 direction = ball->direction;
    game->ball_count = 0;
    return direction;
}

void stage_drop(Arcade *game, char symbol, Vec2 centre)
{
    int bonus = bonus_of_symbol((uint8_t)symbol);
    assert_true(bonus > BONUS_NONE);
    game->drops[game->drop_count] = (ArcadeDrop){
        game->drop_count, (uint8_t)bonus, fixed_from_double(centre.x), fixed_from_double(centre.y)};
    game->drop_count++;
}

void stage_catch(Arcade *game, int player, char symbol)
{
    double x = arcade_paddle_centre(&game->paddles[player]);
    stage_drop(game, symbol, vec2(x, arcade_paddle_top(game)));
    stage_run(game, 1);
    assert_int_equal(game->paddles[player].caught_at, game->clock);
}

void stage_run_freely(Arcade *game, int ticks)
{
    for (int tick = 0; tick < ticks; tick++) {
        world_step(&ARCADE_WORLD, game, (Bytes){0});
        const char *fault = tick == ticks - 1 ? world_check(&ARCADE_WORLD, game) : NULL;
        if (fault == NULL)
            fault = arcade_misplaced_ball(game);
        if (fault != NULL)
            fail_msg("at tick %u: %s", game->clock, fault);
    }
}

void stage_run(Arcade *game, int ticks)
{
    for (; ticks > 0; ticks -= TICKS_PER_SECOND) {
        for (uint32_t i = 0; i < game->base.player_count; i++)
            game->base.players[i].idle = 0;
        game->stalled = 0;
        stage_run_freely(game, ticks < TICKS_PER_SECOND ? ticks : TICKS_PER_SECOND);
    }
}
