#include "clients/sdl/devices.h"

/* A stick takes hold further out than it lets go, so that it does not flutter on the edge. */
enum {
    STICK_TAKES_HOLD = 13000,
    STICK_LETS_GO = 9000,
    PIXELS_PER_NOTCH = 60,
};

typedef enum KeySource {
    SOURCE_ARROWS,
    SOURCE_LETTERS,
    SOURCE_BUTTONS,
    SOURCE_STICK,
} KeySource;

typedef struct Binding {
    int code;
    Action action;
} Binding;

#define STEERS(which, from) .kind = ACTION_KEY, .key = (which), .source = (from)

/* By place, so that W, A, S and D lie together on any layout. */
static const Binding BY_PLACE[] = {
    {SDL_SCANCODE_LEFT, {STEERS(KEY_LEFT, SOURCE_ARROWS)}},
    {SDL_SCANCODE_RIGHT, {STEERS(KEY_RIGHT, SOURCE_ARROWS)}},
    {SDL_SCANCODE_UP, {STEERS(KEY_UP, SOURCE_ARROWS)}},
    {SDL_SCANCODE_DOWN, {STEERS(KEY_DOWN, SOURCE_ARROWS)}},
    {SDL_SCANCODE_A, {STEERS(KEY_LEFT, SOURCE_LETTERS), .is_character = true}},
    {SDL_SCANCODE_D, {STEERS(KEY_RIGHT, SOURCE_LETTERS), .is_character = true}},
    {SDL_SCANCODE_W, {STEERS(KEY_UP, SOURCE_LETTERS), .is_character = true}},
    {SDL_SCANCODE_S, {STEERS(KEY_DOWN, SOURCE_LETTERS), .is_character = true}},
    {SDL_SCANCODE_SPACE, {STEERS(KEY_LAUNCH, SOURCE_LETTERS), .is_character = true}},
};

static const Binding BY_NAME[] = {
    {SDLK_p, {STEERS(KEY_PAUSE, SOURCE_LETTERS), .is_character = true}},
    {SDLK_m, {.kind = ACTION_MUTE, .is_character = true}},
    {SDLK_i, {.kind = ACTION_INVITE, .is_character = true}},
    {SDLK_f, {.kind = ACTION_FULL_SCREEN, .is_character = true}},
    {SDLK_F11, {.kind = ACTION_FULL_SCREEN}},
    {SDLK_RETURN, {.kind = ACTION_ACCEPT}},
    {SDLK_KP_ENTER, {.kind = ACTION_ACCEPT}},
    {SDLK_ESCAPE, {.kind = ACTION_BACK}},
    {SDLK_TAB, {.kind = ACTION_NEXT}},
    {SDLK_BACKSPACE, {.kind = ACTION_ERASE}},
};

static const Binding WITH_CONTROL[] = {
    {SDLK_v, {.kind = ACTION_PASTE}},
    {SDLK_q, {.kind = ACTION_QUIT}},
};

static const Binding ON_GAMEPAD[] = {
    {SDL_CONTROLLER_BUTTON_DPAD_LEFT, {STEERS(KEY_LEFT, SOURCE_BUTTONS)}},
    {SDL_CONTROLLER_BUTTON_DPAD_RIGHT, {STEERS(KEY_RIGHT, SOURCE_BUTTONS)}},
    {SDL_CONTROLLER_BUTTON_DPAD_UP, {STEERS(KEY_UP, SOURCE_BUTTONS)}},
    {SDL_CONTROLLER_BUTTON_DPAD_DOWN, {STEERS(KEY_DOWN, SOURCE_BUTTONS)}},
    {SDL_CONTROLLER_BUTTON_A, {STEERS(KEY_LAUNCH, SOURCE_BUTTONS)}},
    {SDL_CONTROLLER_BUTTON_START, {STEERS(KEY_PAUSE, SOURCE_BUTTONS)}},
    {SDL_CONTROLLER_BUTTON_B, {.kind = ACTION_BACK}},
    {SDL_CONTROLLER_BUTTON_BACK, {.kind = ACTION_BACK}},
};

static int look_up(const Binding *bindings, size_t count, int code, bool down, Action *action)
{
    for (size_t i = 0; i < count; i++) {
        if (bindings[i].code == code) {
            *action = bindings[i].action;
            action->down = down;
            return down || action->kind == ACTION_KEY;
        }
    }
    return 0;
}

static int read_key(const SDL_KeyboardEvent *event, Action *action)
{
    SDL_Keysym key = event->keysym;
    bool down = event->state == SDL_PRESSED;
    if (down && (key.mod & (KMOD_CTRL | KMOD_GUI)))
        return !event->repeat &&
               look_up(WITH_CONTROL, COUNT_OF(WITH_CONTROL), key.sym, down, action);
    if (!look_up(BY_PLACE, COUNT_OF(BY_PLACE), key.scancode, down, action) &&
        !look_up(BY_NAME, COUNT_OF(BY_NAME), key.sym, down, action))
        return 0;
    bool repeats = action->kind == ACTION_ERASE || action->kind == ACTION_NEXT ||
                   (action->kind == ACTION_KEY && action->key <= KEY_DOWN);
    if (action->kind == ACTION_NEXT && (key.mod & KMOD_SHIFT))
        action->kind = ACTION_PREVIOUS;
    return repeats || !event->repeat;
}

