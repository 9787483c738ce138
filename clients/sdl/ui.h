/*
 * Buttons and fields, in immediate mode: a screen draws each one in every frame, and learns from
 * the same call whether it was used.
 *
 *     if (ui_button(ui, box, (Button){"Play", .primary = true}))
 *         ...
 *
 * Actions arrive between frames, and are matched against what the last frame drew.
 */
#pragma once

#include "clients/sdl/icons.h"
#include "clients/sdl/ui_actions.h"

void ui_begin(Ui *ui, bool takes_keys);
void ui_end(Ui *ui);
/* Dims what has been drawn, and puts it out of reach. */
void ui_begin_modal(Ui *ui, Vec2 window_size);

typedef struct Button {
    const char *label; /* not shown if there is an icon */
    const char *of;    /* tells apart buttons with the same label; it may be NULL */
    UiIcon icon;
    bool primary, disabled;
} Button;

bool ui_button(Ui *ui, Box box, Button button);
/* True when Enter is pressed in it. `text` must outlive the widget. */
bool ui_field(Ui *ui, Box box, const char *placeholder, char *text, size_t text_size);
/* True while it is being dragged, and then `share` is where to. */
bool ui_slider(Ui *ui, Box box, double *share);
