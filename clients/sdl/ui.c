#include "clients/sdl/ui.h"

#include <SDL.h>

#include "clients/sdl/layout.h"
#include "clients/sdl/theme.h"
#include "common/text.h"

enum {
    CORNER = 9
};

void ui_begin(Ui *ui, bool takes_keys)
{
    ui->count = 0;
    ui->takes_keys = takes_keys;
    ui->is_modal = false;
}

void ui_end(Ui *ui)
{
    ui->used = 0;
    if (!ui->takes_keys)
        ui->focused = 0;
    /* While text input is on, an input method may take keys that are meant to steer. */
    if (ui_is_typing(ui) && !SDL_IsTextInputActive())
        SDL_StartTextInput();
    else if (!ui_is_typing(ui) && SDL_IsTextInputActive())
        SDL_StopTextInput();
}

void ui_begin_modal(Ui *ui, Vec2 window_size)
{
    paint_box(ui->painter, (Box){-1, -1, window_size.x + 2, window_size.y + 2}, 0, THEME_BACKDROP);
    ui_begin(ui, true);
    ui->is_modal = true;
}

static WidgetId id_of(const char *label, const char *of)
{
    return SDL_crc32(SDL_crc32(0, label, SDL_strlen(label)), of, of ? SDL_strlen(of) : 0) | 1;
}

/* Lists a widget for the actions to come, and says whether one has used it. */
static bool add_widget(Ui *ui, Widget widget)
{
    if (ui->count < MAX_WIDGETS)
        ui->widgets[ui->count++] = widget;
    if (ui->focused == widget.id && ui->shows_focus && !widget.text)
        paint_outline(ui->painter, box_inset(widget.box, -3, -3), CORNER + 3, 2, THEME_GOLD);
    return ui->used == widget.id;
}

bool ui_button(Ui *ui, Box box, Button button)
{
    WidgetId id = id_of(button.label, button.of);
    bool hovered = ui->pointer_state != POINTER_GONE && box_holds(box, ui->pointer);
    Colour fill = button.primary ? THEME_ACCENT : THEME_RAISED;
    Colour ink = button.primary ? THEME_GROUND : THEME_INK;
    if (button.disabled) {
        fill = colour_mix(THEME_RAISED, THEME_PANEL, 0.5);
        ink = colour_mix(THEME_MUTED, THEME_PANEL, 0.4);
    } else if (hovered) {
        fill = colour_mix(fill, ui->held == id ? COLOUR_BLACK : COLOUR_WHITE, 0.1);
    }

    paint_box(ui->painter, box, CORNER, fill);
    if (!button.primary && !button.disabled)
        paint_outline(ui->painter, box_inset(box, 0.5, 0.5), CORNER, 1, THEME_LINE);
    if (button.icon != ICON_NONE)
        paint_icon(ui->painter, button.icon, box_at(box, 0.5), 0.56 * box.height, ink);
    else
        paint_text(ui->painter, box_at(box, 0.5), button.label,
                   (Pen){14, ink, .bold = true, .align = 0.5, .max_width = box.width - 8});
    return !button.disabled && add_widget(ui, (Widget){id, box, .primary = button.primary});
}

bool ui_field(Ui *ui, Box box, const char *placeholder, char *text, size_t text_size)
{
    Painter *painter = ui->painter;
    WidgetId id = id_of(placeholder, "field");
    bool focused = ui->focused == id;
    paint_box(painter, box, CORNER, THEME_GROUND);
    paint_outline(painter, box_inset(box, 0.5, 0.5), CORNER, focused ? 2 : 1,
                  focused ? THEME_GOLD : THEME_LINE);

    Box line = box_inset(box, 10, box.height / 2 - 10);
    Pen pen = {15, *text ? THEME_INK : colour_fade(THEME_MUTED, 0.7), .bold = false};
    Bytes shown = bytes_of_string(text);
    while (focused && shown.size > 0 &&
           painter_measure(painter, (const char *)shown.data, pen) > line.width - 2)
        utf8_take(&shown);
    double width = painter_measure(painter, (const char *)shown.data, pen);
    if (focused && ui->replaces && *text)
        paint_box(painter, (Box){line.x - 1, line.y, width + 2, line.height}, 2, THEME_LINE);
    else if (focused)
        paint_box(painter, (Box){line.x + width, line.y, 1.5, line.height}, 0, THEME_INK);
    pen.max_width = line.width;
    paint_text(painter, box_at(line, 0), *text ? (const char *)shown.data : placeholder, pen);
    return add_widget(ui, (Widget){id, box, .text = text, .text_size = text_size});
}

bool ui_slider(Ui *ui, Box box, double *share)
{
    WidgetId id = id_of("slider", NULL);
    Box track = box_inset(box, 10, 0);
    bool dragged = add_widget(ui, (Widget){id, .box = box}) || ui->held == id;
    if (dragged)
        *share = (ui->pointer.x - track.x) / track.width;
    *share = scalar_clamp(*share, 0, 1);
    paint_line(ui->painter, box_at(track, 0), box_at(track, 1), 6, THEME_LINE);
    paint_line(ui->painter, box_at(track, 0), box_at(track, *share), 6, THEME_ACCENT);
    paint_disc(ui->painter, box_at(track, *share), 9, THEME_ACCENT);
    return dragged;
}
