#include "clients/core/client.h"

#include "clients/core/demonstration.h"
#include "clients/core/live.h"
#include "clients/core/picture.h"
#include "clients/core/timeline/replay_viewer.h"
#include "common/text.h"

enum {
    /* A longer gap between frames is a pause: what happened in it is not played afterwards. */
    MAX_FRAME_GAP_MS = 250,
    ACTION_SOURCE = 31,
    LESSON_RIVALS = 3,
};

typedef enum StateSource {
    SOURCE_NONE,
    SOURCE_LIVE,
    SOURCE_DEMONSTRATION,
    SOURCE_REPLAY,
} StateSource;

/* Most of this is buffers that are never filled. Nothing clears them, so they take no memory. */
struct Client {
    double now_ms, advanced_ms, drawn_ms;
    InputSource input_source;
    SeatList roster;
    Outbox outbox;
    Timeline timeline;
    Frame frame;
    RoomInfo room;
    JsonDocument document;

    StateSource source;
    union {
        Live live;
        Demonstration demonstration;
        ReplayViewer viewer;
    };
};

size_t client_size(void)
{
    return sizeof(Client);
}

/* Every call that brings the time starts here. */
static void set_time(Client *client, double now_ms)
{
    client->now_ms = now_ms;
    if (now_ms - client->drawn_ms > MAX_FRAME_GAP_MS)
        client->timeline.watched = false;
}

static Live *live_of(Client *client)
{
    return client->source == SOURCE_LIVE ? &client->live : NULL;
}

static void change_source(Client *client, StateSource source, double now_ms)
{
    if (client->source == SOURCE_LIVE)
        link_stop(&client->live.link);
    client->source = source;
    client->now_ms = now_ms;
    client->advanced_ms = now_ms;
    client->drawn_ms = now_ms;
    client->input_source.devices = (Devices){0};
    client->timeline.watched = false;
    timeline_clear(&client->timeline);
    memory_clear(&client->roster, sizeof client->roster);
    room_info_clear(&client->room);

    Frame *frame = &client->frame;
    memory_clear(&frame->picture, sizeof *frame - offsetof(Frame, picture));
    frame->guest = NO_GUEST;
    frame->team = NO_TEAM;
    frame->party_seconds_left = -1;
    frame->room = &client->room;
}

Client *client_create(void *memory)
{
    Client *client = memory;
    client->source = SOURCE_NONE;
    client->input_source = (InputSource){0};
    client->timeline.observer = NULL;
    outbox_clear(&client->outbox);
    change_source(client, SOURCE_NONE, 0);
    return client;
}

void client_connect(Client *client, const ClientDef *def, double now_ms)
{
    change_source(client, SOURCE_LIVE, now_ms);
    client->live.timeline = &client->timeline;
    client->live.roster = &client->roster;
    client->live.input_source = &client->input_source;
    client->live.room = &client->room;
    client->live.document = &client->document;
    live_start(&client->live, def, &client->outbox, now_ms);
}

static void start_demonstration(Client *client, Cast cast, uint32_t seed, double now_ms)
{
    change_source(client, scene_has_demo(cast.scene) ? SOURCE_DEMONSTRATION : SOURCE_NONE, now_ms);
    if (client->source == SOURCE_DEMONSTRATION)
        demonstration_start(&client->demonstration, cast, seed, &client->timeline, &client->roster);
}

void client_demonstrate(Client *client, const Scene *scene, int bots, uint32_t seed, double now_ms)
{
    start_demonstration(client, (Cast){scene, bots, NO_PLAYER, false}, seed, now_ms);
}

void client_practise(Client *client, const Scene *scene, int bots, uint32_t seed, double now_ms)
{
    start_demonstration(client, (Cast){scene, bots, 0, false}, seed, now_ms);
}

void client_teach(Client *client, const Scene *scene, uint32_t seat, uint32_t seed, double now_ms)
{
    int me = (int)(seat % world_max_players(scene->world));
    start_demonstration(client, (Cast){scene, LESSON_RIVALS, me, true}, seed, now_ms);
}

void client_play_replay(Client *client, Bytes file, double now_ms)
{
    change_source(client, SOURCE_REPLAY, now_ms);
    replay_viewer_start(&client->viewer, file, &client->timeline, &client->roster);
    if (client->viewer.replay.result.size > 0)
        room_info_read_result(&client->room,
                              json_parse(&client->document, client->viewer.replay.result));
}

void client_seek(Client *client, double position_ms)
{
    if (client->source == SOURCE_REPLAY)
        replay_viewer_seek(&client->viewer, position_ms);
}

void client_set_speed(Client *client, double speed)
{
    if (client->source == SOURCE_REPLAY)
        replay_viewer_set_speed(&client->viewer, speed);
}

