#include "common/worlds/breakout/classic/paddle.h"

const BreakoutPaddle *breakout_paddle_of(const Breakout *game, int player)
{
    for (uint32_t i = 0; i < game->paddle_count; i++) {
        if (game->paddles[i].player == player)
            return &game->paddles[i];
    }
    return NULL;
}

static void set_left_edge(const Breakout *game, BreakoutPaddle *paddle, double x)
{
    paddle->x = scalar_clamp(x, 0, game->width - paddle->width);
}

void breakout_place_paddle(const Breakout *game, BreakoutPaddle *paddle, double x)
{
    set_left_edge(game, paddle, x - paddle->width / 2);
}

void breakout_spread_paddles(Breakout *game)
{
    for (uint32_t i = 0; i < game->paddle_count; i++)
        breakout_place_paddle(game, &game->paddles[i],
                              game->width * (i + 0.5) / game->paddle_count);
}

/* A key wins over a target, so that the two together are no faster than one. */
static double steered_left_edge(const BreakoutPaddle *paddle, const Input *input, double reach)
{
    if (input->move != 0 || !input->aiming)
        return paddle->x + input->move * reach;
    double wanted = fixed_to_double(input->target) - paddle->width / 2;
    return scalar_clamp(wanted, paddle->x - reach, paddle->x + reach);
}

void breakout_move_paddles(Breakout *game)
{
    double reach = breakout_tick_distance(game);
    for (uint32_t i = 0; i < game->paddle_count; i++) {
        BreakoutPaddle *paddle = &game->paddles[i];
        set_left_edge(game, paddle, steered_left_edge(paddle, &game->base.players[i].input, reach));
    }
}

/* The nearest paddle's centre to the right of `x`, or else the wall. */
static double next_to_the_right(const Breakout *game, double x)
{
    double next = game->width;
    for (uint32_t i = 0; i < game->paddle_count; i++) {
        double centre = breakout_paddle_centre(&game->paddles[i]);
        if (centre > x)
            next = scalar_min(next, centre);
    }
    return next;
}

static double middle_of_widest_gap(const Breakout *game)
{
    double start = 0;
    double size = next_to_the_right(game, 0);
    for (uint32_t i = 0; i < game->paddle_count; i++) {
        double from = breakout_paddle_centre(&game->paddles[i]);
        double gap = next_to_the_right(game, from) - from;
        if (gap >= size) {
            start = from;
            size = gap;
        }
    }
    return start + size / 2;
}

void breakout_add_paddle(Breakout *game, int player, double width)
{
    BreakoutPaddle paddle = {.player = (uint8_t)player, .width = scalar_min(width, game->width)};
    breakout_place_paddle(game, &paddle, middle_of_widest_gap(game));

    uint32_t place = 0;
    while (place < game->paddle_count && game->paddles[place].player < player)
        place++;
    ARRAY_INSERT(game->paddles, game->paddle_count, place);
    game->paddles[place] = paddle;
}

void breakout_remove_paddle(Breakout *game, int player)
{
    uint32_t place = (uint32_t)(breakout_paddle_of(game, player) - game->paddles);
    ARRAY_REMOVE(game->paddles, game->paddle_count, place);
}
