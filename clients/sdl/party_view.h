/* What a party shows its guests and spectators, from the waiting room to the podium. */
#pragma once

#include "clients/sdl/game_view.h"
#include "clients/sdl/visit.h"

/* All zeroes has not voted. */
typedef struct Vote {
    int round;
    uint32_t ballot; /* in which it was cast */
} Vote;

/* "Round 2 of 5 · heat 1 of 2", or what stands in its place. */
Sentence party_progress(const PartyNews *party);
/* When this guest plays, if that is not now. */
Sentence party_turn(const Visit *visit);

void party_draw_standings(const Visit *visit, GameView *view);
/* The card or the notice of the moment, over the picture. */
void party_draw_moment(Visit *visit, GameView *view, Vote *vote);
/* Moves the vote to the next choice on the left (-1) or the right (1). */
void party_step_vote(Visit *visit, Vote *vote, int step);
