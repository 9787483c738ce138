/* Circles' state. */
#pragma once

#include "common/world.h"

#define CIRCLE_RADIUS 5.0

enum {
    MAX_CIRCLES = 256,
    MAX_CIRCLES_LINES = 32,
    CIRCLES_NOBODY = -1,
};

typedef struct Circle {
    uint32_t id;
    int8_t owner;    /* who dropped it; nobody, for those that fall by themselves */
    uint8_t bounces; /* it wraps */
    Vec2 centre, velocity;
} Circle;

typedef struct CirclesLine {
    Vec2 centre;
    double length, angle, spin;
    int8_t holder; /* who is dragging it */
} CirclesLine;

/* What a press does is decided when it begins. */
typedef enum CirclesGrip {
    CIRCLES_OPEN,
    CIRCLES_POURING,
    CIRCLES_DRAGGING,
    CIRCLES_BLOCKED, /* it landed on a line that another hand holds */
} CirclesGrip;

typedef struct CirclesHand {
    uint8_t player;
    uint8_t grip;       /* a CirclesGrip */
    bool keyed;         /* the keys moved it last, so it shows without a pointer */
    uint32_t drop_tick; /* when it last dropped a circle */
    Vec2 position;
    Vec2 offset; /* from the hand to the centre of the line that it drags */
} CirclesHand;

typedef struct Circles {
    WorldBase base;
    double width, height;
    uint32_t next_id;
    uint32_t line_count, hand_count, circle_count;
    CirclesLine lines[MAX_CIRCLES_LINES];
    CirclesHand hands[MAX_PLAYERS]; /* one for each of base.players, in the same order */
    Circle circles[MAX_CIRCLES];    /* oldest first */
} Circles;
