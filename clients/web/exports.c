/*
 * The client core, as core.js calls it. A script can pass only numbers, so the functions that take
 * a struct are wrapped here. Structs go the other way as calls that name each value, which spares
 * the script from knowing any layout but that of a Shape.
 */
#include "clients/core/client.h"
#include "clients/core/wording/captions.h"
#include "clients/core/wording/scoreboard.h"
#include "clients/web/wasm.h"
#include "common/sentence.h"

_Static_assert(sizeof(Shape) == 10 * sizeof(uint32_t), "painter.js reads a shape as ten words");

enum {
    LEGEND_ROW_HEIGHT = 64,
};

IMPORT(number) void put_number(const char *key, double value);
IMPORT(text) void put_text(const char *key, const char *value);
/* Appends an object to a list. The values that follow go into that object. */
IMPORT(item) void put_item(const char *list);
IMPORT(command) void run_command(CommandKind kind, const uint8_t *data, size_t size);

static void put_address(const char *key, const void *address)
{
    put_number(key, (double)(uintptr_t)address);
}

static void put_texts(const char *list, const char *const *texts, size_t capacity)
{
    for (size_t i = 0; i < capacity && texts[i] != NULL; i++) {
        put_item(list);
        put_text("text", texts[i]);
    }
}

EXPORT(describe_scene) void page_describe_scene(Client *client, const Scene *scene)
{
    (void)client;
    put_text("lesson", scene->lesson != NULL ? scene->lesson : scene->blurb);
    put_text("keysHint", scene->keys_hint);
    put_text("touchHint", scene->touch_hint);
    put_texts("howTo", scene->how_to, MAX_HOW_TO_LINES);
    put_texts("assets", scene->assets, MAX_ASSETS);
    for (uint32_t i = 0; i < world_button_count(scene->world); i++) {
        const NamedButton *button = &scene->world->buttons[i];
        put_item("buttons");
        put_text("label", button->label);
        put_text("key", (char[]){button->key, '\0'});
        put_number("pad", button->pad);
    }
}

EXPORT(describe) void page_describe(void)
{
    put_number("clientSize", (double)client_size());
    put_number("maxMessage", MAX_SERVER_MESSAGE);
    for (int team = 0; team < MAX_TEAMS; team++) {
        put_item("teams");
        put_text("name", translated(TEAM_NAMES[team]));
        put_number("colour", colour_of_team(team));
    }
    for (int player = 0; player < MAX_SEATS; player++) {
        put_item("seats");
        put_number("colour", colour_of_player(player));
    }
}

EXPORT(create) void page_create(void *memory)
{
    client_create(memory);
}

EXPORT(connect)
void page_connect(Client *client, const char *name, NameOffer name_offer, const char *world,
                  const char *options, const char *token, const char *browser, const char *password,
                  const char *host_token, TokenClaim claim, bool watch, bool fresh, uint32_t seed,
                  double now_ms)
{
    ClientDef def = {
        .name = name,
        .name_offer = name_offer,
        .watch = watch,
        .world = world,
        .options = options,
        .fresh = fresh,
        .token = token,
        .claim = claim,
        .seed = seed,
        .browser = browser,
        .password = password,
        .host_token = host_token,
        .wait = true,
    };
    client_connect(client, &def, now_ms);
}

EXPORT(demonstrate)
void page_demonstrate(Client *client, const Scene *scene, int bots, uint32_t seed, double now_ms)
{
    client_demonstrate(client, scene, bots, seed, now_ms);
}

EXPORT(practise)
void page_practise(Client *client, const Scene *scene, int bots, uint32_t seed, double now_ms)
{
    client_practise(client, scene, bots, seed, now_ms);
}

EXPORT(send) void page_send(Client *client, const char *text)
{
    put_number("sent", client_send(client, text));
}

EXPORT(set_paused) void page_set_paused(Client *client, bool paused)
{
    client_set_paused(client, paused);
}

EXPORT(play_replay)
void page_play_replay(Client *client, const uint8_t *data, size_t size, double now_ms)
{
    client_play_replay(client, (Bytes){data, size}, now_ms);
}

EXPORT(received)
void page_received(Client *client, const uint8_t *data, size_t size, bool is_text, double now_ms)
{
    client_received(client, (Bytes){data, size}, is_text, now_ms);
}

EXPORT(read_standings) void page_read_standings(Client *client, const uint8_t *data, size_t size)
{
    client_read_standings(client, (Bytes){data, size});
}

EXPORT(run_commands) void page_run_commands(Client *client)
{
    for (Command command; client_next_command(client, &command);)
        run_command(command.kind, command.message.data, command.message.size);
}

/* Of the shorter side, left free around the picture. */
#define MARGIN_SHARE 0.015

EXPORT(set_viewport)
void page_set_viewport(Client *client, double width, double height, bool touch, bool calm)
{
    double margin = scalar_min(width, height) * MARGIN_SHARE;
    Box area = {margin, margin, width - 2 * margin, height - 2 * margin};
    client_set_viewport(client, (Viewport){.area = area, .touch = touch, .calm = calm});
}

EXPORT(pointer) void page_pointer(Client *client, double x, double y, PointerState state)
{
    client_pointer(client, (Vec2){x, y}, state);
}

