#include "clients/sdl/room_screen.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "clients/native/program.h"
#include "clients/sdl/card.h"
#include "clients/sdl/cheers.h"
#include "clients/sdl/dialog.h"
#include "clients/sdl/layout.h"
#include "clients/sdl/party_view.h"
#include "clients/sdl/room_dialogs.h"
#include "clients/sdl/theme.h"

enum {
    BUTTON_SOURCE = 31,
    HINT_HEIGHT = 36, /* for two lines */
    CHEERS_WIDTH = 290,
    SLOW_ROUND_TRIP_MS = 200,
    ROUND_TRIP_SHOWN_MS = 500, /* a figure that changed with every frame could not be read */
    BRIEFING_MS = 8000,
    PRACTICE_BOTS = 3,
};

typedef struct RoomScreen {
    Screen screen;
    Visit visit;
    Cheers cheers;

    Client *practice;       /* the waiting room's game, which runs here */
    const Scene *practised; /* NULL outside the waiting room */
    bool practises;

    bool briefed; /* the user knows how this room's game is played */
    double briefing_since_ms;

    Sentence logged;
    PlaceChange logged_change;
    double round_trip_ms, round_trip_since_ms;
} RoomScreen;

static PartyStage stage_of(const RoomScreen *room)
{
    return room->visit.party->stage;
}

/* The one whose picture shows, and which the devices steer. */
static Client *shown_client(const RoomScreen *room)
{
    return room->practised ? room->practice : room->visit.remote.client;
}

static void tap(RoomScreen *room, Key key)
{
    client_key(shown_client(room), key, BUTTON_SOURCE, true);
    client_key(shown_client(room), key, BUTTON_SOURCE, false);
}

static void show_overlay(RoomScreen *room, Overlay overlay)
{
    room->visit.overlay = room->visit.overlay == overlay ? OVERLAY_NONE : overlay;
    client_release(shown_client(room));
}

static void take_seat(Visit *visit)
{
    client_take_seat(visit->remote.client, visit->app->name);
}

static void press_key(RoomScreen *room, Action action)
{
    bool is_sideways = action.key == KEY_LEFT || action.key == KEY_RIGHT;
    if (action.down && action.key == KEY_LAUNCH && visit_is_watching(&room->visit))
        take_seat(&room->visit);
    else if (action.down && !action.repeats && is_sideways && stage_of(room) == STAGE_RESULTS)
        party_step_vote(&room->visit, action.key == KEY_LEFT ? -1 : 1);
    else if (action.down && !action.repeats && is_sideways &&
             cheers_offer_finalists(room->visit.frame))
        cheers_step_favourite(&room->cheers, room->visit.frame, action.key == KEY_LEFT ? -1 : 1);
    else
        client_key(shown_client(room), action.key, action.source, action.down);
}

static void act(Screen *screen, Action action)
{
    RoomScreen *room = (RoomScreen *)screen;
    Visit *visit = &room->visit;
    bool is_press =
        action.down || action.pointer == POINTER_PRESSED || action.kind == ACTION_ACCEPT;
    bool ends_briefing = is_press && room->briefing_since_ms > 0 && !room->briefed;
    room->briefed |= ends_briefing;
    /* The key that hides the briefing must not start the game too. */
    if (ends_briefing && visit->frame->unstarted)
        return;
    switch (action.kind) {
    case ACTION_KEY: press_key(room, action); break;
    case ACTION_POINTER: client_pointer(shown_client(room), action.pixel, action.pointer); break;
    case ACTION_RELEASE: client_release(shown_client(room)); break;
    case ACTION_BACK: show_overlay(room, visit->overlay ? visit->overlay : OVERLAY_MENU); break;
    case ACTION_INVITE: show_overlay(room, OVERLAY_INVITATION); break;
    case ACTION_HELP: show_overlay(room, OVERLAY_HELP); break;
    case ACTION_CHEER:
        if (stage_of(room) != STAGE_NO_PARTY)
            cheer_send(&room->cheers, visit, action.source);
        break;
    case ACTION_ACCEPT:
        if (visit_is_watching(visit))
            take_seat(visit);
        else if (visit->frame->unstarted)
            client_act(visit->remote.client);
        else
            tap(room, KEY_LAUNCH);
        break;
    default: break;
    }
    net_client_flush(&visit->remote);
}

