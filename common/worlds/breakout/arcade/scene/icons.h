/* Small pictures as tables of strokes. They need no font, so every client draws them alike. */
#pragma once

#include "common/draw/canvas.h"

typedef enum Icon {
    ICON_NONE,
    ICON_STUD,
    ICON_CROSS,
    ICON_SPROUT,
    ICON_BUMPER,
    ICON_MASONRY,
    ICON_BOLT,
    ICON_BOMB,
    ICON_COINS,
    ICON_GLUE,
    ICON_GUN,
    ICON_SNOWFLAKE,
    ICON_GHOST,
    ICON_CRACKED_BALL,
    ICON_ZIGZAG,
    ICON_FAST,
    ICON_SLOW,
    ICON_FLOOR,
    ICON_MOON,
    ICON_MAGNET,
    ICON_OUTWARDS,
    ICON_INWARDS,
    ICON_MORE_BALLS,
    ICON_HEART,
    ICON_STAR,
    ICON_STOP,
    ICON_MORE_TIME,
    ICON_COUNT,
} Icon;

/* An icon fits a box that is `size` wide and half as high. `ground` is the colour behind it. */
void icon_draw(Canvas *canvas, Icon icon, Vec2 centre, double size, Colour ink, Colour ground);
