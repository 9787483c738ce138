#include "clients/sdl/lobby_screen.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "clients/native/download.h"
#include "clients/native/net_client.h"
#include "clients/native/program.h"
#include "clients/native/room_list.h"
#include "clients/sdl/briefing.h"
#include "clients/sdl/layout.h"
#include "clients/sdl/theme.h"
#include "clients/sdl/world_card.h"
#include "common/scenes.h"
#include "common/text.h"
#include "common/worlds.h"

enum {
    REFRESH_MS = 2000,
    MARGIN = 24,
    CARD_GAP = 14,
    MIN_CARD_WIDTH = 190,
    MAX_PAGE_WIDTH = 1240,
    ROW_HEIGHT = 54,
    ROOMS_WIDTH = 340,
    WIDE_PAGE = 800, /* from here on the rooms stand beside the worlds, and not below */
};

typedef struct LobbyScreen {
    Screen screen;
    AppContext *app;
    WebAddress address;
    UrlText typed_link;
    int card_count;
    WorldCard cards[MAX_WORLDS];

    const WorldCard *chosen; /* whose briefing shows, or NULL */
    CardChoice choice;
    NewRoom new_room;
    Download search; /* for a room of that game to play in */

    Download download;
    double refresh_ms, drawn_ms;
    bool answered; /* the last request brought a list */
    RoomList list;
    Sentence problem;

    double scroll;
    bool dragging;
    double drag_y;
    WidgetId revealed;
} LobbyScreen;

static void follow_server(LobbyScreen *lobby, double now_ms)
{
    Download *download = &lobby->download;
    if (download_has_just_ended(download)) {
        Failure failure = download->failure;
        Destination room = {.address = lobby->address};
        if (failure.kind == FAILURE_STATUS && failure.status == 404 &&
            address_read_as_short_link(&room.address)) {
            lobby->app->destination = room;
            lobby->app->leaving = true;
            return;
        }
        if (failure.kind == FAILURE_NONE &&
            !room_list_parse(&lobby->list, buffer_bytes(&download->body)))
            failure.kind = FAILURE_NOT_CAROM;
        Sentence problem = failure_describe(failure, &lobby->address);
        lobby->answered = failure.kind == FAILURE_NONE;
        lobby->app->from_command_line &= !lobby->answered && !failure_is_crowding(failure);
        lobby->app->failed = !lobby->answered;
        if (!lobby->answered && !string_equal(problem.text, lobby->problem.text))
            app_fail(lobby->app, problem.text);
        lobby->problem = problem;
        lobby->refresh_ms = now_ms + REFRESH_MS;
    } else if (!download->connection && now_ms >= lobby->refresh_ms) {
        download_start(download, &lobby->app->network, &lobby->address, "api/rooms", 0);
    }
}

static const Scene *scene_of(const ListedRoom *room)
{
    const World *world = worlds_find(room->world, room->mode);
    return world ? scenes_find(world) : NULL;
}

/* With no `room`, it is a new one of the chosen game. */
static void enter(LobbyScreen *lobby, const char *room, bool watch)
{
    Destination destination = {.address = lobby->address};
    if (lobby->chosen) {
        destination.new_room = lobby->new_room;
        destination.briefed = lobby->choice == CHOICE_PLAY;
    }
    if (room)
        text_copy(destination.address.room, sizeof destination.address.room, room);
    else
        destination_invent_room(&destination);
    destination.address.watch = watch;
    app_go(lobby->app, &destination);
}

static void start_search(LobbyScreen *lobby, const World *world)
{
    Sentence path =
        sentence_of("api/rooms?quick&exact&limit=1&world=%s&mode=%s", world->name, world->mode);
    download_start(&lobby->search, &lobby->app->network, &lobby->address, path.text, 0);
}

/* Enters the room that was found, or else a new one. */
static void follow_search(LobbyScreen *lobby)
{
    if (!download_has_just_ended(&lobby->search))
        return;
    RoomList *found = must_have(calloc(1, sizeof *found));
    room_list_parse(found, buffer_bytes(&lobby->search.body));
    enter(lobby, found->count > 0 ? found->rooms[0].name : NULL, false);
    free(found);
}

static void draw_briefing(LobbyScreen *lobby)
{
    const Scene *scene = lobby->chosen->scene;
    BriefingChoice choice =
        lobby->choice == CHOICE_PLAY
            ? briefing_show_how_to(lobby->app, (HowTo){scene, lobby->chosen->preview})
            : briefing_show_options(lobby->app, scene, &lobby->new_room);
    if (choice == BRIEFING_CLOSED) {
        lobby->chosen = NULL;
        download_clear(&lobby->search);
    } else if (choice == BRIEFING_PLAY) {
        start_search(lobby, scene->world);
    } else if (choice == BRIEFING_NEW_ROOM) {
        lobby->new_room.waits = true;
        enter(lobby, NULL, false);
    }
    follow_search(lobby);
}

