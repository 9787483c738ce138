/* A party's cheers: the buttons that send them, and their rise over the picture. */
#pragma once

#include "clients/sdl/app_context.h"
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
} Cheers;

void cheer_send(Client *client, int kind);
void cheers_draw_buttons(AppContext *app, Client *client, Box row);
/* Adds those that the frame brings. They rise along the right edge of `area`. */
void cheers_draw(Cheers *cheers, AppContext *app, const Frame *frame, Box area, double now_ms);
