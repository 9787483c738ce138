#include "clients/sdl/scoreboard.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

#include "clients/sdl/layout.h"
#include "clients/sdl/theme.h"

enum {
    ROW_HEIGHT = 34
};

static const char *tag_of(const Standing *standing, const Frame *frame)
{
    if (standing->player == frame->me)
        return "YOU";
    return standing->bot ? "BOT" : standing->connected ? "" : "AWAY";
}

static void paint_row(Painter *painter, Box row, const Standing *standing, const Frame *frame)
{
    bool mine = standing->player == frame->me;
    double size = fmin(15, floor(0.68 * row.height));
    if (mine) {
        paint_box(painter, box_inset(row, 0, 1), 7, THEME_RAISED);
        paint_outline(painter, box_inset(row, 0.5, 1.5), 7, 1, THEME_MUTED);
    }
    row = box_inset(row, 9, 0);
    paint_disc(painter, box_at(cut_left(&row, 1.3 * size), 0.3), 0.38 * size, standing->colour);
    if (frame->status.scored) {
        char score[16];
        snprintf(score, sizeof score, "%" PRIu32, standing->score);
        Pen pen = {size, THEME_INK, .bold = true, .align = 1};
        cut_right(&row, paint_text(painter, box_at(row, 1), score, pen) + 8);
    }

    const char *tag = tag_of(standing, frame);
    Pen tag_pen = {round(0.68 * size), mine ? THEME_GOLD : THEME_MUTED, .bold = true};
    Pen pen = {size, standing->connected ? THEME_INK : THEME_MUTED,
               .max_width = fmax(1, row.width - painter_measure(painter, tag, tag_pen) - 7)};
    cut_left(&row, paint_text(painter, box_at(row, 0), standing->name, pen) + 7);
    paint_text(painter, box_at(row, 0), tag, tag_pen);
}

void paint_scoreboard(Painter *painter, Box box, const Frame *frame, int columns)
{
    int count = (int)frame->standing_count, rows = (count + columns - 1) / columns;
    for (int i = 0; i < count; i++) {
        Box row = box_column(box, i / rows, columns, 16);
        row.height = fmin(ROW_HEIGHT, box.height / rows);
        row.y += (i % rows) * row.height;
        paint_row(painter, row, &frame->standings[i], frame);
    }
}
