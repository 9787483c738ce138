/* A party's cheers: the buttons that send them, and their rise over the picture. */
#pragma once

#include "clients/sdl/visit.h"
#include "common/random.h"

enum {
    MAX_RISING_CHEERS = 60,
};

typedef struct RisingCheer {
    int kind;
    double since_ms, across;
} RisingCheer;

/* All zeroes has none. */
typedef struct Cheers {
    uint32_t count;                        /* ever */
    RisingCheer rising[MAX_RISING_CHEERS]; /* a ring */
    Random random;
    int favourite; /* a finalist's seat plus 1, or 0 */
} Cheers;

/* Whether a final is on, in which this client has no seat. */
bool cheers_offer_finalists(const Frame *frame);
/* The finalist whom this client's cheers are for, or NULL. */
const Standing *cheers_favourite(const Cheers *cheers, const Frame *frame);
/* Picks the finalist in the next seat, or with a `step` of -1 in the one before. */
void cheers_step_favourite(Cheers *cheers, const Frame *frame, int step);

void cheer_send(const Cheers *cheers, const Visit *visit, int kind);
void cheers_draw_buttons(const Cheers *cheers, const Visit *visit, Box row);
/* Adds those that the frame brings. They rise along the right edge of `area`. */
void cheers_draw(Cheers *cheers, AppContext *app, const Frame *frame, Box area, double now_ms);