static void put_captions(const Frame *frame)
{
    Captions captions;
    captions_write(frame, (CaptionsDef){.hosts = frame->host_token[0] != '\0', .bidi = true},
                   &captions);
    put_text("progress", captions.progress);
    put_text("ownPlace", captions.own_place);
    put_text("headline", captions.headline);
    put_text("detail", captions.detail);
    put_text("status", captions.status);
    put_text("notice", captions.notice);
    put_text("action", captions.action);
    put_text("seatAction", captions.seat_action);
    put_text("resultTitle", captions.result_title);
    put_text("guestCount", captions.guest_count);
}

static void put_status(const Status *status)
{
    put_text("heading", status->heading);
    put_number("lives", status->lives);
    put_number("results", status->results);
    put_number("canPause", status->can_pause);
}

static void put_link(const Frame *frame)
{
    put_number("link", frame->link);
    put_number("roundTripMs", frame->round_trip_ms);
    put_text("problemCode", frame->problem_code);
    put_text("problem", frame->problem);
    put_text("token", frame->token);
    put_text("replay", frame->replay);
    put_number("me", frame->me);
    put_number("spectators", frame->spectators);
    put_number("freeSeats", frame->free_seats);
    put_number("positionMs", frame->position_ms);
    put_number("durationMs", frame->duration_ms);
    put_number("secondsLeft", frame->seconds_left);
    put_number("paused", frame->paused);
    put_number("queuePlace", frame->queue_place);
}

static void put_shapes(const ShapeList *list)
{
    put_number("background", list->background);
    put_number("shapeCount", list->count);
    put_address("shapes", list->shapes);
    put_address("texts", list->texts);
}

static void put_room(const Frame *frame)
{
    const PartyInfo *party = &frame->room->party;
    put_number("stage", party->stage);
    put_number("unstarted", frame->unstarted);
    put_number("resultHeld", frame->room->result.held);
    put_number("resultShown", frame->room->result.shown);
    put_address("cheersAt", frame->cheers);
    put_number("vote", frame->vote);
    put_number("team", frame->team);
    for (uint32_t i = 0; party->best > 0 && i < frame->standing_count; i++) {
        const Standing *finalist = &frame->standings[i];
        put_item("finalists");
        put_number("seat", finalist->player);
        put_text("name", finalist->name);
        put_number("colour", finalist->colour);
        put_number("fans", frame->fans[finalist->player]);
    }
    for (int i = 0; i < party->choice_count; i++) {
        int round = party->choices[i];
        put_item("choices");
        put_number("round", round);
        put_text("title", translated(party->plan[round - 1]->title));
        put_number("votes", frame->votes[round - 1]);
    }
}

static void put_scoreboard(const Scoreboard *board, const char *teams, const char *people)
{
    for (const ScoreRow *row = board->rows; row < board->rows + board->count; row++) {
        put_item(row->kind == ROW_TEAM ? teams : people);
        put_number("kind", row->kind);
        put_text("name", row->name);
        put_text("tag", row->tag);
        put_number("colour", row->colour);
        put_number("place", row->place);
        put_number("score", (double)row->score);
        put_number("gain", row->gain);
        put_number("seat", row->seat);
        put_number("team", row->team);
        put_number("fans", (double)row->fans);
    }
}

static void put_tone(const Tone *tone)
{
    put_item("tones");
    put_number("wave", tone->wave);
    put_number("fromHz", tone->from_hz);
    put_number("toHz", tone->to_hz);
    put_number("durationMs", tone->duration_ms);
    put_number("volume", tone->volume);
    put_number("delayMs", tone->delay_ms);
    put_text("sound", tone->sound != NULL ? tone->sound : "");
}

EXPORT(advance) void page_advance(Client *client, double now_ms)
{
    const Frame *frame = client_advance(client, now_ms);
    put_captions(frame);
    put_status(&frame->status);
    put_link(frame);
    put_address("scene", frame->scene);
    put_address("awaited", frame->awaited);
    put_number("tick", (double)frame->tick);
    put_address("address", frame);
    put_room(frame);
    Scoreboard board;
    scoreboard_of_game(frame, &board);
    put_scoreboard(&board, "teams", "standings");
    scoreboard_of_result(frame, &board);
    put_scoreboard(&board, "resultTeams", "resultRows");
}

/* These may be a thousand rows, so the script asks only when they have changed. */
EXPORT(party_standings) void page_party_standings(Client *client, const Frame *frame)
{
    (void)client;
    Scoreboard board;
    scoreboard_of_party(frame, &board);
    put_scoreboard(&board, "teams", "rows");
}

EXPORT(points_caption) void page_points_caption(Client *client, int points)
{
    (void)client;
    char caption[CAPTION_SIZE];
    captions_write_points(points, caption);
    put_text("text", caption);
}

EXPORT(draw) void page_draw(Client *client)
{
    const Frame *frame = client_draw(client);
    put_shapes(&frame->shapes);
    put_number("middle", frame->picture.y + frame->picture.height / 2);
    put_number("area", frame->picture.width * frame->picture.height);
    for (uint32_t i = 0; i < frame->tone_count; i++)
        put_tone(&frame->tones[i]);
}

/* In an area so tall that the rows make one column. */
EXPORT(legend) void page_legend(Client *client, const Scene *scene)
{
    Box area = {0, 0, 8 * LEGEND_ROW_HEIGHT, MAX_LEGEND_ROWS * LEGEND_ROW_HEIGHT};
    put_shapes(&client_legend(client, scene, area, LEGEND_ROW_HEIGHT)->shapes);
}
