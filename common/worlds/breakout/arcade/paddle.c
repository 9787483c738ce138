#include "common/worlds/breakout/arcade/paddle.h"

enum {
    GHOST_LINGER_TICKS = TICKS_PER_SECOND / 2,
};

const ArcadePaddle *arcade_paddle_of(const Arcade *game, int player)
{
    const Player *seat = world_player(game, player);
    return seat != NULL ? &game->paddles[seat - game->base.players] : NULL;
}

bool arcade_paddle_is_solid(const Arcade *game, const ArcadePaddle *paddle)
{
    return !arcade_has(paddle, BONUS_GHOST) || game->clock - paddle->moved_at < GHOST_LINGER_TICKS;
}

ArcadePaddle *arcade_paddle_touching(Arcade *game, Vec2 centre, Vec2 half_size)
{
    double top = arcade_paddle_top(game);
    if (centre.y + half_size.y < top || centre.y - half_size.y > top + ARCADE_PADDLE_HEIGHT)
        return NULL;
    ArcadePaddle *nearest = NULL;
    double least = game->width;
    for (uint32_t i = 0; i < game->paddle_count; i++) {
        ArcadePaddle *paddle = &game->paddles[i];
        double distance = scalar_abs(centre.x - arcade_paddle_centre(paddle));
        if (distance <= paddle->width / 2 + half_size.x && distance < least &&
            arcade_paddle_is_solid(game, paddle)) {
            nearest = paddle;
            least = distance;
        }
    }
    return nearest;
}

static void place(const Arcade *game, ArcadePaddle *paddle, double centre)
{
    paddle->x = scalar_clamp(centre - paddle->width / 2, 0, game->width - paddle->width);
}

void arcade_resize_paddle(const Arcade *game, ArcadePaddle *paddle, double width)
{
    double centre = arcade_paddle_centre(paddle);
    paddle->width = scalar_min(width, game->width);
    place(game, paddle, centre);
}

/* The middle of one of `count` equal shares of the width, at a round position. */
static double middle_of_share(const Arcade *game, uint32_t share, uint32_t count)
{
    return fixed_to_double(fixed_from_double(game->width * (share + 0.5) / count));
}

void arcade_spread_paddles(Arcade *game)
{
    for (uint32_t i = 0; i < game->paddle_count; i++)
        place(game, &game->paddles[i], middle_of_share(game, i, game->paddle_count));
}

static double steered_centre(double centre, const Input *input)
{
    if (input->move != 0 || !input->aiming)
        return centre + input->move * ARCADE_KEY_REACH;
    return scalar_clamp(fixed_to_double(input->target), centre - ARCADE_POINTER_REACH,
                        centre + ARCADE_POINTER_REACH);
}

void arcade_move_paddles(Arcade *game)
{
    for (uint32_t i = 0; i < game->paddle_count; i++) {
        ArcadePaddle *paddle = &game->paddles[i];
        if (arcade_has(paddle, BONUS_FROZEN))
            continue;
        double before = paddle->x;
        const Input *input = &game->base.players[i].input;
        place(game, paddle, steered_centre(arcade_paddle_centre(paddle), input));
        if (paddle->x != before && arcade_has(paddle, BONUS_GHOST))
            paddle->moved_at = game->clock;
    }
}

void arcade_add_paddle(Arcade *game, int player)
{
    uint32_t index = (uint32_t)(world_player(game, player) - game->base.players);
    ARRAY_INSERT(game->paddles, game->paddle_count, index);
    ArcadePaddle *paddle = &game->paddles[index];
    *paddle = (ArcadePaddle){.player = (uint8_t)player,
                             .width = scalar_min(ARCADE_PADDLE_WIDTH, game->width)};
    place(game, paddle, middle_of_share(game, index, game->paddle_count));
}

void arcade_remove_paddle(Arcade *game, int player)
{
    uint32_t index = 0;
    while (game->paddles[index].player != player)
        index++;
    ARRAY_REMOVE(game->paddles, game->paddle_count, index);
}
