#include "clients/sdl/scoreboard.h"

#include <inttypes.h>
#include <math.h>

#include "clients/native/failure.h"
#include "clients/sdl/layout.h"
#include "clients/sdl/theme.h"

enum {
    ROW_HEIGHT = 34,
    LEAST_ROW_HEIGHT = 18,
};

static void paint_ground(Painter *painter, Box box, const ScoreRow *row)
{
    if (row->kind == ROW_TEAM) {
        paint_box(painter, box_inset(box, 0, 1), 7, colour_mix(THEME_PANEL, row->colour, 0.35));
    } else if (row->kind == ROW_YOU) {
        paint_box(painter, box_inset(box, 0, 1), 7, THEME_RAISED);
        paint_outline(painter, box_inset(box, 0.5, 1.5), 7, 1, THEME_MUTED);
    }
}

static void paint_row(Painter *painter, Box box, const ScoreRow *row, bool has_gains)
{
    double size = fmin(15, floor(0.68 * box.height));
    paint_ground(painter, box, row);
    box = box_inset(box, 9, 0);
    if (row->place > 0)
        paint_text(painter, box_at(cut_left(&box, 2 * size), 0.7),
                   sentence_of("%d", row->place).text,
                   (Pen){size - 1, row->place == 1 ? THEME_GOLD : THEME_MUTED, true, .align = 1});
    if (row->colour != 0)
        paint_disc(painter, box_at(cut_left(&box, 1.3 * size), 0.3), 0.38 * size, row->colour);
    Box gain = cut_right(&box, has_gains ? 3.4 * size : 0);
    if (row->gain != NO_SCORE)
        paint_text(painter, box_at(gain, 1), sentence_of("+%d", row->gain).text,
                   (Pen){size - 1, THEME_ACCENT, .bold = true, .align = 1});
    if (row->fans != NO_SCORE)
        paint_text(painter, box_at(cut_right(&box, 4 * size), 1),
                   sentence_of("♥ %" PRId64, row->fans).text,
                   (Pen){size - 2, THEME_HEART, .bold = true, .align = 1});
    Sentence score = row->score != NO_SCORE ? sentence_of("%" PRId64, row->score) : (Sentence){""};
    Pen figure = {size, THEME_INK, .bold = true, .align = 1};
    cut_right(&box, paint_text(painter, box_at(box, 1), score.text, figure) + 8);

    bool is_absent = row->kind == ROW_AWAY || row->kind == ROW_LEFT || row->kind == ROW_REST;
    Pen tag = {round(0.8 * size), row->kind == ROW_YOU ? THEME_GOLD : THEME_MUTED, .bold = true};
    Pen name = {size, is_absent ? THEME_MUTED : THEME_INK, row->kind == ROW_TEAM,
                .max_width = fmax(1, box.width - painter_measure(painter, row->tag, tag) - 7)};
    cut_left(&box, paint_text(painter, box_at(box, 0), row->name, name) + 7);
    paint_text(painter, box_at(box, 0), row->tag, tag);
}

void paint_scoreboard(Painter *painter, Box box, const Scoreboard *board, int columns)
{
    int count = (int)fmin(board->count, columns * floor(box.height / LEAST_ROW_HEIGHT));
    int rows = (count + columns - 1) / columns, last = count - 1;
    bool has_gains = false;
    for (int i = 0; i < board->count; i++) {
        has_gains |= board->rows[i].gain != NO_SCORE;
        last = i >= count && board->rows[i].kind == ROW_YOU ? i : last;
    }
    for (int i = 0; i < count; i++) {
        Box place = box_column(box, i / rows, columns, 16);
        place.height = fmin(ROW_HEIGHT, box.height / rows);
        place.y += (i % rows) * place.height;
        paint_row(painter, place, &board->rows[i == count - 1 ? last : i], has_gains);
    }
}
