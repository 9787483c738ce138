#include "clients/sdl/replay_screen.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "clients/native/download.h"
#include "clients/native/program.h"
#include "clients/sdl/dialog.h"
#include "clients/sdl/game_view.h"
#include "clients/sdl/layout.h"
#include "clients/sdl/theme.h"
#include "common/text.h"

enum {
    MAX_REPLAY_SIZE = 64 * 1024 * 1024,
    TRANSPORT_HEIGHT = 54,
    SKIP_MS = 5000,
    NORMAL_SPEED = 2,
};

static const double SPEEDS[] = {0.25, 0.5, 1, 2, 4, 8};

typedef struct ReplayScreen {
    Screen screen;
    AppContext *app;
    Client *client;
    Download file; /* one from disk is read into its body too */
    Sentence problem;
    bool paused;
    int speed; /* in SPEEDS */
    double position_ms, duration_ms;
} ReplayScreen;

static void fail(ReplayScreen *replay, const char *reason)
{
    const Destination *source = &replay->app->destination;
    snprintf(replay->problem.text, sizeof replay->problem.text, "Cannot play %.300s: %.600s",
             *source->file ? source->file : "the replay", reason);
    app_fail(replay->app, replay->problem.text);
}

static void play(ReplayScreen *replay)
{
    client_play_replay(replay->client, buffer_bytes(&replay->file.body), monotonic_ms());
}

static void read_file(ReplayScreen *replay, const char *path)
{
    FILE *file = fopen(path, "rb");
    uint8_t piece[16384];
    bool fits = true;
    for (size_t size; file && fits && (size = fread(piece, 1, sizeof piece, file)) > 0;)
        fits = buffer_add(&replay->file.body, (Bytes){piece, size}, MAX_REPLAY_SIZE);

    char reason[160];
    snprintf(reason, sizeof reason, "%s. Give the name of a replay file, or a link.",
             strerror(errno));
    if (!file || ferror(file))
        fail(replay, reason);
    else if (!fits)
        fail(replay, "It is too large to be a replay.");
    else
        play(replay);
    if (file)
        fclose(file);
}

static void follow_download(ReplayScreen *replay)
{
    if (!download_has_just_ended(&replay->file))
        return;
    Failure failure = replay->file.failure;
    if (failure.kind == FAILURE_NONE)
        play(replay);
    else if (failure.kind == FAILURE_STATUS && failure.status == 404)
        fail(replay, "The server does not have it. It keeps only the newest ones.");
    else
        fail(replay, failure_describe(failure, &replay->app->destination.address).text);
}

static void seek(ReplayScreen *replay, double position_ms)
{
    replay->position_ms = scalar_clamp(position_ms, 0, replay->duration_ms);
    client_seek(replay->client, replay->position_ms);
}

static bool is_at_end(const ReplayScreen *replay)
{
    return replay->duration_ms > 0 && replay->position_ms >= replay->duration_ms;
}

static void toggle_pause(ReplayScreen *replay)
{
    replay->paused = !replay->paused && !is_at_end(replay);
    if (is_at_end(replay))
        seek(replay, 0);
}

static void press_key(ReplayScreen *replay, Key key)
{
    switch (key) {
    case KEY_LEFT: seek(replay, replay->position_ms - SKIP_MS); break;
    case KEY_RIGHT: seek(replay, replay->position_ms + SKIP_MS); break;
    case KEY_UP: replay->speed += replay->speed + 1 < (int)COUNT_OF(SPEEDS); break;
    case KEY_DOWN: replay->speed -= replay->speed > 0; break;
    case KEY_LAUNCH:
    case KEY_PAUSE: toggle_pause(replay); break;
    default: break;
    }
}

