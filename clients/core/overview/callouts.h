/* Points out the players whose beacons are lit, each with a large name. A name that is out of view
 * waits at the screen's edge, and stays until its place has been seen. */
#pragma once

#include "clients/core/overview/raster.h"
#include "common/draw/scene.h"

enum {
    MAX_CALLOUTS = 1024,
    MAX_CALLOUT_LABELS = 32, /* at one time. The others take their turns */
    CALLOUT_SEEN_MS = 2500,
    CALLOUT_LONGEST_MS = 10000,
};

typedef struct Callout {
    uint32_t key;
    const char *name; /* which must last */
    Colour colour;
    Box place; /* on the board */

    double age_ms, seen_ms;
    bool is_lit;   /* in this frame */
    uint32_t slot; /* where its label was, among those around its place */
} Callout;

/* All zeroes is empty. */
typedef struct CalloutSet {
    uint32_t count;
    Callout callouts[MAX_CALLOUTS]; /* oldest first */
} CalloutSet;

/* Call it in each frame for each beacon that is lit, with the first four members set. */
void callouts_light(CalloutSet *set, Callout callout);
/* `board` lists the labels, and maps the board to the raster, on which the places glow. */
void callouts_draw(CalloutSet *set, Canvas board, Raster raster, bool calm, double elapsed_ms);