static bool labelled_field(Ui *ui, Box box, const char *label, const char *placeholder, char *text,
                           size_t size)
{
    paint_text(ui->painter, box_at(cut_top(&box, 20), 0), label,
               (Pen){12, THEME_MUTED, .bold = false});
    return ui_field(ui, box, placeholder, text, size);
}

static void draw_header(LobbyScreen *lobby, Box box)
{
    AppContext *app = lobby->app;
    Box link = cut_right(&box, round(fmin(320, 0.34 * box.width)));
    cut_right(&box, CARD_GAP);
    Box name = cut_right(&box, round(fmin(200, 0.34 * box.width)));
    if (labelled_field(&app->ui, name, "Your name", "Player", app->name, sizeof app->name))
        app->ui.focused = 0;
    if (labelled_field(&app->ui, link, "Server or invite link", DEFAULT_SERVER,
                       lobby->typed_link.text, sizeof lobby->typed_link.text))
        app_open(app, *lobby->typed_link.text ? lobby->typed_link.text : DEFAULT_SERVER);

    paint_icon(app->painter, ICON_LOGO, box_at(cut_left(&box, 56), 0.5), 56, THEME_INK);
    cut_left(&box, 14);
    paint_text(app->painter, box_at(cut_top(&box, 38), 0), GAME_TITLE,
               (Pen){30, THEME_INK, .bold = true});
    paint_text(app->painter, box_at(box, 0), "One board, and everyone on it.",
               (Pen){13, THEME_MUTED, .max_width = fmax(1, box.width - 8)});
}

static void draw_cards(LobbyScreen *lobby, Box *page, double elapsed_ms)
{
    int most = (int)fmax(1, (page->width + CARD_GAP) / (MIN_CARD_WIDTH + CARD_GAP));
    int rows = (lobby->card_count + most - 1) / most;
    int columns = (lobby->card_count + rows - 1) / rows;
    double height = 0, width = box_column(*page, 0, columns, CARD_GAP).width;
    for (int i = 0; i < lobby->card_count; i++)
        height = fmax(height, world_card_height(&lobby->cards[i], lobby->app->painter, width));

    Box row = {0};
    for (int i = 0; i < lobby->card_count; i++) {
        if (i % columns == 0) {
            row = cut_top(page, height);
            cut_top(page, CARD_GAP);
        }
        WorldCard *card = &lobby->cards[i];
        CardChoice choice =
            world_card_draw(card, lobby->app, box_column(row, i % columns, columns, CARD_GAP),
                            elapsed_ms, lobby->answered);
        if (choice != CHOICE_NONE) {
            lobby->chosen = card;
            lobby->choice = choice;
            lobby->new_room = new_room_of(card->scene->world);
            lobby->new_room.bots = new_room_usual_bots(card->scene->world);
        }
    }
}

static Sentence describe_room(const ListedRoom *room, const Scene *scene)
{
    Sentence facts;
    Text text = TEXT_IN(facts.text);
    text_add(&text, room->is_party ? "Party · " : "");
    text_add(&text, scene ? scene->title : "A world that needs a newer carom-sdl");
    text_add(&text, " · ");
    text_add_integer(&text, room->players);
    text_add(&text, " of ");
    text_add_integer(&text, room->seats);
    text_add(&text, " seats");
    if (room->bots > 0) {
        text_add(&text, " · ");
        text_add_integer(&text, room->bots);
        text_add(&text, room->bots == 1 ? " bot" : " bots");
    }
    if (room->spectators > 0) {
        text_add(&text, " · ");
        text_add_integer(&text, room->spectators);
        text_add(&text, " watching");
    }
    return facts;
}

static void draw_room(LobbyScreen *lobby, Box row, const ListedRoom *room)
{
    AppContext *app = lobby->app;
    const Scene *scene = scene_of(room);
    paint_box(app->painter, row, 12, THEME_PANEL);
    row = box_inset(row, 8, 8);
    Box buttons = cut_right(&row, 140);
    if (ui_button(&app->ui, box_column(buttons, 0, 2, 8),
                  (Button){room->is_party         ? "Join"
                           : room->free_seats > 0 ? "Play"
                                                  : "Queue",
                           room->name, .primary = true, .disabled = !scene}))
        enter(lobby, room->name, false);
    if (ui_button(&app->ui, box_column(buttons, 1, 2, 8),
                  (Button){"Watch", room->name, .disabled = !scene}))
        enter(lobby, room->name, true);

    row = box_inset(row, 8, 0);
    if (row.y + row.height < 0 || row.y > app->window.size.y)
        return;
    paint_text(app->painter, box_at(cut_top(&row, row.height / 2), 0), room->name,
               (Pen){15, THEME_INK, .bold = true, .max_width = row.width});
    paint_text(app->painter, box_at(row, 0), describe_room(room, scene).text,
               (Pen){13, THEME_MUTED, .max_width = row.width});
}

