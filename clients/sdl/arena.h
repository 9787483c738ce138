/*
 * What the screens of a live game and of a replay share: the picture, a bar above it, the
 * scoreboard beside it, and the world's words over it.
 */
#pragma once

#include "clients/sdl/desk.h"

/* Each part is what is still free of it. */
typedef struct Arena {
    Desk *desk;
    const Frame *frame;
    Box bar, side, foot, picture;
} Arena;

/* Advances the client, plays its tones and draws its picture. `foot_height` is kept below that. */
Arena arena_begin(Desk *desk, Client *client, double foot_height, double now_ms);

/* Buttons fill the bar from the right. */
bool arena_button(Arena *arena, Button button);
/* Draws the title and the world's facts in the rest of the bar, and the scoreboard. */
void arena_describe(Arena *arena, const char *title);

/* Draws the banner and the results, if there are any. Returns a row for so many buttons. */
Box arena_announce(Arena *arena, int buttons);

/* A short sentence on gold, at the top of `area`. */
void paint_notice(Painter *painter, Box area, const char *sentence);
