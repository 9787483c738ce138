/* The circles of Catch: they appear, sink, and fly off the lines that they meet. */
#pragma once

#include "common/worlds/circles/catch/lines.h"

/* How far a circle moves in the step that ends at `tick`. */
Vec2 catch_circle_velocity(const CatchCircle *circle, uint32_t tick);

/* How far it has come from nothing to its full size, from 0 to 1. */
double catch_circle_growth(const CatchCircle *circle, uint32_t tick);

bool catch_in_crease(const Catch *game, GridPoint point);

void catch_move_circles(Catch *game, const CatchSwing swings[MAX_SEATS]);

/* Adds one circle, if the players are short of them. */
void catch_supply_circle(Catch *game);
