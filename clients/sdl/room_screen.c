#include "clients/sdl/room_screen.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "clients/native/program.h"
#include "clients/native/remote.h"
#include "clients/sdl/dialog.h"
#include "clients/sdl/game_view.h"
#include "clients/sdl/invitation.h"
#include "clients/sdl/layout.h"
#include "clients/sdl/theme.h"
#include "common/scenes.h"
#include "common/text.h"

enum {
    BUTTON_SOURCE = 31,
    HINT_HEIGHT = 36, /* for two lines */
    SLOW_ROUND_TRIP_MS = 200,
    ROUND_TRIP_SHOWN_MS = 500, /* a figure that changed with every frame could not be read */
};

typedef enum Overlay {
    OVERLAY_NONE,
    OVERLAY_MENU,
    OVERLAY_INVITATION,
} Overlay;

typedef struct RoomScreen {
    Screen screen;
    AppContext *app;
    WebAddress address;
    NetClient remote;
    Invite invitation;
    Overlay overlay;

    /* As of the last frame. */
    bool watching, can_sit;
    char news[PROBLEM_SIZE + sizeof(Sentence)];
    double round_trip_ms, round_trip_since_ms;
} RoomScreen;

static void connect_room(RoomScreen *room, const Scene *scene, int bots)
{
    char options[128] = "";
    if (scene) {
        const char *mode = scene->world->mode;
        snprintf(options, sizeof options, "{\"bots\":%d%s%s%s}", bots, *mode ? ",\"mode\":\"" : "",
                 mode, *mode ? "\"" : "");
    }
    remote_connect(&room->remote, &room->address,
                   (ClientDef){.name = room->app->name,
                               .watch = room->address.watch,
                               .world = scene ? scene->world->name : NULL,
                               .options = options});
}

static void tap(RoomScreen *room, Key key)
{
    client_key(room->remote.client, key, BUTTON_SOURCE, true);
    client_key(room->remote.client, key, BUTTON_SOURCE, false);
}

static void show_overlay(RoomScreen *room, Overlay overlay)
{
    room->overlay = overlay;
    client_release(room->remote.client);
}

static void act(Screen *screen, Action action)
{
    RoomScreen *room = (RoomScreen *)screen;
    Client *client = room->remote.client;
    bool launches = action.kind == ACTION_KEY && action.key == KEY_LAUNCH && action.down;
    if (room->can_sit && (launches || action.kind == ACTION_ACCEPT))
        client_take_seat(client, room->app->name);
    else if (action.kind == ACTION_ACCEPT)
        tap(room, KEY_LAUNCH);
    else if (action.kind == ACTION_KEY)
        client_key(client, action.key, action.source, action.down);
    else if (action.kind == ACTION_POINTER)
        client_pointer(client, action.pixel, action.pointer);
    else if (action.kind == ACTION_RELEASE)
        client_release(client);
    else if (action.kind == ACTION_BACK)
        show_overlay(room, room->overlay == OVERLAY_NONE ? OVERLAY_MENU : OVERLAY_NONE);
    else if (action.kind == ACTION_INVITE)
        show_overlay(room, OVERLAY_INVITATION);
    remote_flush(&room->remote);
}

/* The socket knows better than the core why a server cannot be reached. */
static Sentence explain(const RoomScreen *room, const Frame *frame)
{
    Sentence sentence = failure_describe(room->remote.failure, &room->address);
    if (string_equal(frame->problem_code, "no_such_room"))
        snprintf(sentence.text, sizeof sentence.text, "There is no room called \"%s\" just now.",
                 room->address.room);
    else if (!*sentence.text)
        text_copy(sentence.text, sizeof sentence.text, frame->problem);
    return sentence;
}

