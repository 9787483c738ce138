#include "clients/sdl/app.h"

#include "clients/sdl/arena.h"
#include "clients/sdl/devices.h"
#include "clients/sdl/screens.h"

enum {
    HIDDEN_PERIOD_MS = 100
};

typedef struct App {
    Desk *desk;
    Screen *screen;
    InputDevices devices;
} App;

static void open_screen(App *app)
{
    Desk *desk = app->desk;
    const Destination *destination = &desk->destination;
    if (app->screen)
        app->screen->close(app->screen);
    desk->leaving = desk->failed = false;
    desk->ui = (Ui){.painter = desk->painter};
    if (*destination->file || *destination->address.replay)
        app->screen = replay_screen_open(desk);
    else if (*destination->address.room)
        app->screen = room_screen_open(desk);
    else
        app->screen = lobby_screen_open(desk);
}

static void perform(App *app, Action action)
{
    Desk *desk = app->desk;
    if (action.kind == ACTION_POINTER)
        desk->touch = action.is_finger;
    if (ui_act(&desk->ui, action))
        return;
    if (action.kind == ACTION_QUIT) {
        desk->quitting = true;
    } else if (action.kind == ACTION_FULL_SCREEN) {
        window_toggle_full_screen(&desk->window);
    } else if (action.kind == ACTION_MUTE) {
        desk->speaker.muted = !desk->speaker.muted;
    } else {
        app->screen->act(app->screen, action);
    }
}

static void handle(App *app, const SDL_Event *event)
{
    Desk *desk = app->desk;
    if (event->type == SDL_DROPFILE || event->type == SDL_DROPTEXT) {
        desk_open(desk, event->drop.file);
        SDL_free(event->drop.file);
    } else if (event->type == SDL_RENDER_DEVICE_RESET) {
        painter_forget_textures(desk->painter);
    }
    Action actions[MAX_ACTIONS];
    int count = devices_translate(&app->devices, &desk->window, event, actions);
    for (int i = 0; i < count; i++) {
        char *pasted = actions[i].kind == ACTION_PASTE ? SDL_GetClipboardText() : NULL;
        if (pasted)
            actions[i].text = pasted;
        perform(app, actions[i]);
        SDL_free(pasted);
    }
}

/* Events are matched against the widgets on show, so those after a click or after Escape wait for
 * the picture that it brings. */
static void handle_events(App *app)
{
    Desk *desk = app->desk;
    for (SDL_Event event; !desk->leaving && !desk->ui.used && SDL_PollEvent(&event);) {
        handle(app, &event);
        if (event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_ESCAPE)
            break;
    }
}

static void draw(App *app, double now_ms)
{
    Desk *desk = app->desk;
    Vec2 size = desk->window.size;
    app->screen->draw(app->screen, now_ms);
    if (now_ms < desk->toast_until_ms)
        paint_notice(desk->painter, (Box){0, size.y - 100, size.x, 100}, desk->toast.text);
    ui_end(&desk->ui);
    /* Inputs go out before the wait for the screen's refresh. */
    network_run_until(&desk->network, 0);
    painter_present(desk->painter);
}

/*
 * Where presenting waits for the screen's refresh, that sets the pace, and the network gets a third
 * of each period, so that most messages are read, and timed, when they arrive. Elsewhere the clock
 * sets it.
 */
static double next_frame_ms(const Window *window, double started_ms)
{
    double period_ms = window_refresh_ms(window);
    return scalar_max(monotonic_ms() + period_ms / 3, started_ms + 0.9 * period_ms);
}

void app_run(Desk *desk)
{
    App app = {.desk = desk};
    open_screen(&app);
    while (!desk->quitting) {
        handle_events(&app);
        window_measure(&desk->window);
        if (desk->leaving)
            open_screen(&app);
        double now_ms = monotonic_ms();
        if (window_is_hidden(&desk->window)) {
            if (app.screen->idle)
                app.screen->idle(app.screen, now_ms);
            desk->ui.used = 0;
            network_run_until(&desk->network, now_ms + HIDDEN_PERIOD_MS);
        } else {
            draw(&app, now_ms);
            network_run_until(&desk->network, next_frame_ms(&desk->window, now_ms));
        }
    }
    app.screen->close(app.screen);
}
