#include "clients/sdl/card.h"

#include <math.h>

#include "clients/sdl/layout.h"
#include "clients/sdl/theme.h"

enum {
    MARGIN = 10,
    PADDING = 18,
    OVER_HEIGHT = 20,
    HEADLINE_HEIGHT = 42,
    UNDER_WIDTH = 450, /* of the narrowest card that has words under its headline */
    SPACING = 8,
    HOW_TO_WIDTH = 680,
    COLUMN_WIDTH = 300,
    RESULT_ROW_HEIGHT = 28,
    ROWS_IN_A_COLUMN = 9,
};

static Pen under_pen(Box area)
{
    double width = fmin(UNDER_WIDTH, area.width - 2 * (MARGIN + PADDING));
    return (Pen){16, THEME_GOLD, true, 0.5, width};
}

static double under_height(AppContext *app, Box area, Card card)
{
    return card.under ? painter_measure_paragraph(app->painter, card.under, under_pen(area)) : 0;
}

static double trimmings_height(AppContext *app, Box area, Card card)
{
    return OVER_HEIGHT + HEADLINE_HEIGHT + under_height(app, area, card) + SPACING +
           (card.foot_height > 0 ? card.foot_height + 1.5 * SPACING : 0);
}

static Vec2 room_for_body(AppContext *app, Box area, Card card)
{
    return vec2(area.width - 2 * (MARGIN + PADDING),
                area.height - 2 * (MARGIN + PADDING) - trimmings_height(app, area, card));
}

Box card_begin(AppContext *app, Box area, Card card, Vec2 size, Box *foot)
{
    Painter *painter = app->painter;
    Vec2 room = room_for_body(app, area, card);
    size = vec2(fmin(size.x, room.x), fmin(size.y, room.y));
    Box rest = box_around(box_at(area, 0.5), size.x, size.y + trimmings_height(app, area, card));
    Box panel = box_inset(rest, -PADDING, -PADDING);
    paint_box(painter, panel, 16, colour_fade(THEME_PANEL, 0.97));
    paint_outline(painter, panel, 16, 1, THEME_LINE);

    paint_text(painter, box_at(cut_top(&rest, OVER_HEIGHT), 0.5), card.over,
               (Pen){14, THEME_MUTED, true, 0.5, rest.width});
    paint_text(painter, box_at(cut_top(&rest, HEADLINE_HEIGHT), 0.5), card.headline,
               (Pen){30, THEME_INK, true, 0.5, rest.width});
    if (card.under)
        paint_paragraph(painter, vec2(rest.x + rest.width / 2, rest.y), card.under,
                        under_pen(area));
    cut_top(&rest, under_height(app, area, card) + SPACING);
    *foot = cut_bottom(&rest, card.foot_height);
    return cut_top(&rest, size.y);
}

Box card_show_how_to(AppContext *app, Box area, Card card, HowTo how_to)
{
    Vec2 room = room_for_body(app, area, card);
    Box most = {0, 0, fmin(HOW_TO_WIDTH, room.x), room.y}, foot;
    Vec2 size = vec2(most.width, ceil(how_to_height(app, how_to, most)));
    Box body = card_begin(app, area, card, size, &foot);
    body.height = most.height; /* so that the legend comes out as it was measured */
    paint_how_to(app, how_to, body);
    return foot;
}

Box card_show_scores(AppContext *app, Box area, Card card, const Scoreboard *board)
{
    int most = (int)fmax(1, room_for_body(app, area, card).x / (0.8 * COLUMN_WIDTH));
    int columns = (int)scalar_clamp(ceil((double)board->count / ROWS_IN_A_COLUMN), 1, most);
    int rows = (board->count + columns - 1) / columns;
    Vec2 size = vec2(fmax(1.5, columns) * COLUMN_WIDTH, rows * RESULT_ROW_HEIGHT);
    Box foot;
    paint_scoreboard(app->painter, card_begin(app, area, card, size, &foot), board, columns);
    return foot;
}
