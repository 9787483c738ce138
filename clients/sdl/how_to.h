/* How a game is played: its aim, the legend that its scene draws, and its controls. */
#pragma once

#include "clients/sdl/app_context.h"

typedef struct HowTo {
    const Scene *scene;
    Client *client; /* if it shows that world, the legend is of its game. Its shapes are replaced */
} HowTo;

/* What it needs of a box, up to the whole height. */
double how_to_height(AppContext *app, HowTo how_to, Box box);
void paint_how_to(AppContext *app, HowTo how_to, Box box);

/* The scene's hint for the device in use. */
const char *how_to_hint(const AppContext *app, const Scene *scene);
