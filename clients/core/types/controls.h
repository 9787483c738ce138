/* What a front end tells the core of its devices and its screen. See client.h. */
#pragma once

#include "common/draw/canvas.h"
#include "common/input.h"

typedef enum Key {
    KEY_LEFT,
    KEY_RIGHT,
    KEY_UP,
    KEY_DOWN,
    KEY_LAUNCH,
    KEY_PAUSE,  /* each press toggles */
    KEY_BUTTON, /* KEY_BUTTON + n is the world's `buttons[n]` */
    KEY_LAST_BUTTON = KEY_BUTTON + MAX_BUTTONS - 1,
} Key;

typedef enum PointerState {
    POINTER_GONE, /* a finger lifted */
    POINTER_HOVERING,
    POINTER_PRESSED,
} PointerState;

typedef struct Viewport {
    Box area;   /* the pixels in which to show the world */
    bool touch; /* a finger steers, so keep it from hiding what it steers */
    bool calm;  /* reduced motion: no sparks or trails */
    bool whole; /* a player is shown the whole board, however small that makes it */
} Viewport;