static Sentence link_news(const RoomScreen *room, const Frame *frame)
{
    Sentence news = {""};
    switch (frame->link) {
    case LINK_IDLE: break;
    case LINK_CONNECTING: return explain(room, frame);
    case LINK_STALLED: return (Sentence){"Nothing comes from the server. Waiting…"};
    case LINK_RECONNECTING: return (Sentence){"The connection is lost. Reconnecting…"};
    case LINK_FAILED: return explain(room, frame);
    case LINK_LIVE:
        if (frame->scene)
            snprintf(news.text, sizeof news.text, "%s %s in %s.%s%s",
                     frame->me == NO_PLAYER ? "Watching" : "Playing", frame->scene->title,
                     room->address.room, *frame->problem ? " " : "", frame->problem);
        break;
    }
    return news;
}

/* Keeps the log and the window's title up with the link. */
static void follow_link(RoomScreen *room, const Frame *frame)
{
    AppContext *app = room->app;
    room->watching = frame->link == LINK_LIVE && frame->scene && frame->me == NO_PLAYER;
    room->can_sit = room->watching && frame->free_seats > 0;
    app->on_errand &= !room->remote.reached;
    app->failed = frame->link == LINK_FAILED;
    invitation_update(&room->invitation);

    Sentence news = link_news(room, frame);
    if (app->on_errand && remote_dead_end(&room->remote))
        app_fail(app, news.text);
    else if (*news.text && !string_equal(news.text, room->news))
        program_log("%s", news.text);
    if (*news.text)
        text_copy(room->news, sizeof room->news, news.text);
    app_set_title(app, room->address.room);
}

static void draw_link(RoomScreen *room, GameView *view, double now_ms)
{
    static const char *const WORDS[] = {
        [LINK_IDLE] = "Offline",
        [LINK_CONNECTING] = "Connecting",
        [LINK_LIVE] = "Live",
        [LINK_STALLED] = "Weak link",
        [LINK_RECONNECTING] = "Reconnecting",
        [LINK_FAILED] = "Offline",
    };
    const Frame *frame = view->frame;
    if (now_ms - room->round_trip_since_ms > ROUND_TRIP_SHOWN_MS) {
        room->round_trip_ms = frame->round_trip_ms;
        room->round_trip_since_ms = now_ms;
    }
    bool live = frame->link == LINK_LIVE;
    char figure[32];
    snprintf(figure, sizeof figure, "%.0f ms", ceil(room->round_trip_ms));
    Box box = view->bar;
    cut_right(&box, 6);
    double width = paint_text(room->app->painter, box_at(box, 1),
                              live && room->round_trip_ms > 0 ? figure : WORDS[frame->link],
                              (Pen){13, THEME_MUTED, .align = 1});
    cut_right(&box, width + 10);
    paint_disc(room->app->painter, box_at(box, 1), 4,
               live && room->round_trip_ms < SLOW_ROUND_TRIP_MS ? THEME_ACCENT : THEME_GOLD);
    cut_right(&view->bar, fmax(width, 48) + 28);
}

static void draw_bar(RoomScreen *room, GameView *view, double now_ms)
{
    const Frame *frame = view->frame;
    if (game_view_button(view, (Button){"Menu", .icon = ICON_MENU}))
        show_overlay(room, OVERLAY_MENU);
    if (game_view_button(view, (Button){.label = "Invite"}))
        show_overlay(room, OVERLAY_INVITATION);
    if (frame->me != NO_PLAYER && frame->status.can_pause &&
        game_view_button(view, (Button){"Pause", .icon = ICON_PAUSE}))
        tap(room, KEY_PAUSE);
    draw_link(room, view, now_ms);
}

static void draw_seat_offer(RoomScreen *room, GameView *view)
{
    AppContext *app = room->app;
    const Frame *frame = view->frame;
    Box *side = &view->side;
    if (ui_button(&app->ui, cut_bottom(side, BUTTON_HEIGHT),
                  (Button){"Take a seat", .primary = true, .disabled = !room->can_sit}))
        client_take_seat(room->remote.client, app->name);

    const char *news = *frame->problem ? frame->problem : "Every seat is taken.";
    if (room->can_sit)
        news = *frame->problem ? "A seat is free for you." : "";
    Pen pen = {13, THEME_GOLD, .align = 0.5, .max_width = side->width};
    Box words = cut_bottom(side, painter_measure_paragraph(app->painter, news, pen) + GAP);
    paint_paragraph(app->painter, vec2(words.x + words.width / 2, words.y + 4), news, pen);

    double size = fmin(side->width - 32, side->height - 20.0 * frame->standing_count - 40);
    if (room->invitation.code && size >= 100) {
        paint_text(app->painter, box_at(cut_bottom(side, 28), 0.5), "Scan to join",
                   (Pen){14, THEME_INK, .bold = true, .align = 0.5});
        invitation_paint_code(&room->invitation, app,
                              box_around(box_at(cut_bottom(side, size), 0.5), size, size));
        cut_bottom(side, GAP);
    }
}

