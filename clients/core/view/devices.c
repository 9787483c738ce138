#include "clients/core/view/devices.h"

static const double STICK_REACH_PIXELS = 44;

void devices_key(Devices *devices, Key key, int source, bool down)
{
    if ((unsigned)key >= KEY_COUNT)
        return;
    uint32_t bit = UINT32_C(1) << ((unsigned)source % 32);
    bool pressed = down && (devices->held[key] & bit) == 0; /* and not repeating */
    devices->held[key] = down ? devices->held[key] | bit : devices->held[key] & ~bit;
    if (!pressed)
        return;
    devices->tapped[key] = true;
    devices->order[key] = ++devices->presses;
    if (key == KEY_PAUSE)
        devices->paused = !devices->paused;
    else if (key <= KEY_DOWN)
        devices->pointer_leads = false;
}

static void drag_stick(Devices *devices, bool landed)
{
    Vec2 offset = vec2_sub(devices->pixel, devices->stick_base);
    double distance = vec2_length(offset);
    if (landed)
        devices->stick_base = devices->pixel;
    else if (distance > STICK_REACH_PIXELS)
        devices->stick_base =
            vec2_sub(devices->pixel, vec2_scale(offset, STICK_REACH_PIXELS / distance));
}

void devices_pointer(Devices *devices, Vec2 pixel, PointerState state)
{
    bool pressed = state == POINTER_PRESSED && devices->pointer != POINTER_PRESSED;
    bool moved = pixel.x != devices->pixel.x || pixel.y != devices->pixel.y;
    if (state != POINTER_GONE) {
        devices->pixel = pixel;
        devices->pointer_leads |= pressed || moved || devices->pointer == POINTER_GONE;
    }
    drag_stick(devices, pressed);
    devices->anchored &= !pressed && !(moved && state == POINTER_HOVERING);
    devices->pointer_tapped |= pressed;
    devices->pointer = state;
}

void devices_release(Devices *devices)
{
    *devices = (Devices){.paused = devices->paused};
}

static bool is_down(const Devices *devices, Key key)
{
    return devices->held[key] != 0 || devices->tapped[key];
}

/* Of two opposite keys, the one that was pressed last wins. */
static int axis(const Devices *devices, Key negative, Key positive)
{
    if (is_down(devices, negative) && is_down(devices, positive))
        return devices->order[negative] > devices->order[positive] ? -1 : 1;
    return is_down(devices, positive) - is_down(devices, negative);
}

static void read_pointer(Devices *devices, const Surface *surface, Controls *controls)
{
    if (surface->stick) {
        if (devices->pointer == POINTER_PRESSED)
            controls->stick =
                vec2_scale(vec2_sub(devices->pixel, devices->stick_base), 1 / STICK_REACH_PIXELS);
        return;
    }
    if (!devices->anchored || !surface->moving)
        devices->anchor = surface->canvas;
    devices->anchored = surface->moving;
    controls->pointing = true;
    controls->pressed = devices->pointer == POINTER_PRESSED || devices->pointer_tapped;
    controls->pointer = canvas_to_world(&devices->anchor, devices->pixel);
}

Controls devices_take(Devices *devices, const Surface *surface)
{
    Controls controls = {
        .move = axis(devices, KEY_LEFT, KEY_RIGHT),
        .move_y = axis(devices, KEY_UP, KEY_DOWN),
        .launch = is_down(devices, KEY_LAUNCH),
        .pause = devices->paused,
    };
    for (int button = 0; button < MAX_BUTTONS; button++)
        controls.buttons |= (uint8_t)(is_down(devices, KEY_BUTTON + button) << button);
    /* A mouse that is nudged while a key is held must not take over when the key is let go. */
    if ((controls.move != 0 || controls.move_y != 0) && devices->pointer != POINTER_PRESSED)
        devices->pointer_leads = false;
    bool present = devices->pointer != POINTER_GONE || devices->pointer_tapped;
    if (present && devices->pointer_leads && surface->canvas.scale > 0)
        read_pointer(devices, surface, &controls);
    memory_clear(devices->tapped, sizeof devices->tapped);
    devices->pointer_tapped = false;
    return controls;
}

void devices_draw_stick(const Devices *devices, ShapeList *list)
{
    if (devices->pointer != POINTER_PRESSED)
        return;
    Canvas pixels = {.list = list, .scale = 1};
    Vec2 reach = vec2(STICK_REACH_PIXELS, STICK_REACH_PIXELS);
    canvas_disc(&pixels, devices->stick_base, reach.x, colour_fade(COLOUR_BLACK, 0.12));
    canvas_ring(&pixels, devices->stick_base, reach, 2, colour_fade(COLOUR_WHITE, 0.55));
    canvas_disc(&pixels, devices->pixel, 0.45 * reach.x, colour_fade(COLOUR_WHITE, 0.45));
}
