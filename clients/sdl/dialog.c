#include "clients/sdl/dialog.h"

#include "clients/sdl/layout.h"
#include "clients/sdl/theme.h"

enum {
    WIDTH = 480,
    PADDING = 22,
    TITLE_HEIGHT = 28,
};

Box dialog_begin(Ui *ui, Vec2 window_size, Dialog dialog)
{
    Painter *painter = ui->painter;
    double width = scalar_min(WIDTH, window_size.x - 24);
    Pen pen = {15, THEME_MUTED, .max_width = width - 2 * PADDING};
    double text_height =
        dialog.text ? painter_measure_paragraph(painter, dialog.text, pen) + 16 : 0;
    Box panel = box_around(vec2_scale(window_size, 0.5), width,
                           2 * PADDING + TITLE_HEIGHT + GAP + text_height + dialog.body_height);
    ui_begin_modal(ui, window_size);
    paint_box(painter, panel, 16, THEME_PANEL);
    paint_outline(painter, panel, 16, 1, THEME_LINE);

    Box rest = box_inset(panel, PADDING, PADDING);
    paint_text(painter, box_at(cut_top(&rest, TITLE_HEIGHT), 0), dialog.title,
               (Pen){20, THEME_INK, .bold = true, .max_width = rest.width});
    cut_top(&rest, GAP);
    if (dialog.text)
        paint_paragraph(painter, vec2(rest.x, rest.y), dialog.text, pen);
    cut_top(&rest, text_height);
    return rest;
}

Answer dialog_problem(Ui *ui, Vec2 window_size, const char *title, const char *sentence,
                      const char *way_on)
{
    Box row = dialog_begin(ui, window_size, (Dialog){title, sentence, BUTTON_HEIGHT});
    bool goes_on =
        way_on && ui_button(ui, box_column(row, 0, 2, GAP), (Button){way_on, .primary = true});
    bool leaves = ui_button(ui, way_on ? box_column(row, 1, 2, GAP) : row,
                            (Button){"Back to the lobby", .primary = !way_on});
    return goes_on ? ANSWER_WAY_ON : leaves ? ANSWER_LOBBY : ANSWER_NONE;
}