/* For the log. */
static Sentence describe_place(const Visit *visit)
{
    const Frame *frame = visit->frame;
    const Captions *captions = &visit->captions;
    PartyStage stage = visit->party->stage;
    if (stage != STAGE_NO_PARTY && stage != STAGE_PLAY)
        return sentence_of("At the party in %s. %s%s.", visit->address.room, captions->progress,
                           stage == STAGE_INTRO     ? ", about to begin"
                           : stage == STAGE_RESULTS ? ", over"
                                                    : "");
    if (!frame->scene || (frame->in_party && stage == STAGE_NO_PARTY))
        return (Sentence){""};
    const char *why = *captions->status ? captions->status : frame->problem;
    return sentence_of("%s %s in %s.%s%s", frame->me == NO_PLAYER ? "Watching" : "Playing",
                       frame->scene->title, visit->address.room, *why ? " " : "", why);
}

static Sentence describe_link(const Visit *visit)
{
    switch (visit->frame->link) {
    case LINK_CONNECTING:
    case LINK_FAILED: return visit_explain(visit);
    case LINK_STALLED: return (Sentence){"Nothing comes from the server. Waiting…"};
    case LINK_RECONNECTING: return (Sentence){"The connection is lost. Reconnecting…"};
    case LINK_LIVE: return describe_place(visit);
    default: return (Sentence){""};
    }
}

/* Keeps the captions, the log and the window's title up with the link. */
static void follow_link(RoomScreen *room)
{
    Visit *visit = &room->visit;
    AppContext *app = visit->app;
    net_client_flush(&visit->remote);
    captions_write(visit->frame, (CaptionsDef){0}, &visit->captions);
    app->from_command_line &= !visit->remote.reached;
    app->failed = visit->frame->link == LINK_FAILED;
    invitation_update(&visit->invitation);

    Sentence state = describe_link(visit);
    if (app->from_command_line && net_client_fatal_failure(&visit->remote))
        app_fail(app, state.text);
    else if (*state.text && !string_equal(state.text, room->logged.text))
        program_log("%s", state.text);
    if (*state.text)
        room->logged = state;
    if (visit->frame->place_change != room->logged_change && *visit->captions.notice)
        program_log("%s", visit->captions.notice);
    room->logged_change = visit->frame->place_change;
    app_set_title(app, visit->address.room);
}

/* In the waiting room a guest tries the first round's game, and a spectator sees bots play it. */
static void follow_practice(RoomScreen *room, double now_ms)
{
    const PartyInfo *party = room->visit.party;
    const Scene *scene = party->stage == STAGE_WAITING ? party->plan[0] : NULL;
    if (scene && !scene_has_demo(scene))
        scene = NULL;
    bool plays = party->you.guest != NO_GUEST;
    if (scene && (scene != room->practised || plays != room->practises))
        (plays ? client_practise : client_demonstrate)(room->practice, scene, PRACTICE_BOTS,
                                                       random_seed(), now_ms);
    room->practised = scene;
    room->practises = plays;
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
    const Frame *frame = room->visit.frame;
    if (now_ms - room->round_trip_since_ms > ROUND_TRIP_SHOWN_MS) {
        room->round_trip_ms = frame->round_trip_ms;
        room->round_trip_since_ms = now_ms;
    }
    bool live = frame->link == LINK_LIVE;
    char figure[32];
    snprintf(figure, sizeof figure, "%.0f ms", ceil(room->round_trip_ms));
    Box box = view->bar;
    cut_right(&box, 6);
    double width = paint_text(view->app->painter, box_at(box, 1),
                              live && room->round_trip_ms > 0 ? figure : WORDS[frame->link],
                              (Pen){13, THEME_MUTED, .align = 1});
    cut_right(&box, width + 10);
    paint_disc(view->app->painter, box_at(box, 1), 4,
               live && room->round_trip_ms < SLOW_ROUND_TRIP_MS ? THEME_ACCENT : THEME_GOLD);
    cut_right(&view->bar, fmax(width, 48) + 28);
}