static int read_stick(InputDevices *devices, const SDL_ControllerAxisEvent *event, Action *actions)
{
    static const Key KEYS[2][2] = {{KEY_LEFT, KEY_RIGHT}, {KEY_UP, KEY_DOWN}};
    if (event->axis != SDL_CONTROLLER_AXIS_LEFTX && event->axis != SDL_CONTROLLER_AXIS_LEFTY)
        return 0;
    int axis = event->axis == SDL_CONTROLLER_AXIS_LEFTY;
    int was = devices->stick[axis], side = event->value < 0 ? -1 : 1;
    int now = SDL_abs(event->value) > (side == was ? STICK_LETS_GO : STICK_TAKES_HOLD) ? side : 0;
    devices->stick[axis] = now;

    int count = 0;
    if (was != 0 && was != now)
        actions[count++] = (Action){STEERS(KEYS[axis][was > 0], SOURCE_STICK)};
    if (now != 0 && was != now)
        actions[count++] = (Action){STEERS(KEYS[axis][now > 0], SOURCE_STICK), .down = true};
    return count;
}

/* The newest finger steers, and when it lifts the one before it takes over. */
static int read_finger(InputDevices *devices, const Window *window,
                       const SDL_TouchFingerEvent *event, Action *action)
{
    /* A laptop's touch pad reports fingers too, besides moving the mouse. */
    if (SDL_GetTouchDeviceType(event->touchId) > SDL_TOUCH_DEVICE_DIRECT)
        return 0;
    size_t index = 0;
    while (index < devices->finger_count && devices->fingers[index].id != event->fingerId)
        index++;
    if (index == devices->finger_count) {
        if (event->type != SDL_FINGERDOWN || index == MAX_FINGERS)
            return 0;
        devices->finger_count++;
    }
    Vec2 pixel = vec2(event->x * window->size.x, event->y * window->size.y);
    devices->fingers[index] = (Finger){event->fingerId, pixel};
    if (event->type == SDL_FINGERUP)
        ARRAY_REMOVE(devices->fingers, devices->finger_count, index);

    bool touching = devices->finger_count > 0;
    *action =
        (Action){.kind = ACTION_POINTER,
                 .pixel = touching ? devices->fingers[devices->finger_count - 1].pixel : pixel,
                 .pointer = touching ? POINTER_PRESSED : POINTER_GONE,
                 .is_finger = true};
    return 1;
}

static int read_mouse(const Window *window, int x, int y, bool pressed, Action *action)
{
    *action = (Action){.kind = ACTION_POINTER,
                       .pixel = vec2_scale(vec2(x + 0.5, y + 0.5), 1 / window->zoom),
                       .pointer = pressed ? POINTER_PRESSED : POINTER_HOVERING};
    return 1;
}

static int release_all(InputDevices *devices, Action *action)
{
    *devices = (InputDevices){0};
    *action = (Action){.kind = ACTION_RELEASE};
    return 1;
}

int devices_translate(InputDevices *devices, const Window *window, const SDL_Event *event,
                      Action actions[MAX_ACTIONS])
{
    switch (event->type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP: return read_key(&event->key, actions);
    case SDL_TEXTINPUT:
        *actions = (Action){.kind = ACTION_TYPE, .text = event->text.text};
        return 1;
    case SDL_MOUSEMOTION:
        return read_mouse(window, event->motion.x, event->motion.y,
                          event->motion.state & SDL_BUTTON_LMASK, actions);
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        return event->button.button == SDL_BUTTON_LEFT &&
               read_mouse(window, event->button.x, event->button.y, event->button.state, actions);
    case SDL_MOUSEWHEEL:
        *actions = (Action){.kind = ACTION_SCROLL,
                            .pixel = vec2(0, -event->wheel.preciseY * PIXELS_PER_NOTCH)};
        return 1;
    case SDL_FINGERDOWN:
    case SDL_FINGERMOTION:
    case SDL_FINGERUP: return read_finger(devices, window, &event->tfinger, actions);
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
        return look_up(ON_GAMEPAD, COUNT_OF(ON_GAMEPAD), event->cbutton.button,
                       event->cbutton.state, actions);
    case SDL_CONTROLLERAXISMOTION: return read_stick(devices, &event->caxis, actions);
    case SDL_CONTROLLERDEVICEADDED: SDL_GameControllerOpen(event->cdevice.which); return 0;
    case SDL_CONTROLLERDEVICEREMOVED:
        SDL_GameControllerClose(SDL_GameControllerFromInstanceID(event->cdevice.which));
        return release_all(devices, actions);
    case SDL_WINDOWEVENT:
        return event->window.event == SDL_WINDOWEVENT_FOCUS_LOST && release_all(devices, actions);
    case SDL_QUIT: *actions = (Action){.kind = ACTION_QUIT}; return 1;
    default: return 0;
    }
}
