#include "clients/sdl/devices.h"

#include "clients/sdl/layout.h"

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
    SOURCE_MOUSE,
    SOURCE_FINGER,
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
    {SDLK_h, {.kind = ACTION_HELP, .is_character = true}},
    {SDLK_F1, {.kind = ACTION_HELP}},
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
    {SDL_CONTROLLER_BUTTON_Y, {.kind = ACTION_HELP}},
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

static int button_count(const ButtonPad *pad)
{
    return pad->world ? (int)world_button_count(pad->world) : 0;
}

/* A world's button comes before whatever else its key means, but for `launch`, which it joins. */
static int press_named(int button, KeySource source, bool down, bool launches, Action *actions)
{
    actions[0] = (Action){STEERS(KEY_BUTTON + button, source), .down = down};
    if (launches)
        actions[1] = (Action){STEERS(KEY_LAUNCH, source), .down = down};
    return 1 + launches;
}

static int read_pad_button(const ButtonPad *pad, const SDL_ControllerButtonEvent *event,
                           Action *actions)
{
    static const int CODES[] = {
        [PAD_SOUTH] = SDL_CONTROLLER_BUTTON_A,
        [PAD_EAST] = SDL_CONTROLLER_BUTTON_B,
        [PAD_WEST] = SDL_CONTROLLER_BUTTON_X,
        [PAD_NORTH] = SDL_CONTROLLER_BUTTON_Y,
        [PAD_LEFT_SHOULDER] = SDL_CONTROLLER_BUTTON_LEFTSHOULDER,
        [PAD_RIGHT_SHOULDER] = SDL_CONTROLLER_BUTTON_RIGHTSHOULDER,
    };
    for (int i = 0; i < button_count(pad); i++) {
        PadButton place = pad->world->buttons[i].pad;
        if (place < COUNT_OF(CODES) && CODES[place] == event->button)
            return press_named(i, SOURCE_BUTTONS, event->state, place == PAD_SOUTH, actions);
    }
    return look_up(ON_GAMEPAD, COUNT_OF(ON_GAMEPAD), event->button, event->state, actions);
}

static int read_key(const ButtonPad *pad, const SDL_KeyboardEvent *event, Action *action)
{
    SDL_Keysym key = event->keysym;
    bool down = event->state == SDL_PRESSED;
    if (down && (key.mod & (KMOD_CTRL | KMOD_GUI)))
        return !event->repeat &&
               look_up(WITH_CONTROL, COUNT_OF(WITH_CONTROL), key.sym, down, action);
    for (int i = 0; i < button_count(pad); i++)
        if (key.sym == pad->world->buttons[i].key)
            return event->repeat ? 0 : press_named(i, SOURCE_LETTERS, down, key.sym == ' ', action);
    int cheer = (int)key.scancode - SDL_SCANCODE_1;
    if (cheer >= 0 && cheer < TALLIED_CHEERS) {
        *action = (Action){.kind = ACTION_CHEER, .is_character = true, .source = cheer};
        return down && !event->repeat;
    }
    if (!look_up(BY_PLACE, COUNT_OF(BY_PLACE), key.scancode, down, action) &&
        !look_up(BY_NAME, COUNT_OF(BY_NAME), key.sym, down, action))
        return 0;
    bool repeats = action->kind == ACTION_ERASE || action->kind == ACTION_NEXT ||
                   (action->kind == ACTION_KEY && action->key <= KEY_DOWN);
    if (action->kind == ACTION_NEXT && (key.mod & KMOD_SHIFT))
        action->kind = ACTION_PREVIOUS;
    action->repeats = event->repeat;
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

static int button_at(const ButtonPad *pad, Vec2 pixel)
{
    for (int i = 0; i < button_count(pad); i++)
        if (box_holds(pad->boxes[i], pixel))
            return i;
    return -1;
}

/* The newest finger that is not on a button steers, and when it lifts the one before takes over. */
static Action steer_by_finger(const InputDevices *devices, Vec2 lifted_at)
{
    Action action = {.kind = ACTION_POINTER, .pixel = lifted_at, .is_finger = true};
    for (size_t i = 0; i < devices->finger_count; i++) {
        if (devices->fingers[i].button < 0) {
            action.pixel = devices->fingers[i].pixel;
            action.pointer = POINTER_PRESSED;
        }
    }
    return action;
}

static int read_finger(InputDevices *devices, const Window *window,
                       const SDL_TouchFingerEvent *event, Action *action)
{
    /* A laptop's touch pad reports fingers too, besides moving the mouse. */
    if (SDL_GetTouchDeviceType(event->touchId) > SDL_TOUCH_DEVICE_DIRECT)
        return 0;
    size_t index = 0;
    while (index < devices->finger_count && devices->fingers[index].id != event->fingerId)
        index++;
    Vec2 pixel = vec2(event->x * window->size.x, event->y * window->size.y);
    if (index == devices->finger_count) {
        if (event->type != SDL_FINGERDOWN || index == MAX_FINGERS)
            return 0;
        devices->fingers[devices->finger_count++] =
            (Finger){event->fingerId, .button = button_at(&devices->pad, pixel)};
    }
    devices->fingers[index].pixel = pixel;
    int button = devices->fingers[index].button;
    if (event->type == SDL_FINGERUP)
        ARRAY_REMOVE(devices->fingers, devices->finger_count, index);
    if (button >= 0)
        return press_named(button, SOURCE_FINGER, event->type != SDL_FINGERUP, false, action);
    *action = steer_by_finger(devices, pixel);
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
    *devices = (InputDevices){.pad = devices->pad};
    *action = (Action){.kind = ACTION_RELEASE};
    return 1;
}

int devices_translate(InputDevices *devices, const Window *window, const SDL_Event *event,
                      Action actions[MAX_ACTIONS])
{
    switch (event->type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP: return read_key(&devices->pad, &event->key, actions);
    case SDL_TEXTINPUT:
        *actions = (Action){.kind = ACTION_TYPE, .text = event->text.text};
        return 1;
    case SDL_MOUSEMOTION:
        return read_mouse(window, event->motion.x, event->motion.y,
                          event->motion.state & SDL_BUTTON_LMASK, actions);
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        if (event->button.button == SDL_BUTTON_RIGHT && button_count(&devices->pad) > 0)
            return press_named(0, SOURCE_MOUSE, event->button.state, false, actions);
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
    case SDL_CONTROLLERBUTTONUP: return read_pad_button(&devices->pad, &event->cbutton, actions);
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