static void draw_hint(RoomScreen *room, GameView *view)
{
    const Frame *frame = view->frame;
    if (!frame->scene)
        return;
    const char *hint = room->app->touch ? frame->scene->touch_hint : frame->scene->keys_hint;
    if (frame->me == NO_PLAYER)
        hint = room->can_sit ? "You are watching. Enter takes a seat." : "You are watching.";
    Painter *painter = room->app->painter;
    Pen pen = {12, THEME_MUTED, .align = 0.5, .max_width = view->foot.width - 16};
    Vec2 top = box_at(view->foot, 0.5);
    top.y -= painter_measure_paragraph(painter, hint ? hint : "", pen) / 2;
    paint_paragraph(painter, top, hint ? hint : "", pen);
}

static void draw_announcement(RoomScreen *room, GameView *view)
{
    const Frame *frame = view->frame;
    Ui *ui = &room->app->ui;
    bool has_action = frame->me != NO_PLAYER && *frame->status.action;
    bool has_replay = frame->status.results && *frame->replay;
    int count = has_action + has_replay;
    Box row = game_view_announce(view, count);
    if (has_action && ui_button(ui, box_column(row, 0, count, GAP),
                                (Button){frame->status.action, .primary = true}))
        tap(room, KEY_LAUNCH);
    if (has_replay && ui_button(ui, box_column(row, count - 1, count, GAP),
                                (Button){.label = "Watch the replay"})) {
        char link[URL_SIZE + 64];
        snprintf(link, sizeof link, "%s?replay=%s", address_lobby(&room->address).text,
                 frame->replay);
        app_open(room->app, link);
    }
}

static bool menu_button(Ui *ui, Box *rest, Button button)
{
    Box box = cut_top(rest, BUTTON_HEIGHT);
    cut_top(rest, GAP);
    return ui_button(ui, box, button);
}

static void draw_menu(RoomScreen *room, const Frame *frame)
{
    AppContext *app = room->app;
    Ui *ui = &app->ui;
    Client *client = room->remote.client;
    Box rest = dialog_begin(ui, app->window.size,
                            (Dialog){room->address.room, NULL, 6 * (BUTTON_HEIGHT + GAP) - GAP});
    if (menu_button(ui, &rest, (Button){"Back to the game", .primary = true}))
        room->overlay = OVERLAY_NONE;
    bool playing = frame->me != NO_PLAYER;
    if (menu_button(ui, &rest,
                    (Button){playing ? "Just watch" : "Take a seat", "menu",
                             .disabled = !playing && !room->can_sit})) {
        if (playing)
            client_watch(client);
        else
            client_take_seat(client, app->name);
        room->overlay = OVERLAY_NONE;
    }
    if (menu_button(ui, &rest, (Button){.label = "Invite others (I)"}))
        room->overlay = OVERLAY_INVITATION;
    if (menu_button(ui, &rest, (Button){.label = "Sound on or off (M)"})) {
        app->speaker.muted = !app->speaker.muted;
        app_toast(app, app->speaker.muted ? "Sound is off." : "Sound is on.");
    }
    if (menu_button(ui, &rest, (Button){.label = "Full screen (F)"}))
        window_toggle_full_screen(&app->window);
    if (menu_button(ui, &rest, (Button){.label = "Leave for the lobby"}))
        app_go_to_lobby(app);
}

