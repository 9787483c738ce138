/* Marks that help in a crowded contest: where the player is, who is on which team, who leads, and
 * who just scored. */
#pragma once

#include "common/draw/scene.h"

/* The one player who has more points than any other, or NO_PLAYER. */
int marks_leader(const void *state);

/* A team's shape, for those who cannot tell its colour: a circle, a square, a triangle or a
 * diamond, each about as large as a disc of `radius`. NO_TEAM draws nothing. */
void marks_draw_team(Canvas *canvas, int team, Vec2 centre, double radius, Colour colour);

/* `base` is the middle of its lower edge. */
void marks_draw_crown(Canvas *canvas, Vec2 base, double width);

/* Rings that close in on the viewer's own piece, while a countdown runs. */
void marks_draw_locator(const View *view, Canvas *canvas, Vec2 centre, double radius,
                        Colour colour);

typedef struct PointsMark {
    Vec2 position;
    int points; /* won or lost */
    uint32_t age_ticks;
    double size; /* the font size */
    Colour colour;
} PointsMark;

/* "+3" on a badge that rises, and is gone within a second. */
void marks_draw_points(const View *view, Canvas *canvas, PointsMark mark);
