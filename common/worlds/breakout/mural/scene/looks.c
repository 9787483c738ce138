#include "common/worlds/breakout/mural/scene/looks.h"

#include "common/trig.h"

enum {
    FADE_TICKS = 30,
};

enum {
    STOPS = 6,
};

static const Colour RAINBOW[STOPS] = {0xff5d8fffU, 0xff9f45ffU, 0xffe066ffU,
                                      0x4fdc8cffU, 0x3cc8f0ffU, 0x8a7dffffU};
/* With no yellow, which turns to mud in the shade. */
static const Colour NEON[STOPS] = {0xff4fa3ffU, 0xc44dffffU, 0x6a5cffffU,
                                   0x2f9bffffU, 0x22e0d0ffU, 0x7d6bffffU};

static Colour gradient(const Colour stops[STOPS], double turns)
{
    double place = (turns - scalar_floor(turns)) * STOPS;
    int stop = (int)scalar_clamp(place, 0, STOPS - 1);
    return colour_mix(stops[stop], stops[(stop + 1) % STOPS], place - stop);
}

static Vec2 wall_size(const Mural *game)
{
    return vec2(game->wall_columns * MURAL_CELL_WIDTH, game->wall_rows * MURAL_CELL_HEIGHT);
}

/* From the wall's middle, which is 1 from its corners. */
static Vec2 from_middle(const Mural *game, Vec2 on_wall)
{
    Vec2 middle = vec2_scale(wall_size(game), 0.5);
    return vec2_scale(vec2_sub(on_wall, middle), 1 / vec2_length(middle));
}

/* A flower of rings, whose petals differ from game to game. */
Colour mural_pattern(const Mural *game, Vec2 on_wall)
{
    Vec2 at = from_middle(game, on_wall);
    double radius = vec2_length(at);
    double petal = trig_direction((5 + game->base.seed % 4) * trig_angle(at)).x;
    double ring = radius * (1.9 + 0.3 * petal);
    return colour_mix(gradient(NEON, ring), COLOUR_WHITE, scalar_max(0.8 - 6 * radius, 0));
}

Colour mural_brick_colour(const Mural *game, Vec2 on_wall, uint32_t row, int team)
{
    Vec2 size = wall_size(game);
    Colour colour =
        team != NO_TEAM ? colour_of_team(team)
        : game->base.contest.team_count > 0
            ? MURAL_GHOST
            : gradient(RAINBOW, 0.55 + 0.7 * on_wall.x / size.x + 0.3 * on_wall.y / size.y);
    return colour_mix(colour, MURAL_COVER, 0.42 - 0.08 * row);
}

Colour mural_ball_colour(const Mural *game, const MuralBall *ball)
{
    if (ball->fire > 0)
        return MURAL_FIRE;
    if (ball->owner.player == MURAL_NOBODY)
        return 0xc9d0eaffU;
    return game->base.contest.team_count > 0 ? colour_of_team(ball->owner.team)
                                             : colour_of_player(ball->owner.player);
}

Box mural_own_box(const Mural *game)
{
    if (mural_is_map(game))
        return (Box){0, 0, wall_size(game).x, wall_size(game).y};
    return (Box){0, 0, game->block.columns * MURAL_CELL_WIDTH,
                 game->block.rows * MURAL_CELL_HEIGHT};
}

/* A wave runs out from the middle in the first half of the time. */
double mural_fall_age(const Mural *game, Vec2 on_wall)
{
    if (game->falls_at == 0)
        return -1;
    return (double)game->clock - game->falls_at -
           vec2_length(from_middle(game, on_wall)) * MURAL_FALL_TICKS / 2;
}

double mural_presence(const Mural *game)
{
    if (game->stops_at == 0)
        return 1;
    return scalar_clamp(1 - ((double)game->clock - game->stops_at) / FADE_TICKS, 0, 1);
}

/* The room for a thumb lies below the window. */
bool mural_is_in_view(const View *view, Box box)
{
    Box window = view->window;
    return window.width == 0 || (box.x < window.x + window.width && box.x + box.width > window.x &&
                                 box.y < window.y + window.height + MURAL_CELL_HEIGHT / 2.0 &&
                                 box.y + box.height > window.y);
}
