/* What a party shows its guests and spectators, from the waiting room to the podium. */
#pragma once

#include "clients/sdl/game_view.h"
#include "clients/sdl/visit.h"

void party_draw_standings(const Visit *visit, GameView *view);
/* The card or the notice of the party's stage, over the picture. */
void party_draw_stage(Visit *visit, GameView *view);
/* Moves the vote to the next choice on the left (-1) or the right (1). */
void party_step_vote(Visit *visit, int step);
