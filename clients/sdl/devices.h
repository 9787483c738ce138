/* Turns SDL's events from keyboards, mice, touch screens and gamepads into actions. */
#pragma once

#include "clients/sdl/action.h"
#include "clients/sdl/window.h"

enum {
    MAX_ACTIONS = 2, /* of one event */
    MAX_FINGERS = 10,
};

typedef struct Finger {
    SDL_FingerID id;
    Vec2 pixel;
    int button; /* the named one that it landed on, or -1 if it steers */
} Finger;

/* All zeroes has nothing held. */
typedef struct InputDevices {
    size_t finger_count;
    Finger fingers[MAX_FINGERS]; /* oldest first */
    int stick[2];                /* -1, 0 or 1, across and down */
    ButtonPad pad;               /* kept up to date by the caller */
} InputDevices;

/* Returns how many actions it wrote. They may point into the event. */
int devices_translate(InputDevices *devices, const Window *window, const SDL_Event *event,
                      Action actions[MAX_ACTIONS]);
