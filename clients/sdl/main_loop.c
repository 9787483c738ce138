#include "clients/sdl/main_loop.h"

#include "clients/sdl/devices.h"
#include "clients/sdl/game_view.h"
#include "clients/sdl/lobby_screen.h"
#include "clients/sdl/replay_screen.h"
#include "clients/sdl/room_screen.h"

enum {
    HIDDEN_PERIOD_MS = 100
};

typedef struct MainLoop {
    AppContext *app;
    Screen *screen;
    InputDevices devices;
} MainLoop;

static void open_screen(MainLoop *loop)
{
    AppContext *app = loop->app;
    const Destination *destination = &app->destination;
    if (loop->screen)
        loop->screen->close(loop->screen);
    app->leaving = app->failed = false;
    app->pad = (ButtonPad){0};
    app->ui = (Ui){.painter = app->painter};
    if (*destination->file || *destination->address.replay)
        loop->screen = replay_screen_open(app);
    else if (*destination->address.room)
        loop->screen = room_screen_open(app);
    else
        loop->screen = lobby_screen_open(app);
}

static void perform(MainLoop *loop, Action action)
{
    AppContext *app = loop->app;
    if (action.kind == ACTION_POINTER)
        app->touch = action.is_finger;
    if (ui_act(&app->ui, action))
        return;
    if (action.kind == ACTION_QUIT) {
        app->quitting = true;
    } else if (action.kind == ACTION_FULL_SCREEN) {
        window_toggle_full_screen(&app->window);
    } else if (action.kind == ACTION_MUTE) {
        app->speaker.muted = !app->speaker.muted;
    } else {
        loop->screen->act(loop->screen, action);
    }
}

static void handle(MainLoop *loop, const SDL_Event *event)
{
    AppContext *app = loop->app;
    if (event->type == SDL_DROPFILE || event->type == SDL_DROPTEXT) {
        app_open(app, event->drop.file);
        SDL_free(event->drop.file);
    } else if (event->type == SDL_RENDER_DEVICE_RESET) {
        painter_forget_textures(app->painter);
    }
    loop->devices.pad = app->ui.takes_keys ? (ButtonPad){0} : app->pad;
    Action actions[MAX_ACTIONS];
    int count = devices_translate(&loop->devices, &app->window, event, actions);
    for (int i = 0; i < count; i++) {
        char *pasted = actions[i].kind == ACTION_PASTE ? SDL_GetClipboardText() : NULL;
        if (pasted)
            actions[i].text = pasted;
        perform(loop, actions[i]);
        SDL_free(pasted);
    }
}

/* Events are matched against the widgets on show, so those after a click or after Escape wait for
 * the picture that it brings. */
static void handle_events(MainLoop *loop)
{
    AppContext *app = loop->app;
    for (SDL_Event event; !app->leaving && !app->ui.used && SDL_PollEvent(&event);) {
        handle(loop, &event);
        if (event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_ESCAPE)
            break;
    }
}

static void draw(MainLoop *loop, double now_ms)
{
    AppContext *app = loop->app;
    Vec2 size = app->window.size;
    loop->screen->draw(loop->screen, now_ms);
    if (now_ms < app->toast_until_ms)
        paint_notice(app->painter, (Box){0, size.y - 100, size.x, 100}, app->toast.text);
    ui_end(&app->ui);
    /* Inputs go out before the wait for the screen's refresh. */
    network_run_until(&app->network, 0);
    painter_present(app->painter);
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

void main_loop_run(AppContext *app)
{
    MainLoop loop = {.app = app};
    open_screen(&loop);
    while (!app->quitting) {
        handle_events(&loop);
        window_measure(&app->window);
        if (app->leaving)
            open_screen(&loop);
        double now_ms = monotonic_ms();
        if (window_is_hidden(&app->window)) {
            if (loop.screen->idle)
                loop.screen->idle(loop.screen, now_ms);
            app->ui.used = 0;
            network_run_until(&app->network, now_ms + HIDDEN_PERIOD_MS);
        } else {
            draw(&loop, now_ms);
            network_run_until(&app->network, next_frame_ms(&app->window, now_ms));
        }
    }
    loop.screen->close(loop.screen);
}
