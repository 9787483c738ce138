/*
 * Finds where this build's rules disagree with the server's. It reads a copy of all that a player
 * is sent. Each snapshot holds the inputs that led to it, so stepping the one before with those
 * inputs must give it, bit for bit:
 *
 *     if (desync_received(check, message, is_text))
 *         ... check->found says where ...
 *
 * It passes over the ticks that no client could predict. Only `make dev` puts it in the page.
 */
#pragma once

#include "clients/core/net/json.h"
#include "common/draw/scene.h"
#include "proto/decoder.h"

typedef struct Desync {
    const World *world;
    uint32_t tick, seed; /* the state's */
    char field[128];     /* such as "dots[1].x", or "dots.length" */
    double predicted, actual;
} Desync;

/* Why the present game is not checked at all. */
typedef enum DesyncObstacle {
    OBSTACLE_NONE,
    OBSTACLE_NOT_PLAYING,
    OBSTACLE_PARCELS, /* it is one of several panels */
    OBSTACLE_CONTENT, /* without `demo_content`, nothing tells which steps need the content */
} DesyncObstacle;

/* Start it as all zeroes. It must not move. */
typedef struct DesyncCheck {
    uint32_t checked, differed; /* counts of ticks */
    Desync found;
    DesyncObstacle obstacle;

    bool plays;
    uint32_t heat;
    bool reseated;  /* a roster has come, so seats change somewhere in the next snapshots */
    bool corrected; /* the next snapshot follows from a rewind, and not from `before` */
    bool has_before;
    uint32_t calm_ticks; /* for how long the game has run, neither held nor over */
    AnyState before, actual, predicted, other;
    Decoder decoder;
    JsonDocument document;
} DesyncCheck;

/* True if a snapshot in the message differs from its prediction. `found` is then the first such. */
bool desync_received(DesyncCheck *check, Bytes message, bool is_text);