bool client_next_command(Client *client, Command *command)
{
    return outbox_take(&client->outbox, command);
}

void client_opened(Client *client, double now_ms)
{
    set_time(client, now_ms);
    if (client->source == SOURCE_LIVE)
        live_opened(&client->live, now_ms);
}

void client_received(Client *client, Bytes message, bool is_text, double now_ms)
{
    set_time(client, now_ms);
    if (client->source == SOURCE_LIVE)
        live_received(&client->live, message, is_text, now_ms);
}

void client_closed(Client *client, int code, double now_ms)
{
    set_time(client, now_ms);
    if (client->source == SOURCE_LIVE)
        link_closed(&client->live.link, code, now_ms);
}

void client_poll(Client *client, double now_ms)
{
    set_time(client, now_ms);
    if (client->source == SOURCE_LIVE)
        live_poll(&client->live, now_ms);
}

bool client_send(Client *client, const char *text)
{
    Live *live = live_of(client);
    if (live == NULL || live->link.phase != PHASE_JOINED || string_length(text) > MAX_SENT_TEXT)
        return false;
    link_send_text(&live->link, text);
    return true;
}

void client_vote(Client *client, int round)
{
    if (client->source == SOURCE_LIVE)
        live_vote(&client->live, round);
}

void client_read_standings(Client *client, Bytes results)
{
    room_info_read_standings(&client->room, json_parse(&client->document, results));
}

void client_ask_overview(Client *client, bool wanted)
{
    Live *live = live_of(client);
    if (live == NULL || live->seat.wants_overview == wanted)
        return;
    live->seat.wants_overview = wanted;
    if (live->seat.watch)
        seat_ask(&live->seat, &live->link, client->now_ms);
}

void client_take_seat(Client *client, const char *name)
{
    Live *live = live_of(client);
    if (live == NULL)
        return;
    if (name != NULL)
        text_copy(live->seat.name, sizeof live->seat.name, name);
    if (live->seat.name_offer == NAME_UNCHOSEN)
        live->seat.name_offer = NAME_ON_REQUEST;
    live->seat.watch = false;
    seat_ask(&live->seat, &live->link, client->now_ms);
}

void client_act(Client *client)
{
    Devices *devices = &client->input_source.devices;
    if (client->room.result.held) {
        client_send(client, "{\"type\":\"again\"}");
    } else if (client->roster.unstarted) {
        live_say_ready(&client->live, true);
    } else if (devices->paused) {
        client_set_paused(client, false);
    } else {
        devices_key(devices, KEY_LAUNCH, ACTION_SOURCE, true);
        devices_key(devices, KEY_LAUNCH, ACTION_SOURCE, false);
    }
}

void client_watch(Client *client)
{
    Live *live = live_of(client);
    if (live == NULL)
        return;
    live->seat.watch = true;
    seat_ask(&live->seat, &live->link, client->now_ms);
}

void client_leave(Client *client)
{
    if (client->source == SOURCE_LIVE)
        link_send_text(&client->live.link, "{\"type\":\"leave\"}");
    change_source(client, SOURCE_NONE, client->now_ms);
}

void client_retry(Client *client, double now_ms)
{
    set_time(client, now_ms);
    Live *live = live_of(client);
    if (live != NULL && (live->link.phase == PHASE_WAITING || live->link.phase == PHASE_FAILED))
        link_open(&live->link, now_ms);
}

void client_set_viewport(Client *client, Viewport viewport)
{
    client->input_source.viewport = viewport;
}

void client_key(Client *client, Key key, int source, bool down)
{
    devices_key(&client->input_source.devices, key, source, down);
    if (client->source == SOURCE_LIVE && key == KEY_LAUNCH && down)
        live_say_ready(&client->live, false);
}

void client_pointer(Client *client, Vec2 pixel, PointerState state)
{
    devices_pointer(&client->input_source.devices, pixel, state);
}

void client_release(Client *client)
{
    devices_release(&client->input_source.devices);
    if (client->source == SOURCE_LIVE)
        live_send_input(&client->live, client->now_ms);
}

void client_set_paused(Client *client, bool paused)
{
    client->input_source.devices.paused = paused;
    if (client->source == SOURCE_LIVE)
        live_send_input(&client->live, client->now_ms);
}

void client_use_bot(Client *client, Skill skill)
{
    client->input_source.is_bot = true;
    client->input_source.skill = skill;
}

static void clear_picture(Frame *frame, const Scene *scene)
{
    frame->shapes.background = scene != NULL ? scene->background : 0;
    frame->shapes.count = 0;
    frame->shapes.text_size = 0;
    frame->tone_count = 0;
}

