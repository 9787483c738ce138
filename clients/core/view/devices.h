/* Sums up keys, buttons and the pointer as the Controls of one tick. */
#pragma once

#include "clients/core/types/controls.h"
#include "common/draw/scene.h"

enum {
    KEY_COUNT = KEY_LAST_BUTTON + 1,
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

    /* Where the view follows the player, a pointer keeps the view that it set out from. Else a
     * finger that rests would point ever further. */
    bool anchored;
    Canvas anchor;
    Vec2 stick_base; /* where the finger landed, drawn along once it is out of reach */
} Devices;

void devices_key(Devices *devices, Key key, int source, bool down);
void devices_pointer(Devices *devices, Vec2 pixel, PointerState state);
/* A pause is not held, so it stays. */
void devices_release(Devices *devices);

typedef struct Surface {
    Canvas canvas; /* where the world is shown */
    bool moving;   /* that follows the player */
    bool stick;    /* a finger is a stick */
} Surface;

/* Uses up the taps. */
Controls devices_take(Devices *devices, const Surface *surface);
/* Shows the stick under a finger that is one. */
void devices_draw_stick(const Devices *devices, ShapeList *list);
