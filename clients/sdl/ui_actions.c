#include "clients/sdl/ui_actions.h"

#include <math.h>

#include "clients/native/address.h"
#include "clients/sdl/fonts.h"
#include "clients/sdl/layout.h"
#include "common/text.h"

static const Widget *find(const Ui *ui, WidgetId id)
{
    for (const Widget *widget = ui->widgets; widget < ui->widgets + ui->count; widget++)
        if (widget->id == id)
            return widget;
    return NULL;
}

static const Widget *widget_at(const Ui *ui, Vec2 pixel)
{
    for (int i = ui->count - 1; i >= 0; i--)
        if (box_holds(ui->widgets[i].box, pixel))
            return &ui->widgets[i];
    return NULL;
}

const Widget *ui_focus(const Ui *ui)
{
    return ui->shows_focus ? find(ui, ui->focused) : NULL;
}

bool ui_is_typing(const Ui *ui)
{
    const Widget *focused = find(ui, ui->focused);
    return focused && focused->text;
}

static void focus(Ui *ui, const Widget *widget, bool by_key)
{
    ui->focused = widget ? widget->id : 0;
    ui->shows_focus = by_key;
    ui->replaces = true;
}

void ui_focus_last(Ui *ui)
{
    focus(ui, ui->count > 0 ? &ui->widgets[ui->count - 1] : NULL, false);
}

static bool point(Ui *ui, Action action)
{
    bool was_pressed = ui->pointer_state == POINTER_PRESSED;
    bool is_pressed = action.pointer == POINTER_PRESSED;
    const Widget *under = widget_at(ui, action.pixel);
    ui->pointer = action.pixel;
    ui->pointer_state = action.pointer;
    if (is_pressed && !was_pressed) {
        ui->held = under ? under->id : 0;
        focus(ui, under && under->text ? under : NULL, false);
    }
    bool is_ours = ui->held != 0 || ui->is_modal || (under && !was_pressed);
    if (!is_pressed) {
        if (under && under->id == ui->held && !under->text)
            ui->used = ui->held;
        ui->held = 0;
    }
    return is_ours;
}

static const Widget *first_choice(const Ui *ui)
{
    for (const Widget *widget = ui->widgets; widget < ui->widgets + ui->count; widget++)
        if (widget->primary)
            return widget;
    return ui->count > 0 ? ui->widgets : NULL;
}

/* The nearest widget that lies wholly in a direction; one straight ahead is preferred. */
static const Widget *neighbour(const Ui *ui, const Widget *from, Vec2 direction)
{
    const Widget *best = from;
    double least = INFINITY;
    for (const Widget *to = ui->widgets; to < ui->widgets + ui->count; to++) {
        Vec2 step = vec2_sub(box_at(to->box, 0.5), box_at(from->box, 0.5));
        Vec2 reach = vec2(to->box.width + from->box.width, to->box.height + from->box.height);
        double gap = vec2_dot(step, direction) - fabs(vec2_dot(reach, direction)) / 2;
        double aside = fabs(vec2_cross(step, direction));
        double cost = gap + aside * (direction.x != 0 ? 8 : 0.1);
        if (gap > -1 && cost < least) {
            least = cost;
            best = to;
        }
    }
    return best;
}

static void accept(Ui *ui)
{
    const Widget *widget = find(ui, ui->focused);
    if (!widget)
        widget = first_choice(ui);
    ui->used = widget ? widget->id : 0;
}

static void press_key(Ui *ui, Key key)
{
    static const Vec2 DIRECTIONS[] = {
        [KEY_LEFT] = {-1, 0}, [KEY_RIGHT] = {1, 0}, [KEY_UP] = {0, -1}, [KEY_DOWN] = {0, 1}};
    const Widget *from = find(ui, ui->focused);
    if (key == KEY_LAUNCH)
        accept(ui);
    else if (key < COUNT_OF(DIRECTIONS))
        focus(ui, from ? neighbour(ui, from, DIRECTIONS[key]) : first_choice(ui), true);
}

static void step_focus(Ui *ui, int step)
{
    const Widget *from = find(ui, ui->focused);
    if (from)
        focus(ui, &ui->widgets[(from - ui->widgets + step + ui->count) % ui->count], true);
    else
        focus(ui, ui->count > 0 ? &ui->widgets[step > 0 ? 0 : ui->count - 1] : NULL, true);
}

/* The bytes of as many whole symbols as fit in `most`. */
static size_t symbols_within(const char *text, size_t most)
{
    Bytes whole = bytes_of_string(text);
    size_t size = 0;
    for (Bytes rest = whole; rest.size > 0;) {
        fonts_skip_symbol(&rest);
        if (whole.size - rest.size <= most)
            size = whole.size - rest.size;
    }
    return size;
}

/* `typed` is NULL to erase a symbol. */
static void edit(Ui *ui, const Widget *field, const char *typed)
{
    /* With room to spare, so that a symbol is seen whole before it is found not to fit. */
    char edited[2 * URL_SIZE];
    Text text = TEXT_IN(edited);
    text_add(&text, ui->replaces ? "" : field->text);
    for (Bytes rest = bytes_of_string(typed ? typed : ""); rest.size > 0;) {
        uint32_t character = utf8_take(&rest);
        if (character >= ' ' && character != UTF8_INVALID)
            text_add_character(&text, character);
    }
    size_t limit = typed || text.length == 0 ? field->text_size : text.length;
    edited[symbols_within(edited, limit - 1)] = '\0';
    text_copy(field->text, field->text_size, edited);
    ui->replaces = false;
}

static bool type(Ui *ui, Action action)
{
    if (!ui_is_typing(ui))
        return false;
    if (action.kind == ACTION_BACK)
        focus(ui, NULL, false);
    else
        edit(ui, find(ui, ui->focused), action.text);
    return true;
}

bool ui_act(Ui *ui, Action action)
{
    if (action.kind == ACTION_POINTER)
        return point(ui, action);
    if (action.kind == ACTION_RELEASE) {
        ui->held = 0;
        ui->pointer_state = POINTER_GONE;
    }
    if (!ui->takes_keys)
        return false;
    if (action.is_character && ui_is_typing(ui))
        return true;
    switch (action.kind) {
    case ACTION_KEY:
        if (action.down)
            press_key(ui, action.key);
        return action.down;
    case ACTION_ACCEPT: accept(ui); return true;
    case ACTION_NEXT: step_focus(ui, 1); return true;
    case ACTION_PREVIOUS: step_focus(ui, -1); return true;
    case ACTION_TYPE:
    case ACTION_PASTE:
    case ACTION_ERASE:
    case ACTION_BACK: return type(ui, action);
    default: return false;
    }
}