static void draw_bar(RoomScreen *room, GameView *view, double now_ms)
{
    const Frame *frame = room->visit.frame;
    const PartyInfo *party = room->visit.party;
    bool is_open = party->stage == STAGE_NO_PARTY;
    if (game_view_button(view, (Button){"Menu", .icon = ICON_MENU}))
        show_overlay(room, OVERLAY_MENU);
    if (game_view_button(view, (Button){"Help", .icon = ICON_HELP}))
        show_overlay(room, OVERLAY_HELP);
    if (!party->code_hidden && game_view_button(view, (Button){.label = "Invite"}))
        show_overlay(room, OVERLAY_INVITATION);
    if (is_open && frame->me != NO_PLAYER && frame->status.can_pause &&
        game_view_button(view, (Button){"Pause", .icon = frame->paused ? ICON_PLAY : ICON_PAUSE}))
        tap(room, KEY_PAUSE);
    draw_link(room, view, now_ms);

    const Captions *captions = &room->visit.captions;
    game_view_title(view, *party->title ? party->title : room->visit.address.room,
                    sentence_of("%s%s%s", captions->own_place, *captions->own_place ? " · " : "",
                                captions->progress)
                        .text);
    if (is_open || party->stage == STAGE_PLAY)
        game_view_describe(view);
}

static void draw_side_note(GameView *view, const char *note)
{
    Painter *painter = view->app->painter;
    Pen pen = {14, THEME_GOLD, .align = 0.5, .max_width = view->side.width};
    if (!*note)
        return;
    Box words = cut_bottom(&view->side, painter_measure_paragraph(painter, note, pen) + GAP);
    paint_paragraph(painter, vec2(words.x + words.width / 2, words.y + 4), note, pen);
}

static void draw_code(const Visit *visit, GameView *view, double rows)
{
    AppContext *app = view->app;
    Box *side = &view->side;
    double size = fmin(side->width - 32, side->height - 20 * rows - 40);
    if (!visit->invitation.code || visit->party->code_hidden || size < 100)
        return;
    paint_text(app->painter, box_at(cut_bottom(side, 28), 0.5), "Scan to join",
               (Pen){14, THEME_INK, .bold = true, .align = 0.5});
    invitation_paint_code(&visit->invitation, app,
                          box_around(box_at(cut_bottom(side, size), 0.5), size, size));
    cut_bottom(side, GAP);
}

static void draw_side(RoomScreen *room, GameView *view)
{
    Visit *visit = &room->visit;
    const Frame *frame = visit->frame;
    PartyStage stage = stage_of(room);
    bool shows_game = stage == STAGE_NO_PARTY || stage == STAGE_PLAY;
    if (visit_is_watching(visit)) {
        if (ui_button(&view->app->ui, cut_bottom(&view->side, BUTTON_HEIGHT),
                      (Button){visit->captions.seat_action, .primary = true}))
            take_seat(visit);
        cut_bottom(&view->side, GAP);
    }
    if (visit_is_watching(visit) && stage != STAGE_NO_PARTY && *frame->problem)
        draw_side_note(view, frame->problem);
    else if (shows_game || stage == STAGE_WAITING)
        draw_side_note(view, visit->captions.status);
    if (visit_is_watching(visit) || stage == STAGE_WAITING)
        draw_code(visit, view,
                  shows_game ? frame->standing_count : visit->party->ranking.count + 3.0);
    if (shows_game)
        game_view_scores(view);
    else
        party_draw_standings(visit, view);
}

static Sentence how_to_cheer(const RoomScreen *room)
{
    const Standing *favourite = cheers_favourite(&room->cheers, room->visit.frame);
    if (favourite)
        return sentence_of("Cheer for %s with the keys 1 to 6.", favourite->name);
    return sentence_of("%sCheer with the keys 1 to 6.", cheers_offer_finalists(room->visit.frame)
                                                            ? "Left and Right pick a finalist. "
                                                            : "");
}

static void draw_foot(RoomScreen *room, GameView *view)
{
    AppContext *app = view->app;
    const Frame *shown = view->frame;
    PartyStage stage = stage_of(room);
    bool steers = shown->me != NO_PLAYER && stage != STAGE_RESULTS && stage != STAGE_FINISHED;
    Box foot = view->foot;
    if (stage != STAGE_NO_PARTY && (!steers || stage == STAGE_WAITING))
        cheers_draw_buttons(&room->cheers, &room->visit,
                            box_inset(cut_right(&foot, CHEERS_WIDTH), 0, 3));
    if (!shown->scene)
        return;
    Sentence cheering = how_to_cheer(room);
    const char *hint = steers                            ? how_to_hint(app, shown->scene)
                       : stage != STAGE_NO_PARTY         ? cheering.text
                       : visit_is_watching(&room->visit) ? "You are watching. Enter takes a seat."
                                                         : "You are watching.";
    Pen pen = {12, THEME_MUTED, .align = 0.5, .max_width = foot.width - 16};
    Vec2 top = box_at(foot, 0.5);
    top.y -= fmin(painter_measure_paragraph(app->painter, hint, pen), HINT_HEIGHT) / 2;
    paint_paragraph(app->painter, top, hint, pen);
}

