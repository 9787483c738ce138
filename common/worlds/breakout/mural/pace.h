/* How a game gets wilder as it goes on, and how the wall helps a crowd that has fallen behind. */
#pragma once

#include "common/worlds/breakout/mural/state.h"

/* In each cell. */
uint32_t mural_tough_bricks(const Mural *game);
/* The crowd wins when so many of the wall's bricks are broken. */
uint32_t mural_goal(const Mural *game);
/* From 0 to 1, where the crowd has won. */
double mural_progress(const Mural *game);

/* The last fifth of the time, or of the bricks: more balls, and bricks count double. */
bool mural_in_frenzy(const Mural *game);
/* Of a ball that leaves a paddle now, in a tick. */
double mural_ball_speed(const Mural *game);
/* How many balls each cell should have added to the wall by now. */
void mural_balls_due(const Mural *game, uint8_t due[MURAL_MAX_CELLS]);
/* So many saves in a row make a fireball. */
uint32_t mural_saves_for_fire(const Mural *game);
/* How many bricks a fireball burns through. */
uint32_t mural_fire_bricks(const Mural *game);
