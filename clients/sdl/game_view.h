/*
 * What the screens of a live game and of a replay share: the picture, a bar above it, the
 * scoreboard beside it, and the world's words over it.
 */
#pragma once

#include "clients/core/wording/captions.h"
#include "clients/sdl/app_context.h"

/* Each part is what is still free of it. */
typedef struct GameView {
    AppContext *app;
    const Frame *frame;
    Box bar, side, foot, picture;
} GameView;

/* Advances the client, plays its tones and draws its picture. `foot_height` is kept below that. */
GameView game_view_begin(AppContext *app, Client *client, double foot_height, double now_ms);

/* Buttons fill the bar from the right. */
bool game_view_button(GameView *view, Button button);
/* These fill the rest of it from the left: two titles, and then the clock and the world's facts. */
void game_view_title(GameView *view, const char *title, const char *subtitle);
void game_view_describe(GameView *view);
/* Fills what is left of the side. */
void game_view_scores(GameView *view);
/* Binds the world's named buttons for whoever steers, and shows them on a touch screen. */
void game_view_offer_buttons(GameView *view);

/* Draws the headline, and a result's rows if there is one. Returns a row for so many buttons. */
Box game_view_announce(GameView *view, const Captions *captions, int buttons);

/* A short sentence on gold, at the top of `area`. */
void paint_notice(Painter *painter, Box area, const char *sentence);
