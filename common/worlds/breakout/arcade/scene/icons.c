#include "common/worlds/breakout/arcade/scene/icons.h"

#include "common/memory.h"

/* Strokes are measured from the icon's centre, in 64ths of its width. */
#define UNITS 64.0

typedef enum StrokeKind {
    STROKE_END,
    STROKE_LINE,
    STROKE_DISC,
    STROKE_RING,
    STROKE_TRIANGLE,
    STROKE_HOLE, /* a disc in the ground's colour */
    STROKE_CUT,  /* a line in the ground's colour */
} StrokeKind;

typedef struct Stroke {
    uint8_t kind; /* a StrokeKind */
    int8_t x, y, u, v, a, b;
} Stroke;

enum {
    MAX_STROKES = 6,
};

// clang-format off
#define LINE(x, y, to_x, to_y, width) {STROKE_LINE, x, y, to_x, to_y, width, 0}
#define CUT(x, y, to_x, to_y, width) {STROKE_CUT, x, y, to_x, to_y, width, 0}
#define DISC(x, y, radius) {STROKE_DISC, x, y, radius, radius, 0, 0}
#define HOLE(x, y, radius) {STROKE_HOLE, x, y, radius, radius, 0, 0}
#define RING(x, y, radius, width) {STROKE_RING, x, y, radius, radius, width, 0}
#define TRIANGLE(x1, y1, x2, y2, x3, y3) {STROKE_TRIANGLE, x1, y1, x2, y2, x3, y3}