static int32_t seconds_left(const WorldBase *base)
{
    uint32_t ticks = world_ticks_left(base);
    if (base->contest.seconds == 0)
        return -1;
    return (int32_t)(ticks / TICKS_PER_SECOND + (ticks % TICKS_PER_SECOND > 0));
}

/* Everything in a frame but its shapes and tones. */
static void describe_timeline(Client *client)
{
    const Timeline *timeline = &client->timeline;
    Frame *frame = &client->frame;
    frame->scene = timeline->scene;
    clear_picture(frame, timeline->scene);
    frame->held = timeline->held;
    frame->seconds_left = timeline->scene != NULL ? seconds_left(timeline_state(timeline)) : -1;
    frame->me = timeline->me;
    frame->tick = timeline->tick;
    frame->confirmed_tick = timeline->confirmed_tick;
    frame->status = (Status){.lives = -1};
    if (timeline->scene == NULL) {
        roster_report(&client->roster, NULL, frame);
        return;
    }

    frame->view = (View){
        .state = timeline_state(timeline),
        .confirmed = timeline_confirmed(timeline),
        .bodies = &timeline->motion.drawn,
        .me = timeline->me,
        .time_s = client->now_ms / 1000,
        .calm = client->input_source.viewport.calm,
    };
    for (int player = 0; player < MAX_SEATS; player++)
        frame->view.names[player] = client->roster.players[player].name;
    timeline->scene->status(&frame->view, &frame->status);
    roster_report(&client->roster, timeline_confirmed(timeline), frame);
    if (frame->status.in_overtime)
        frame->seconds_left = -1;
    if (!frame->status.can_pause)
        client->input_source.devices.paused = false;
}

const Frame *client_advance(Client *client, double now_ms)
{
    set_time(client, now_ms);
    double elapsed_ms = scalar_clamp(now_ms - client->advanced_ms, 0, MAX_FRAME_GAP_MS);
    client->advanced_ms = now_ms;

    if (client->source == SOURCE_LIVE)
        live_advance(&client->live, now_ms);
    else if (client->source == SOURCE_DEMONSTRATION)
        demonstration_advance(&client->demonstration, &client->timeline, &client->input_source,
                              elapsed_ms);
    else if (client->source == SOURCE_REPLAY)
        replay_viewer_advance(&client->viewer, elapsed_ms);
    describe_timeline(client);
    client->frame.paused = client->input_source.devices.paused;
    if (client->source == SOURCE_LIVE)
        live_report(&client->live, &client->frame, now_ms);
    else if (client->source == SOURCE_REPLAY)
        replay_viewer_report(&client->viewer, &client->frame, &client->room.result);
    return &client->frame;
}

const Frame *client_draw(Client *client)
{
    Timeline *timeline = &client->timeline;
    double now_ms = client->advanced_ms;
    clear_picture(&client->frame, timeline->scene);
    if (!timeline->watched) {
        timeline->camera = (Camera){0};
        motion_clear(&timeline->motion);
        effects_clear(&timeline->effects);
    }
    Viewport viewport = client->input_source.viewport;
    double elapsed_ms = scalar_clamp(now_ms - client->drawn_ms, 0, MAX_FRAME_GAP_MS);
    bool teaches = client->source == SOURCE_DEMONSTRATION && client->demonstration.cast.teaches;
    if (timeline->scene != NULL)
        picture_draw(timeline, teaches ? lesson_viewport(timeline->scene, viewport) : viewport,
                     &client->input_source.devices, elapsed_ms, &client->frame);
    if (teaches)
        lesson_draw(&client->demonstration.lesson, viewport, elapsed_ms, &client->frame);
    timeline->watched = true;
    client->drawn_ms = now_ms;
    return &client->frame;
}

const Frame *client_frame(Client *client, double now_ms)
{
    client_advance(client, now_ms);
    return client_draw(client);
}

const Frame *client_legend(Client *client, const Scene *scene, Box area, double max_row_height)
{
    const void *state = timeline_state(&client->timeline);
    AnyState fresh;
    bool has_state = scene == client->timeline.scene;
    if (!has_state && scene_has_demo(scene)) {
        world_start(scene->world, &fresh, 0, scene_demo_content(scene));
        state = &fresh;
        has_state = true;
    }
    Frame *frame = &client->frame;
    clear_picture(frame, scene);
    LegendDef def = {has_state ? scene->legend : NULL, state, scene->background, area,
                     max_row_height};
    frame->picture = legend_draw(&def, &frame->shapes);
    return frame;
}

void client_observe(Client *client, StepObserver *observer, void *context)
{
    client->timeline.observer = observer;
    client->timeline.observer_context = context;
}
