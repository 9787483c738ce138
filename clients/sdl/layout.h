/* Lays a screen out by cutting strips off a box. */
#pragma once

#include "common/draw/canvas.h"

static inline Box cut_top(Box *box, double height)
{
    Box strip = {box->x, box->y, box->width, height};
    box->y += height;
    box->height -= height;
    return strip;
}

static inline Box cut_bottom(Box *box, double height)
{
    box->height -= height;
    return (Box){box->x, box->y + box->height, box->width, height};
}

static inline Box cut_left(Box *box, double width)
{
    Box strip = {box->x, box->y, width, box->height};
    box->x += width;
    box->width -= width;
    return strip;
}

static inline Box cut_right(Box *box, double width)
{
    box->width -= width;
    return (Box){box->x + box->width, box->y, width, box->height};
}

static inline Box box_inset(Box box, double across, double down)
{
    return (Box){box.x + across, box.y + down, box.width - 2 * across, box.height - 2 * down};
}

static inline Box box_around(Vec2 centre, double width, double height)
{
    return (Box){centre.x - width / 2, centre.y - height / 2, width, height};
}

/* Half way down a box, and the given share of the way across. */
static inline Vec2 box_at(Box box, double share)
{
    return vec2(box.x + share * box.width, box.y + box.height / 2);
}

static inline bool box_holds(Box box, Vec2 point)
{
    return point.x >= box.x && point.x < box.x + box.width && point.y >= box.y &&
           point.y < box.y + box.height;
}

/* One of `count` equal columns, with gaps between them. */
static inline Box box_column(Box box, int index, int count, double gap)
{
    double step = (box.width + gap) / count;
    return (Box){box.x + index * step, box.y, step - gap, box.height};
}