static const Stroke ICONS[ICON_COUNT][MAX_STROKES] = {
    [ICON_STUD] = {DISC(0, 0, 4)},
    [ICON_CROSS] = {LINE(-5, 0, 5, 0, 4), LINE(0, -5, 0, 5, 4)},
    [ICON_SPROUT] = {LINE(0, 10, 0, 0, 3), LINE(-4, -1, -11, -6, 8), LINE(4, -1, 11, -6, 8)},
    [ICON_BUMPER] = {RING(0, 0, 9, 3), DISC(0, 0, 3), TRIANGLE(-16, -6, -16, 6, -24, 0),
                     TRIANGLE(16, -6, 16, 6, 24, 0)},
    [ICON_MASONRY] = {LINE(-31, 0, 31, 0, 2), LINE(0, -15, 0, 0, 2), LINE(-16, 0, -16, 15, 2),
                      LINE(16, 0, 16, 15, 2)},
    [ICON_BOLT] = {TRIANGLE(5, -13, -9, 3, 2, 3), TRIANGLE(-5, 13, 9, -3, -2, -3)},
    [ICON_BOMB] = {DISC(-3, 2, 10), LINE(2, -4, 9, -9, 4), LINE(14, -11, 17, -12, 2),
                    LINE(14, -6, 17, -4, 2), HOLE(-7, -1, 2)},
    [ICON_COINS] = {DISC(-14, -4, 7), DISC(14, -4, 7), DISC(0, 5, 7), CUT(-14, -7, -14, -1, 2),
                    CUT(14, -7, 14, -1, 2), CUT(0, 2, 0, 8, 2)},
    [ICON_GLUE] = {LINE(-17, 4, 17, 4, 6), DISC(0, -6, 6), LINE(-10, 6, -10, 11, 4),
                   LINE(2, 6, 2, 9, 4), LINE(11, 6, 11, 12, 4)},
    [ICON_GUN] = {LINE(-13, -6, 15, -6, 7), LINE(-9, -4, -13, 9, 8), LINE(-1, -2, -2, 3, 3)},
    [ICON_SNOWFLAKE] = {LINE(0, -12, 0, 12, 3), LINE(-10, -6, 10, 6, 3), LINE(-10, 6, 10, -6, 3),
                        RING(0, 0, 6, 2)},
    [ICON_GHOST] = {LINE(0, -2, 0, 2, 21), TRIANGLE(-11, 0, -11, 13, 4, 4),
                    TRIANGLE(11, 0, 11, 13, -4, 4), HOLE(-4, -3, 3), HOLE(4, -3, 3)},
    [ICON_CRACKED_BALL] = {DISC(0, 0, 12), CUT(2, -12, -3, -3, 3), CUT(-3, -3, 4, 3, 3),
                           CUT(4, 3, -1, 12, 3)},
    [ICON_ZIGZAG] = {LINE(-19, 7, -11, -8, 3), LINE(-11, -8, -4, 9, 3), LINE(-4, 9, 3, -5, 3),
                     LINE(3, -5, 10, 2, 3), DISC(15, -1, 6)},
    [ICON_FAST] = {TRIANGLE(-14, -10, -14, 10, 1, 0), TRIANGLE(2, -10, 2, 10, 17, 0)},
    [ICON_SLOW] = {TRIANGLE(14, -10, 14, 10, -1, 0), TRIANGLE(-2, -10, -2, 10, -17, 0)},
    [ICON_FLOOR] = {LINE(-19, 9, 19, 9, 5), LINE(-13, -9, -2, 4, 2), LINE(-2, 4, 5, -4, 2),
                    DISC(9, -7, 5)},
    [ICON_MOON] = {DISC(0, 0, 12), HOLE(6, -3, 9)},
    [ICON_MAGNET] = {DISC(0, 1, 12), LINE(-8, 0, -8, -9, 7), LINE(8, 0, 8, -9, 7),
                     CUT(0, 1, 0, -11, 9), CUT(-12, -6, 12, -6, 2)},
    [ICON_OUTWARDS] = {LINE(-10, 0, 10, 0, 5), TRIANGLE(-10, -9, -10, 9, -22, 0),
                       TRIANGLE(10, -9, 10, 9, 22, 0)},
    [ICON_INWARDS] = {LINE(-20, 0, -12, 0, 5), LINE(20, 0, 12, 0, 5),
                      TRIANGLE(-13, -9, -13, 9, -1, 0), TRIANGLE(13, -9, 13, 9, 1, 0)},
    [ICON_MORE_BALLS] = {LINE(-18, 0, -6, 0, 4), LINE(-12, -6, -12, 6, 4), DISC(10, 0, 9)},
    [ICON_HEART] = {DISC(-6, -4, 7), DISC(6, -4, 7), TRIANGLE(-12, 0, 12, 0, 0, 13)},
    [ICON_STAR] = {TRIANGLE(-14, -4, 14, -4, 0, 6), TRIANGLE(0, -14, -9, 13, 5, 2),
                   TRIANGLE(0, -14, 9, 13, -5, 2)},
    [ICON_STOP] = {RING(0, 0, 10, 4), LINE(-7, 7, 7, -7, 4)},
    [ICON_MORE_TIME] = {LINE(-20, 0, -10, 0, 3), LINE(-15, -5, -15, 5, 3), RING(7, 0, 11, 3),
                        LINE(7, 0, 7, -6, 3), LINE(7, 0, 12, 2, 3)},
};
// clang-format on

static void draw_stroke(Canvas *canvas, Stroke stroke, Colour colour)
{
    Vec2 first = vec2(stroke.x, stroke.y);
    Vec2 second = vec2(stroke.u, stroke.v);
    switch ((StrokeKind)stroke.kind) {
    case STROKE_END: break;
    case STROKE_LINE:
    case STROKE_CUT: canvas_line(canvas, first, second, stroke.a, colour); break;
    case STROKE_DISC:
    case STROKE_HOLE: canvas_disc(canvas, first, stroke.u, colour); break;
    case STROKE_RING: canvas_ring(canvas, first, second, stroke.a, colour); break;
    case STROKE_TRIANGLE:
        canvas_triangle(canvas, first, second, vec2(stroke.a, stroke.b), colour);
        break;
    }
}

void icon_draw(Canvas *canvas, Icon icon, Vec2 centre, double size, Colour ink, Colour ground)
{
    Canvas own = {canvas->list, canvas->scale * size / UNITS,
                  vec2_add(canvas->origin, vec2_scale(centre, canvas->scale))};
    for (size_t i = 0; i < MAX_STROKES; i++)
        draw_stroke(&own, ICONS[icon][i], ICONS[icon][i].kind >= STROKE_HOLE ? ground : ink);
}