static void act(Screen *screen, Action action)
{
    ReplayScreen *replay = (ReplayScreen *)screen;
    if (action.kind == ACTION_KEY && action.down)
        press_key(replay, action.key);
    else if (action.kind == ACTION_ACCEPT)
        toggle_pause(replay);
    else if (action.kind == ACTION_BACK)
        app_go_to_lobby(replay->app);
}

static void draw_transport(ReplayScreen *replay, Box box)
{
    AppContext *app = replay->app;
    bool standing = replay->paused || is_at_end(replay);
    if (ui_button(&app->ui, cut_left(&box, box.height),
                  (Button){"Play", .icon = standing ? ICON_PLAY : ICON_PAUSE, .primary = true}))
        toggle_pause(replay);

    char speed[16], time[48], title[96];
    snprintf(speed, sizeof speed, "%g×", SPEEDS[replay->speed]);
    if (ui_button(&app->ui, cut_right(&box, 68), (Button){.label = speed}))
        replay->speed = (replay->speed + 1) % (int)COUNT_OF(SPEEDS);

    int at = (int)(replay->position_ms / 1000), length = (int)(replay->duration_ms / 1000);
    snprintf(time, sizeof time, "%d:%02d / %d:%02d", at / 60, at % 60, length / 60, length % 60);
    paint_text(app->painter, box_at(cut_right(&box, 124), 0.5), time,
               (Pen){14, THEME_INK, .align = 0.5});
    snprintf(title, sizeof title, "Replay %s at %gx%s", time, SPEEDS[replay->speed],
             standing ? ", paused" : "");
    app_set_title(app, title);

    double share = replay->position_ms / replay->duration_ms;
    if (ui_slider(&app->ui, box_inset(box, GAP, 0), &share))
        seek(replay, share * replay->duration_ms);
}

static void draw(Screen *screen, double now_ms)
{
    ReplayScreen *replay = (ReplayScreen *)screen;
    AppContext *app = replay->app;
    client_set_speed(replay->client, replay->paused ? 0 : SPEEDS[replay->speed]);
    GameView view = game_view_begin(app, replay->client, TRANSPORT_HEIGHT, now_ms);
    const Frame *frame = view.frame;
    replay->position_ms = frame->position_ms;
    replay->duration_ms = frame->duration_ms;
    app->from_command_line &= !frame->scene;
    if (frame->link == LINK_FAILED && !*replay->problem.text)
        fail(replay, frame->problem);

    game_view_title(&view, "Replay", "");
    game_view_describe(&view);
    game_view_scores(&view);
    Captions captions;
    captions_write(frame, (CaptionsDef){0}, &captions);
    game_view_announce(&view, &captions, 0);
    if (frame->scene)
        draw_transport(replay, box_inset(view.foot, 8, 8));
    else if (!*replay->problem.text)
        paint_text(app->painter, box_at(view.picture, 0.5), "Loading…",
                   (Pen){20, THEME_MUTED, .align = 0.5});
    if (*replay->problem.text &&
        dialog_problem(&app->ui, app->window.size, "No replay", replay->problem.text, NULL))
        app_go_to_lobby(app);
    follow_download(replay);
}

static void close_screen(Screen *screen)
{
    ReplayScreen *replay = (ReplayScreen *)screen;
    download_clear(&replay->file);
    free(replay->client);
    free(replay);
}

Screen *replay_screen_open(AppContext *app)
{
    ReplayScreen *replay = must_have(calloc(1, sizeof *replay));
    replay->screen = (Screen){.act = act, .draw = draw, .close = close_screen};
    replay->app = app;
    replay->client = client_create(must_have(malloc(client_size())));
    replay->speed = NORMAL_SPEED;
    app_set_title(app, "Replay");

    const Destination *source = &app->destination;
    char path[64];
    snprintf(path, sizeof path, "api/replays/%s", source->address.replay);
    if (*source->file)
        read_file(replay, source->file);
    else
        download_start(&replay->file, &app->network, &source->address, path, MAX_REPLAY_SIZE);
    return &replay->screen;
}
