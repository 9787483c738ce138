/* Mural's colours, and what its scene's files share. */
#pragma once

#include "common/draw/scene.h"
#include "common/worlds/breakout/mural/wall.h"

#define MURAL_BACKGROUND 0x0b0e1cffU
#define MURAL_COVER 0x151a30ffU
#define MURAL_GHOST 0x6b7394ffU
#define MURAL_GOLD 0xffd34dffU
#define MURAL_FIRE 0xff7a2effU

/* A brick hides a tile of the picture, which is as wide as it is, and this high. */
#define MURAL_TILE_HEIGHT ((double)MURAL_CELL_HEIGHT / MURAL_BRICK_ROWS)
#define MURAL_BOMB 0xf0384affU

/* For cue_key. */
enum {
    MURAL_PADDLE_BODY = 1,
    MURAL_GHOST_BODY,
    MURAL_BALL_BODY,
    MURAL_BRICK_EVENT,
    MURAL_SAVE_EVENT,
    MURAL_MISS_EVENT,
    MURAL_ARRIVAL_EVENT,
    MURAL_FLASH_EVENT,
    MURAL_METER_EVENT,
    MURAL_FINALE_EVENT,
};

/* What stands in for the picture, at a point of the wall. */
Colour mural_pattern(const Mural *game, Vec2 on_wall);
/* Of a plain brick in that row of a cell, which belongs to `team` or to NO_TEAM. */
Colour mural_brick_colour(const Mural *game, Vec2 on_wall, uint32_t row, int team);
Colour mural_ball_colour(const Mural *game, const MuralBall *ball);

/* The state's own cells, or for a map the whole wall. */
Box mural_own_box(const Mural *game);
/* For how many ticks the brick at that point has been falling in the finale. Below 0 until then. */
double mural_fall_age(const Mural *game, Vec2 on_wall);
/* From 1 in play to 0 soon after it, for the things that must make way for the picture. */
double mural_presence(const Mural *game);
bool mural_is_in_view(const View *view, Box box);
