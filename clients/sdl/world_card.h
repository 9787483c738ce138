/* A world in the lobby: a picture of bots playing it, and the ways in. */
#pragma once

#include "clients/sdl/app_context.h"

typedef struct WorldCard {
    const Scene *scene;
    Client *preview;
    double time_ms; /* the preview's own, which stands still for reduced motion */
} WorldCard;

typedef enum CardChoice {
    CHOICE_NONE,
    CHOICE_PLAY,
    CHOICE_NEW_ROOM,
} CardChoice;

WorldCard world_card_create(const Scene *scene);
void world_card_destroy(WorldCard *card);

double world_card_height(const WorldCard *card, Painter *painter, double width);
CardChoice world_card_draw(WorldCard *card, AppContext *app, Box box, double elapsed_ms,
                           bool enabled);