static void draw_announcement(RoomScreen *room, GameView *view)
{
    Visit *visit = &room->visit;
    const Frame *frame = visit->frame;
    Ui *ui = &visit->app->ui;
    const char *action = visit->captions.action;
    bool has_replay = *frame->replay && frame->room->result.shown;
    int count = (*action != '\0') + has_replay;
    Box row = game_view_announce(view, &visit->captions, count);
    if (*action && ui_button(ui, box_column(row, 0, count, GAP), (Button){action, .primary = true}))
        client_act(visit->remote.client);
    if (has_replay && ui_button(ui, box_column(row, count - 1, count, GAP),
                                (Button){.label = "Watch the replay"}))
        visit_open_replay(visit, frame->replay);
}

/* The briefing goes with the first press, or by itself once the game is under way. */
static bool is_briefing(RoomScreen *room, const Frame *frame, double now_ms)
{
    if (room->briefed || frame->me == NO_PLAYER)
        return false;
    if (room->briefing_since_ms == 0)
        room->briefing_since_ms = now_ms;
    room->briefed = !frame->unstarted && now_ms - room->briefing_since_ms >= BRIEFING_MS;
    return !room->briefed;
}

static void draw_open_room(RoomScreen *room, GameView *view, double now_ms)
{
    const Frame *frame = view->frame;
    if (!frame->room->result.shown && is_briefing(room, frame, now_ms)) {
        Card card = {"How to play", frame->scene->title, .under = "Any key or click hides this"};
        card_show_how_to(view->app, view->picture, card, (HowTo){frame->scene, shown_client(room)});
    } else {
        draw_announcement(room, view);
    }
}

static void draw(Screen *screen, double now_ms)
{
    RoomScreen *room = (RoomScreen *)screen;
    Visit *visit = &room->visit;
    AppContext *app = visit->app;
    follow_practice(room, now_ms);
    if (room->practised)
        client_advance(visit->remote.client, now_ms);
    GameView view = game_view_begin(app, shown_client(room), HINT_HEIGHT, now_ms);
    follow_link(room);

    game_view_offer_buttons(&view);
    draw_bar(room, &view, now_ms);
    draw_side(room, &view);
    draw_foot(room, &view);
    if (stage_of(room) != STAGE_NO_PARTY)
        party_draw_stage(visit, &view);
    else if (view.frame->scene && !visit->frame->in_party)
        draw_open_room(room, &view, now_ms);
    else if (visit->frame->link != LINK_FAILED)
        paint_text(app->painter, box_at(view.picture, 0.5), "Connecting…",
                   (Pen){20, THEME_MUTED, .align = 0.5});
    cheers_draw(&room->cheers, app, visit->frame, view.picture, now_ms);

    Sentence state = describe_link(visit);
    if (visit->frame->link != LINK_LIVE && visit->frame->link != LINK_FAILED && *state.text)
        paint_notice(app->painter, view.picture, state.text);
    else if (*visit->captions.notice)
        paint_notice(app->painter, view.picture, visit->captions.notice);
    room_dialogs_draw(visit, (HowTo){view.frame->scene, shown_client(room)}, now_ms);
    net_client_flush(&visit->remote);
}

static void idle(Screen *screen, double now_ms)
{
    RoomScreen *room = (RoomScreen *)screen;
    client_advance(room->visit.remote.client, now_ms);
    follow_link(room);
}

static void close_screen(Screen *screen)
{
    RoomScreen *room = (RoomScreen *)screen;
    visit_end(&room->visit);
    free(room->practice);
    free(room);
}

Screen *room_screen_open(AppContext *app)
{
    RoomScreen *room = must_have(calloc(1, sizeof *room));
    room->screen = (Screen){act, draw, idle, close_screen};
    room->practice = client_create(must_have(malloc(client_size())));
    room->briefed = app->destination.briefed;
    visit_begin(&room->visit, app, &app->destination.address, &app->destination.new_room);
    return &room->screen;
}
