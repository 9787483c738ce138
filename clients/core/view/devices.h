/* Combines keys, buttons and the pointer into the Controls of one tick. */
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

    /* While the camera follows the player, a pointer is mapped through the view in which it began.
     * Otherwise a resting finger would point further and further away. */
    bool anchored;
    Canvas anchor;
    Vec2 stick_base; /* where the finger landed; it follows a finger that moves out of reach */
} Devices;

void devices_key(Devices *devices, Key key, int source, bool down);
void devices_pointer(Devices *devices, Vec2 pixel, PointerState state);
/* Releases every key and the pointer. A pause is a toggle, so it stays. */
void devices_release(Devices *devices);

typedef struct Surface {
    Canvas canvas; /* where the world is shown */
    bool moving;   /* the view follows the player */
    bool stick;    /* a finger acts as a joystick */
} Surface;

/* Returns the controls, and clears the taps. */
Controls devices_take(Devices *devices, const Surface *surface);
/* Draws the touch joystick, if a finger is using it. */
void devices_draw_stick(const Devices *devices, ShapeList *list);
