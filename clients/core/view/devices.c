#include "clients/core/view/devices.h"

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
    else if (key != KEY_LAUNCH)
        devices->pointer_leads = false;
}

void devices_pointer(Devices *devices, Vec2 pixel, PointerState state)
{
    bool pressed = state == POINTER_PRESSED && devices->pointer != POINTER_PRESSED;
    bool moved = pixel.x != devices->pixel.x || pixel.y != devices->pixel.y;
    if (state != POINTER_GONE) {
        devices->pixel = pixel;
        devices->pointer_leads |= pressed || moved || devices->pointer == POINTER_GONE;
    }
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

Controls devices_take(Devices *devices, const Canvas *canvas)
{
    Controls controls = {
        .move = axis(devices, KEY_LEFT, KEY_RIGHT),
        .move_y = axis(devices, KEY_UP, KEY_DOWN),
        .launch = is_down(devices, KEY_LAUNCH),
        .pause = devices->paused,
    };
    /* A mouse that is nudged while a key is held must not take over when the key is let go. */
    if ((controls.move != 0 || controls.move_y != 0) && devices->pointer != POINTER_PRESSED)
        devices->pointer_leads = false;
    bool present = devices->pointer != POINTER_GONE || devices->pointer_tapped;
    if (present && devices->pointer_leads && canvas->scale > 0) {
        controls.pointing = true;
        controls.pressed = devices->pointer == POINTER_PRESSED || devices->pointer_tapped;
        controls.pointer = canvas_to_world(canvas, devices->pixel);
    }
    memory_clear(devices->tapped, sizeof devices->tapped);
    devices->pointer_tapped = false;
    return controls;
}
