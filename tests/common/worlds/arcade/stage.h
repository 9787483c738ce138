/* Sets up a small arcade game in which one thing can be watched. */
#pragma once

#include "common/worlds/breakout/arcade/arcade.h"
#include "tests/support/test.h"

/* In play, with every ball out of the way. One brick in the top left corner keeps the level from
 * ending. The game lasts until the next call. */
Arcade *stage_open(int players);

/* Puts the bricks of a level file's row into the grid, from that cell on. */
void stage_bricks(Arcade *game, int column, int row, const char *symbols);
uint32_t stage_cell(const Arcade *game, int column, int row);
int stage_hits(const Arcade *game, int column, int row);

/* Gives player 0 one more ball, in flight. */
ArcadeBall *stage_ball(Arcade *game, Vec2 centre, Vec2 direction);
/* Sends a ball straight up into a cell, and runs until it has had time to get there. Returns how it
 * then flies, and takes it off the board. */
Vec2 stage_hit(Arcade *game, int column, int row);

/* Lets a bonus fall from there. */
void stage_drop(Arcade *game, char symbol, Vec2 centre);
/* Has a player catch a bonus, which takes one tick. */
void stage_catch(Arcade *game, int player, char symbol);

/* Every tick must keep the invariants. No one counts as away, and no dead end is relieved. */
void stage_run(Arcade *game, int ticks);
/* The same, but the clocks of idleness and of dead ends run too. */
void stage_run_freely(Arcade *game, int ticks);
