/* How the user's actions move the focus, press buttons and fill in fields. */
#pragma once

#include "clients/sdl/action.h"
#include "clients/sdl/painter.h"

enum {
    MAX_WIDGETS = 160
};

typedef uint32_t WidgetId; /* 0 is none */

typedef struct Widget {
    WidgetId id;
    Box box;
    bool primary;
    char *text; /* a field's */
    size_t text_size;
} Widget;

typedef struct Ui {
    Painter *painter;
    int count;
    Widget widgets[MAX_WIDGETS];
    bool takes_keys; /* else they are left for the game */
    bool is_modal;

    Vec2 pointer;
    PointerState pointer_state;
    WidgetId held, focused, used;
    bool shows_focus; /* since a key moved it */
    bool replaces;    /* the field's text is selected, so typing replaces it */
} Ui;

/* True if the action was for the interface, and so not for the game. */
bool ui_act(Ui *ui, Action action);
bool ui_is_typing(const Ui *ui);
/* NULL unless keys have moved the focus to something. */
const Widget *ui_focus(const Ui *ui);
/* Gives the focus to the widget that was drawn last. */
void ui_focus_last(Ui *ui);
