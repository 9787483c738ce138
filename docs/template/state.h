#pragma once

#include "common/sentence.h"
#include "common/world.h"

#define SIDE 100.0
#define RADIUS 3.0

typedef struct Dot {
    uint8_t player;
    Vec2 position;
} Dot;

typedef struct Game {
    WorldBase base;
    uint32_t stars; /* taken so far */
    Vec2 star;
    uint32_t dot_count;
    Dot dots[MAX_PLAYERS]; /* in the order of base.players */
} Game;

extern const World GAME_WORLD;
