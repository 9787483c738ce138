/* Sums up keys, buttons and the pointer as the Controls of one tick. */
#pragma once

#include "clients/core/client.h"

enum {
    KEY_COUNT = KEY_PAUSE + 1,
};

typedef struct Devices {
    uint32_t held[KEY_COUNT];  /* a bit for each source */
    uint32_t order[KEY_COUNT]; /* of their last presses */
    bool tapped[KEY_COUNT];    /* pressed since the last tick */
    uint32_t presses;
    bool paused;

    PointerState pointer;
    Vec2 pixel;
    bool pointer_tapped;
    bool pointer_leads; /* it was used after the keys */
} Devices;

void devices_key(Devices *devices, Key key, int source, bool down);
void devices_pointer(Devices *devices, Vec2 pixel, PointerState state);
/* A pause is not held, so it stays. */
void devices_release(Devices *devices);
/* Uses up the taps. `canvas` is where the world is shown. */
Controls devices_take(Devices *devices, const Canvas *canvas);
