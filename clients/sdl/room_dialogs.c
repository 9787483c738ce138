#include "clients/sdl/room_dialogs.h"

#include "clients/sdl/card.h"
#include "clients/sdl/dialog.h"
#include "clients/sdl/layout.h"
#include "common/scenes.h"

enum {
    MAX_INVENTIONS = 16,
};

static bool menu_button(Ui *ui, Box *rest, Button button)
{
    Box box = cut_top(rest, BUTTON_HEIGHT);
    cut_top(rest, GAP);
    return ui_button(ui, box, button);
}

static void draw_menu(Visit *visit)
{
    AppContext *app = visit->app;
    const Frame *frame = visit->frame;
    Ui *ui = &app->ui;
    Client *client = visit->remote.client;
    Box rest = dialog_begin(ui, app->window.size,
                            (Dialog){visit->address.room, NULL, 7 * (BUTTON_HEIGHT + GAP) - GAP});
    if (menu_button(ui, &rest, (Button){"Back to the game", .primary = true}))
        visit->overlay = OVERLAY_NONE;
    bool playing = !visit_is_watching(visit);
    if (menu_button(ui, &rest,
                    (Button){playing ? "Just watch" : "Take a seat", "menu",
                             .disabled = frame->link != LINK_LIVE})) {
        if (playing)
            client_watch(client);
        else
            client_take_seat(client, app->name);
        visit->overlay = OVERLAY_NONE;
    }
    if (menu_button(ui, &rest, (Button){.label = "How to play (H)"}))
        visit->overlay = OVERLAY_HELP;
    if (menu_button(ui, &rest, (Button){.label = "Invite others (I)"}))
        visit->overlay = OVERLAY_INVITATION;
    if (menu_button(ui, &rest, (Button){.label = "Sound on or off (M)"})) {
        app->speaker.muted = !app->speaker.muted;
        app_toast(app, app->speaker.muted ? "Sound is off." : "Sound is on.");
    }
    if (menu_button(ui, &rest, (Button){.label = "Full screen (F)"}))
        window_toggle_full_screen(&app->window);
    if (menu_button(ui, &rest, (Button){.label = "Leave for the lobby"}))
        app_go_to_lobby(app);
}

static void offer_to_open(Visit *visit, const char *sentence)
{
    AppContext *app = visit->app;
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
                      (Button){SCENES[i]->title, SCENES[i]->world->mode, .primary = true})) {
            NewRoom new_room = new_room_of(SCENES[i]->world);
            new_room.bots = new_room_usual_bots(new_room.world);
            visit_connect(visit, &new_room);
        }
    }
    if (ui_button(&app->ui, rest, (Button){.label = "Back to the lobby"}))
        app_go_to_lobby(app);
}

static void ask_for_password(Visit *visit)
{
    AppContext *app = visit->app;
    Ui *ui = &app->ui;
    const char *text = visit->gave_password ? "That was not it. Ask the host, and try again."
                                            : "Ask the host for it.";
    Box rest = dialog_begin(ui, app->window.size,
                            (Dialog){"This party has a password", text, 2 * BUTTON_HEIGHT + GAP});
    bool entered = ui_field(ui, cut_top(&rest, BUTTON_HEIGHT), "Password", app->password,
                            sizeof app->password);
    if (ui->focused == 0)
        ui_focus_last(ui);
    cut_top(&rest, GAP);
    if (ui_button(ui, box_column(rest, 0, 2, GAP), (Button){"Join", .primary = true}) || entered)
        visit_connect(visit, NULL);
    if (ui_button(ui, box_column(rest, 1, 2, GAP), (Button){.label = "Back to the lobby"}))
        app_go_to_lobby(app);
}

static void draw_problem(Visit *visit, double now_ms)
{
    AppContext *app = visit->app;
    const Frame *frame = visit->frame;
    Sentence sentence = visit_explain(visit);
    visit->overlay = OVERLAY_NONE;
    if (string_equal(frame->problem_code, "no_such_room")) {
        offer_to_open(visit, sentence.text);
        return;
    }
    uint32_t inventions = app->destination.inventions;
    if (string_equal(frame->problem_code, "blocked_room") && inventions > 0 &&
        inventions < MAX_INVENTIONS) {
        Destination another = app->destination;
        destination_invent_room(&another);
        app_go(app, &another);
        return;
    }
    if (string_equal(frame->problem_code, "bad_password")) {
        ask_for_password(visit);
        return;
    }
    bool replaced = string_equal(frame->problem_code, "replaced");
    Answer answer = dialog_problem(&app->ui, app->window.size, "Not connected", sentence.text,
                                   replaced ? "Play here" : "Try again");
    if (answer == ANSWER_LOBBY)
        app_go_to_lobby(app);
    else if (answer == ANSWER_WAY_ON && string_equal(frame->problem_code, "wrong_world"))
        visit_connect(visit, NULL);
    else if (answer == ANSWER_WAY_ON)
        client_retry(visit->remote.client, now_ms);
}

static void draw_help(Visit *visit, HowTo how_to)
{
    AppContext *app = visit->app;
    Vec2 size = app->window.size;
    ui_begin_modal(&app->ui, size);
    Card card = {"How to play", how_to.scene->title, .foot_height = BUTTON_HEIGHT};
    Box foot = card_show_how_to(app, (Box){0, 0, size.x, size.y}, card, how_to);
    if (ui_button(&app->ui, box_around(box_at(foot, 0.5), 220, foot.height),
                  (Button){"Back to the game", .primary = true}))
        visit->overlay = OVERLAY_NONE;
}

void room_dialogs_draw(Visit *visit, HowTo how_to, double now_ms)
{
    if (visit->frame->link == LINK_FAILED)
        draw_problem(visit, now_ms);
    else if (visit->overlay == OVERLAY_MENU)
        draw_menu(visit);
    else if (visit->overlay == OVERLAY_HELP && how_to.scene)
        draw_help(visit, how_to);
    else if (visit->overlay != OVERLAY_INVITATION ||
             !invitation_show_dialog(&visit->invitation, visit->app))
        visit->overlay = OVERLAY_NONE;
}
