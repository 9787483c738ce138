/* The words and sounds with which both modes of Breakout tell the course of a game. */
#pragma once

#include "clients/core/scene.h"
#include "common/breakout/course.h"

/* Where a state stands. */
typedef struct Course {
    BreakoutPhase phase;
    uint32_t age; /* of the phase, in ticks */
    uint32_t level, levels;
    uint32_t board;
    int32_t lives;
} Course;

/* Only the countdown is told from `shown`, so that play begins as it runs out. `has_parked_ball`
 * is about the viewer. */
void course_status(const View *view, Course confirmed, Course shown, bool has_parked_ball,
                   Status *status);

/* The countdown's beeps, and a result's fireworks over `area`. */
void course_events(Course before, Course after, Box area, EventList *events);

/* The share of the full volume: the more players, the softer what each of the others does. */
double course_loudness(const void *state, bool mine);
