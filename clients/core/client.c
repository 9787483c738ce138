#include "clients/core/client.h"

#include "clients/core/demonstration.h"
#include "clients/core/live.h"
#include "clients/core/picture.h"
#include "clients/core/replay_viewer.h"
#include "common/text.h"

enum {
    /* A longer gap between frames is a pause: what happened in it is not played afterwards. */
    MAX_FRAME_GAP_MS = 250,
};

typedef enum Source {
    SOURCE_NONE,
    SOURCE_LIVE,
    SOURCE_DEMONSTRATION,
    SOURCE_REPLAY,
} Source;

/* Most of this is buffers that are never filled. Nothing clears them, so they take no memory. */
struct Client {
    double now_ms, advanced_ms, drawn_ms;
    Pilot pilot;
    Roster roster;
    Outbox outbox;
    Stage stage;
    Frame frame;

    Source source;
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
        client->stage.watched = false;
}

static Live *live_of(Client *client)
{
    return client->source == SOURCE_LIVE ? &client->live : NULL;
}

static void change_source(Client *client, Source source, double now_ms)
{
    if (client->source == SOURCE_LIVE)
        link_stop(&client->live.link);
    client->source = source;
    client->now_ms = now_ms;
    client->advanced_ms = now_ms;
    client->drawn_ms = now_ms;
    client->pilot.devices = (Devices){0};
    client->stage.watched = false;
    stage_clear(&client->stage);
    memory_clear(&client->roster, sizeof client->roster);

    Frame *frame = &client->frame;
    memory_clear(&frame->picture, sizeof *frame - offsetof(Frame, picture));
}

Client *client_create(void *memory)
{
    Client *client = memory;
    client->source = SOURCE_NONE;
    client->pilot = (Pilot){0};
    client->stage.observer = NULL;
    outbox_clear(&client->outbox);
    change_source(client, SOURCE_NONE, 0);
    return client;
}

void client_connect(Client *client, const ClientDef *def, double now_ms)
{
    change_source(client, SOURCE_LIVE, now_ms);
    client->live.stage = &client->stage;
    client->live.roster = &client->roster;
    client->live.pilot = &client->pilot;
    live_start(&client->live, def, &client->outbox, now_ms);
}

void client_demonstrate(Client *client, const Scene *scene, int bots, uint32_t seed, double now_ms)
{
    change_source(client, SOURCE_DEMONSTRATION, now_ms);
    demonstration_start(&client->demonstration, scene, bots, seed, &client->stage, &client->roster);
}

void client_play_replay(Client *client, Bytes file, double now_ms)
{
    change_source(client, SOURCE_REPLAY, now_ms);
    replay_viewer_start(&client->viewer, file, &client->stage, &client->roster);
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

void client_take_seat(Client *client, const char *name)
{
    Live *live = live_of(client);
    if (live == NULL)
        return;
    if (name != NULL)
        text_copy(live->seat.name, sizeof live->seat.name, name);
    live->seat.watch = false;
    seat_ask(&live->seat, &live->link, client->now_ms);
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
    client->pilot.viewport = viewport;
}

void client_key(Client *client, Key key, int source, bool down)
{
    devices_key(&client->pilot.devices, key, source, down);
}

void client_pointer(Client *client, Vec2 pixel, PointerState state)
{
    devices_pointer(&client->pilot.devices, pixel, state);
}

void client_release(Client *client)
{
    devices_release(&client->pilot.devices);
    if (client->source == SOURCE_LIVE)
        live_send_input(&client->live, client->now_ms);
}

void client_use_bot(Client *client, Skill skill)
{
    client->pilot.is_bot = true;
    client->pilot.skill = skill;
}

/* Everything in a frame but its shapes and tones. */
static void describe_stage(Client *client)
{
    const Stage *stage = &client->stage;
    Frame *frame = &client->frame;
    frame->scene = stage->scene;
    frame->shapes.background = stage->scene != NULL ? stage->scene->background : 0;
    frame->shapes.count = 0;
    frame->shapes.text_size = 0;
    frame->tone_count = 0;
    frame->me = stage->me;
    frame->tick = stage->tick;
    frame->confirmed_tick = stage->confirmed_tick;
    frame->status = (Status){.lives = -1};
    roster_report(&client->roster, stage->scene != NULL ? stage_confirmed(stage) : NULL, frame);
    if (stage->scene == NULL)
        return;

    frame->view = (View){
        .state = stage_state(stage),
        .confirmed = stage_confirmed(stage),
        .bodies = &stage->motion.drawn,
        .me = stage->me,
        .time_s = client->now_ms / 1000,
        .calm = client->pilot.viewport.calm,
    };
    for (int player = 0; player < MAX_PLAYERS; player++)
        frame->view.names[player] = client->roster.players[player].name;
    stage->scene->status(&frame->view, &frame->status);
    if (!frame->status.can_pause)
        client->pilot.devices.paused = false;
}

const Frame *client_advance(Client *client, double now_ms)
{
    set_time(client, now_ms);
    double elapsed_ms = scalar_clamp(now_ms - client->advanced_ms, 0, MAX_FRAME_GAP_MS);
    client->advanced_ms = now_ms;

    if (client->source == SOURCE_LIVE)
        live_advance(&client->live, now_ms);
    else if (client->source == SOURCE_DEMONSTRATION)
        demonstration_advance(&client->demonstration, &client->stage, elapsed_ms);
    else if (client->source == SOURCE_REPLAY)
        replay_viewer_advance(&client->viewer, elapsed_ms);
    describe_stage(client);
    if (client->source == SOURCE_LIVE)
        live_report(&client->live, &client->frame, now_ms);
    else if (client->source == SOURCE_REPLAY)
        replay_viewer_report(&client->viewer, &client->frame);
    return &client->frame;
}

const Frame *client_frame(Client *client, double now_ms)
{
    Stage *stage = &client->stage;
    client_advance(client, now_ms);
    if (!stage->watched) {
        motion_clear(&stage->motion);
        effects_clear(&stage->effects);
    }
    if (stage->scene != NULL)
        picture_draw(stage, client->pilot.viewport,
                     scalar_clamp(now_ms - client->drawn_ms, 0, MAX_FRAME_GAP_MS), &client->frame);
    stage->watched = true;
    client->drawn_ms = now_ms;
    return &client->frame;
}

void client_observe(Client *client, StepObserver *observer, void *context)
{
    client->stage.observer = observer;
    client->stage.observer_context = context;
}
