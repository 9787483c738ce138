/*
 * The hand that shows how a game is steered. It acts out the inputs of the bot in the viewer's
 * seat, so a world needs to add nothing for it.
 */
#pragma once

#include "clients/core/types/controls.h"
#include "clients/core/types/frame.h"

typedef struct Lesson {
    Input input;      /* the last that steered */
    int button;       /* the named button that was pressed last */
    int button_ticks; /* for which that press still shows */
    int tap_ticks;    /* the same, for `launch` */
    bool placed;
    Vec2 fingertip; /* in pixels */
} Lesson;

/* Takes the bot's input of one tick. */
void lesson_follow(Lesson *lesson, Input input);

/* The viewport for the game's picture, which leaves room for the hand. */
Viewport lesson_viewport(const Scene *scene, Viewport viewport);

/* Adds the hand to a frame that was drawn in lesson_viewport, `elapsed_ms` after the one before. */
void lesson_draw(Lesson *lesson, Viewport viewport, double elapsed_ms, Frame *frame);