static void draw_rooms(LobbyScreen *lobby, Box *page)
{
    Painter *painter = lobby->app->painter;
    const RoomList *list = &lobby->list;
    paint_text(painter, box_at(cut_top(page, 44), 0), "Live rooms",
               (Pen){19, THEME_INK, .bold = true});
    for (int i = 0; i < list->count && lobby->answered; i++) {
        draw_room(lobby, cut_top(page, ROW_HEIGHT), &list->rooms[i]);
        cut_top(page, 8);
    }
    char note[96] = "";
    if (!lobby->answered)
        snprintf(note, sizeof note, "Waiting for the server…");
    else if (list->count == 0)
        snprintf(note, sizeof note,
                 "Nobody is playing yet. Choose a world to open the first room.");
    else if (list->total > list->count)
        snprintf(note, sizeof note, "These are the busiest %d of %d.", list->count, list->total);
    cut_top(page, paint_paragraph(painter, vec2(page->x, page->y), note,
                                  (Pen){14, THEME_MUTED, .max_width = page->width}));
}

static void draw_problem(LobbyScreen *lobby, Box *page)
{
    Painter *painter = lobby->app->painter;
    Pen pen = {15, THEME_GROUND, .max_width = page->width - 32};
    Box box =
        cut_top(page, ceil(painter_measure_paragraph(painter, lobby->problem.text, pen)) + 20);
    paint_box(painter, box, 12, THEME_GOLD);
    paint_paragraph(painter, vec2(box.x + 16, box.y + 10), lobby->problem.text, pen);
    cut_top(page, CARD_GAP);
}

static void settle_scroll(LobbyScreen *lobby, double page_height)
{
    Vec2 size = lobby->app->window.size;
    const Widget *focus = ui_focus(&lobby->app->ui);
    if (focus && focus->id != lobby->revealed) {
        /* Room above it, so that a card's picture shows with its buttons. */
        double y = focus->box.y;
        lobby->scroll += y - fmin(fmax(y, 320), size.y - focus->box.height - MARGIN);
        lobby->revealed = focus->id;
    }
    double range = fmax(0, page_height - size.y);
    lobby->scroll = round(scalar_clamp(lobby->scroll, 0, range));
    if (range > 0) {
        double share = (size.y - 8) / page_height;
        paint_box(lobby->app->painter,
                  (Box){size.x - 9, 4 + lobby->scroll * share, 5, size.y * share}, 3, THEME_LINE);
    }
}

static void draw(Screen *screen, double now_ms)
{
    LobbyScreen *lobby = (LobbyScreen *)screen;
    AppContext *app = lobby->app;
    follow_server(lobby, now_ms);
    painter_begin(app->painter, app->window.scale, THEME_GROUND);
    ui_begin(&app->ui, true);

    double width = floor(fmin(app->window.size.x - 2 * MARGIN, MAX_PAGE_WIDTH));
    double top = -round(lobby->scroll);
    Box page = {floor((app->window.size.x - width) / 2), top + MARGIN, width, 0};
    draw_header(lobby, cut_top(&page, 60));
    cut_top(&page, MARGIN);
    if (*lobby->problem.text)
        draw_problem(lobby, &page);
    Box rooms = {0};
    if (width >= WIDE_PAGE) {
        rooms = cut_right(&page, ROOMS_WIDTH);
        cut_right(&page, MARGIN);
    }
    draw_cards(lobby, &page, scalar_clamp(now_ms - lobby->drawn_ms, 0, 100));
    draw_rooms(lobby, width >= WIDE_PAGE ? &rooms : &page);
    settle_scroll(lobby, fmax(page.y, rooms.y) + MARGIN - top);
    if (lobby->chosen)
        draw_briefing(lobby);
    lobby->drawn_ms = now_ms;
}

static void act(Screen *screen, Action action)
{
    LobbyScreen *lobby = (LobbyScreen *)screen;
    if (action.kind == ACTION_BACK) {
        lobby->chosen = NULL;
    } else if (action.kind == ACTION_SCROLL) {
        lobby->scroll += action.pixel.y;
    } else if (action.kind == ACTION_POINTER) {
        bool pressed = action.pointer == POINTER_PRESSED;
        if (pressed && lobby->dragging)
            lobby->scroll += lobby->drag_y - action.pixel.y;
        lobby->dragging = pressed;
        lobby->drag_y = action.pixel.y;
    } else if (action.kind == ACTION_PASTE) {
        app_open(lobby->app, action.text);
    }
}

static void close_screen(Screen *screen)
{
    LobbyScreen *lobby = (LobbyScreen *)screen;
    download_clear(&lobby->download);
    download_clear(&lobby->search);
    for (int i = 0; i < lobby->card_count; i++)
        world_card_destroy(&lobby->cards[i]);
    free(lobby);
}

Screen *lobby_screen_open(AppContext *app)
{
    LobbyScreen *lobby = must_have(calloc(1, sizeof *lobby));
    lobby->screen = (Screen){.act = act, .draw = draw, .close = close_screen};
    lobby->app = app;
    lobby->address = app->destination.address;
    lobby->typed_link = address_lobby(&lobby->address);
    for (; SCENES[lobby->card_count] && lobby->card_count < MAX_WORLDS; lobby->card_count++)
        lobby->cards[lobby->card_count] = world_card_create(SCENES[lobby->card_count]);
    app_set_title(app, "");
    return &lobby->screen;
}
