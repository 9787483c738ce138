/* A panel with a headline, over the picture. Unlike a dialog it leaves the game its keys. */
#pragma once

#include "clients/sdl/how_to.h"
#include "clients/sdl/scoreboard.h"

typedef struct Card {
    const char *over; /* small, above the headline */
    const char *headline;
    const char *under;  /* may be NULL or empty */
    double foot_height; /* kept free at the bottom, for buttons */
} Card;

/* Each draws a card in the middle of `area`, and returns its foot. */
Box card_show_how_to(AppContext *app, Box area, Card card, HowTo how_to);
Box card_show_scores(AppContext *app, Box area, Card card, const Scoreboard *board);

/* For any other body: returns a box of about `size`, and leaves the foot in `foot`. */
Box card_begin(AppContext *app, Box area, Card card, Vec2 size, Box *foot);