static void offer_to_open(RoomScreen *room, const char *sentence)
{
    AppContext *app = room->app;
    int count = 0;
    while (SCENES[count])
        count++;
    int rows = (count + 1) / 2;
    Box rest = dialog_begin(
        &app->ui, app->window.size,
        (Dialog){"Open this room?", sentence, rows * (BUTTON_HEIGHT + GAP) + BUTTON_HEIGHT});
    Box row = {0};
    for (int i = 0; i < count; i++) {
        if (i % 2 == 0)
            row = cut_top(&rest, BUTTON_HEIGHT + GAP);
        row.height = BUTTON_HEIGHT;
        if (ui_button(&app->ui, box_column(row, i % 2, 2, GAP),
                      (Button){SCENES[i]->title, SCENES[i]->world->mode, .primary = true}))
            connect_room(room, SCENES[i], 0);
    }
    if (ui_button(&app->ui, rest, (Button){.label = "Back to the lobby"}))
        app_go_to_lobby(app);
}

static void draw_problem(RoomScreen *room, const Frame *frame, double now_ms)
{
    AppContext *app = room->app;
    Sentence sentence = explain(room, frame);
    room->overlay = OVERLAY_NONE;
    if (string_equal(frame->problem_code, "no_such_room")) {
        offer_to_open(room, sentence.text);
        return;
    }
    bool replaced = string_equal(frame->problem_code, "replaced");
    Answer answer = dialog_problem(&app->ui, app->window.size, "Not connected", sentence.text,
                                   replaced ? "Play here" : "Try again");
    if (answer == ANSWER_LOBBY)
        app_go_to_lobby(app);
    else if (answer == ANSWER_WAY_ON && string_equal(frame->problem_code, "wrong_world"))
        connect_room(room, NULL, 0);
    else if (answer == ANSWER_WAY_ON)
        client_retry(room->remote.client, now_ms);
}

static void draw(Screen *screen, double now_ms)
{
    RoomScreen *room = (RoomScreen *)screen;
    AppContext *app = room->app;
    GameView view = game_view_begin(app, room->remote.client, HINT_HEIGHT, now_ms);
    const Frame *frame = view.frame;
    remote_flush(&room->remote);
    follow_link(room, frame);

    draw_bar(room, &view, now_ms);
    if (room->watching)
        draw_seat_offer(room, &view);
    game_view_describe(&view, room->address.room);
    draw_hint(room, &view);
    draw_announcement(room, &view);
    if (!frame->scene && frame->link != LINK_FAILED)
        paint_text(app->painter, box_at(view.picture, 0.5), "Connecting…",
                   (Pen){20, THEME_MUTED, .align = 0.5});
    Sentence news = link_news(room, frame);
    if (frame->link != LINK_LIVE && frame->link != LINK_FAILED && *news.text)
        paint_notice(app->painter, view.picture, news.text);

    if (frame->link == LINK_FAILED)
        draw_problem(room, frame, now_ms);
    else if (room->overlay == OVERLAY_MENU)
        draw_menu(room, frame);
    else if (room->overlay == OVERLAY_INVITATION && !invitation_show_dialog(&room->invitation, app))
        room->overlay = OVERLAY_NONE;
    remote_flush(&room->remote);
}

static void idle(Screen *screen, double now_ms)
{
    RoomScreen *room = (RoomScreen *)screen;
    follow_link(room, client_advance(room->remote.client, now_ms));
    remote_flush(&room->remote);
}

static void close_screen(Screen *screen)
{
    RoomScreen *room = (RoomScreen *)screen;
    remote_destroy(&room->remote);
    invitation_clear(&room->invitation);
    free(room);
}

Screen *room_screen_open(AppContext *app)
{
    RoomScreen *room = must_have(calloc(1, sizeof *room));
    room->screen = (Screen){act, draw, idle, close_screen};
    room->app = app;
    room->address = app->destination.address;
    remote_create(&room->remote, &app->network);
    connect_room(room, app->destination.scene, app->destination.bots);
    invitation_start(&room->invitation, &app->network, &room->address);
    return &room->screen;
}
