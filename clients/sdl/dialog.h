/* A panel in the middle of the window, which must be answered first. */
#pragma once

#include "clients/sdl/ui.h"

enum {
    BUTTON_HEIGHT = 42,
    GAP = 10,
};

typedef struct Dialog {
    const char *title;
    const char *text; /* or NULL */
    double body_height;
} Dialog;

/* Returns the box below the words, for the caller to fill. */
Box dialog_begin(Ui *ui, Vec2 window_size, Dialog dialog);

typedef enum Answer {
    ANSWER_NONE,
    ANSWER_WAY_ON,
    ANSWER_LOBBY,
} Answer;

/* Tells of a problem. `way_on` labels a button beside the one for the lobby; it may be NULL. */
Answer dialog_problem(Ui *ui, Vec2 window_size, const char *title, const char *sentence,
                      const char *way_on);
