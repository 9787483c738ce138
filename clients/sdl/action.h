/* Something that the user did, on whatever device. */
#pragma once

#include "clients/core/client.h"

typedef enum ActionKind {
    ACTION_KEY, /* steers in a game, and moves the focus in a menu */
    ACTION_POINTER,
    ACTION_RELEASE, /* of everything, for the window will not hear of it */
    ACTION_SCROLL,
    ACTION_ACCEPT,
    ACTION_BACK,
    ACTION_NEXT,
    ACTION_PREVIOUS,
    ACTION_TYPE,
    ACTION_ERASE,
    ACTION_PASTE,
    ACTION_INVITE,
    ACTION_HELP,
    ACTION_CHEER, /* of the kind `source` */
    ACTION_MUTE,
    ACTION_FULL_SCREEN,
    ACTION_QUIT,
} ActionKind;

/* The named buttons of the game that is being steered. All zeroes is none. */
typedef struct ButtonPad {
    const World *world;
    Box boxes[MAX_BUTTONS]; /* where a finger presses each; empty while they are not shown */
} ButtonPad;

typedef struct Action {
    ActionKind kind;
    bool
        is_character; /* its key also types, so it means nothing while a field is being filled in */

    Key key;
    int source;
    bool down, repeats;

    Vec2 pixel; /* logical. For ACTION_SCROLL, how far */
    PointerState pointer;
    bool is_finger;

    const char *text;
} Action;
