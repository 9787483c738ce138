#include "clients/sdl/icons.h"

#include "clients/sdl/layout.h"
#include "clients/sdl/theme.h"

/* Icons are designed on a grid of 24 by 24. */
typedef struct IconGrid {
    Painter *painter;
    Vec2 centre;
    double unit;
    Colour colour;
} IconGrid;

static Vec2 place(const IconGrid *grid, double x, double y)
{
    return vec2_add(grid->centre, vec2_scale(vec2(x - 12, y - 12), grid->unit));
}

static void trace(const IconGrid *grid, const double *points, size_t count)
{
    for (size_t i = 2; i < count; i += 2)
        paint_line(grid->painter, place(grid, points[i - 2], points[i - 1]),
                   place(grid, points[i], points[i + 1]), 2 * grid->unit, grid->colour);
}

/* A line through x, y, x, y and so on. */
#define PATH(grid, ...) trace(grid, (double[]){__VA_ARGS__}, COUNT_OF(((double[]){__VA_ARGS__})))

static void draw_speaker(const IconGrid *grid, bool muted)
{
    PATH(grid, 3, 9, 3, 15, 7, 15, 12, 19, 12, 5, 7, 9, 3, 9);
    if (muted) {
        PATH(grid, 16, 9, 22, 15);
        PATH(grid, 22, 9, 16, 15);
    } else {
        PATH(grid, 16, 9.5, 16.8, 11, 16.8, 13, 16, 14.5);
        PATH(grid, 19, 6, 20.5, 8.8, 21, 12, 20.5, 15.2, 19, 18);
    }
}

static void draw_heart(const IconGrid *grid)
{
    paint_disc(grid->painter, place(grid, 7.5, 9), 5.5 * grid->unit, grid->colour);
    paint_disc(grid->painter, place(grid, 16.5, 9), 5.5 * grid->unit, grid->colour);
    paint_triangle(grid->painter, place(grid, 3.5, 12.8), place(grid, 20.5, 12.8),
                   place(grid, 12, 21.5), grid->colour);
    paint_line(grid->painter, place(grid, 6, 12), place(grid, 18, 12), 3.5 * grid->unit,
               grid->colour);
}

static void draw_logo(IconGrid *grid)
{
    double unit = grid->unit;
    paint_box(grid->painter, box_around(grid->centre, 24 * unit, 24 * unit), 6 * unit,
              THEME_RAISED);
    grid->colour = colour_mix(THEME_MUTED, THEME_LINE, 0.25);
    paint_line(grid->painter, place(grid, 4.5, 7.5), place(grid, 10.5, 16.5), 1.5 * unit,
               grid->colour);
    paint_line(grid->painter, place(grid, 10.5, 16.5), place(grid, 15, 10.5), 1.5 * unit,
               grid->colour);
    paint_line(grid->painter, place(grid, 6.4, 19.1), place(grid, 14.6, 19.1), 2.25 * unit,
               THEME_ACCENT);
    paint_disc(grid->painter, place(grid, 17.25, 7.5), 3 * unit, THEME_GOLD);
}

void paint_icon(Painter *painter, UiIcon icon, Vec2 centre, double size, Colour colour)
{
    IconGrid *grid = &(IconGrid){painter, centre, size / 24, colour};
    switch (icon) {
    case ICON_NONE: break;
    case ICON_BACK: PATH(grid, 15, 5, 8, 12, 15, 19); break;
    case ICON_PLAY:
        paint_triangle(painter, place(grid, 7, 4), place(grid, 7, 20), place(grid, 20, 12), colour);
        break;
    case ICON_PAUSE:
        PATH(grid, 8, 5, 8, 19);
        PATH(grid, 16, 5, 16, 19);
        break;
    case ICON_SOUND:
    case ICON_MUTED: draw_speaker(grid, icon == ICON_MUTED); break;
    case ICON_FULL_SCREEN:
        PATH(grid, 4, 9, 4, 4, 9, 4);
        PATH(grid, 15, 4, 20, 4, 20, 9);
        PATH(grid, 20, 15, 20, 20, 15, 20);
        PATH(grid, 9, 20, 4, 20, 4, 15);
        break;
    case ICON_MENU:
        for (int y = 6; y <= 18; y += 6)
            PATH(grid, 5, y, 19, y);
        break;
    case ICON_HELP:
        PATH(grid, 7.5, 8, 8.5, 5.3, 12, 4, 15.5, 5.3, 16.5, 8, 15.3, 10.7, 12, 13, 12, 15);
        paint_disc(painter, place(grid, 12, 20), 1.4 * grid->unit, colour);
        break;
    case ICON_HEART: draw_heart(grid); break;
    case ICON_LOGO: draw_logo(grid); break;
    }
}
