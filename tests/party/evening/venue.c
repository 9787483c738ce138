#include "tests/party/evening/venue.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "tests/party/evening/judge.h"
#include "tests/party/evening/visitor.h"

static bool is_stalled(const Wire *wire)
{
    return wire->down.held_until_ms > wire->visitor->evening->now_ms;
}

static bool offer(void *link, Bytes message, bool is_text)
{
    Wire *wire = link;
    if (!is_stalled(wire) && (is_text || wire->visitor->decoder != NULL))
        wire_send(wire, &wire->down, is_text ? PACKET_TEXT : PACKET_BINARY, message, 0);
    return !is_stalled(wire);
}

static bool holds(Bytes message, const char *text)
{
    return memmem(message.data, message.size, text, strlen(text)) != NULL;
}

static void deliver(void *link, Bytes message)
{
    Wire *wire = link;
    if (holds(message, "\"type\":\"welcome\""))
        wire->made_host = holds(message, "\"host_token\"");
    wire->not_host_errors += holds(message, "\"not_host\"");
    wire_send(wire, &wire->down, PACKET_TEXT, message, 0);
}

static void ping(void *link)
{
    Wire *wire = link;
    wire_send(wire, &wire->down, PACKET_PING, (Bytes){0}, 0);
}

static void close_wire(void *link, CloseCode code, const char *reason)
{
    (void)reason;
    Wire *wire = link;
    wire->server_done = true;
    wire_send(wire, &wire->down, PACKET_CLOSE, (Bytes){0}, (int)code);
}

static void fill_randomly(void *context, void *bytes, size_t size)
{
    Evening *evening = context;
    for (size_t i = 0; i < size; i++)
        ((uint8_t *)bytes)[i] = (uint8_t)random_below(&evening->random, 256);
}

static void save(SavedRoom *saved, Room *room)
{
    RoomImage image = room_image(room);
    memory_copy(&saved->state, image.state, image.world->state_size);
    memory_copy(saved->holders, image.holders, sizeof saved->holders);
    text_copy(saved->game_id, sizeof saved->game_id, image.game_id);
    saved->guests.size = 0;
    buffer_add(&saved->guests, room_guests(room));
    image.name = EVENING_ROOM;
    image.state = &saved->state;
    image.holders = saved->holders;
    image.game_id = saved->game_id;
    image.guests = buffer_bytes(&saved->guests);
    saved->image = image;
}

static void changed(void *context, void *attachment, Room *room)
{
    (void)attachment, (void)room;
    ((Evening *)context)->unsaved = true;
}

/* As storage does, it saves each second, and in the tick of a change. */
static void ticked(void *context, void *attachment, Room *room, Bytes record, bool seats_changed)
{
    (void)attachment, (void)record, (void)seats_changed;
    Evening *evening = context;
    if (!evening->unsaved && room_image(room).tick % TICKS_PER_SECOND != 0)
        return;
    evening->unsaved = false;
    judge_tick(evening, room);
    save(&evening->saved, room);
}

void venue_start_server(Evening *evening)
{
    evening->hub = hub_create(&(HubDef){.transport = {offer, deliver, ping, close_wire},
                                        .limits = DEFAULT_LIMITS,
                                        .context = evening,
                                        .random = fill_randomly});
    hub_observe(evening->hub,
                &(Observer){.context = evening, .ticked = ticked, .changed = changed});
    RoomImage image = evening->saved.image;
    image.tick += 10 * TICKS_PER_SECOND;
    if (image.world != NULL)
        evening_require(evening, hub_restore(evening->hub, &image, evening->now_ms) == NULL,
                        "the party cannot be restored");
}

void venue_kill_server(Evening *evening)
{
    hub_destroy(evening->hub);
    evening->hub = NULL;
    for (Wire *wire = evening->wires; wire != NULL; wire = wire->next) {
        wire->session = NULL;
        if (evening_chance(evening, 0.5))
            pipe_clear(&wire->down);
        close_wire(wire, CLOSE_ABNORMAL, "");
    }
}

static void server_receive(Evening *evening, Wire *wire, const Packet *packet)
{
    if (wire->server_done)
        return;
    if (packet->kind == PACKET_OPEN && evening->hub == NULL) {
        close_wire(wire, CLOSE_ABNORMAL, "");
    } else if (packet->kind == PACKET_OPEN) {
        SessionDef def = {.link = wire, .room = EVENING_ROOM, .binary = true};
        wire->session = hub_open(evening->hub, &def, evening->now_ms);
    } else if (packet->kind == PACKET_CLOSE) {
        wire->server_done = true;
    } else if (packet->kind == PACKET_PING) {
        hub_heard(wire->session, evening->now_ms);
    } else {
        judge_receive(evening, wire, (Bytes){packet->data, packet->size});
    }
}

static void carry(Evening *evening, Wire *wire, Pipe *pipe)
{
    while (pipe->first != NULL && pipe_next_ms(pipe) <= evening->now_ms) {
        Packet *packet = pipe_take(pipe);
        if (pipe == &wire->up)
            server_receive(evening, wire, packet);
        else
            visitor_receive(wire, packet);
        free(packet);
    }
}

static void forget_wire(Wire **place)
{
    Wire *wire = *place;
    *place = wire->next;
    pipe_clear(&wire->up);
    pipe_clear(&wire->down);
    free(wire);
}

static void carry_all(Evening *evening)
{
    for (Wire **place = &evening->wires; *place != NULL;) {
        Wire *wire = *place;
        carry(evening, wire, &wire->up);
        carry(evening, wire, &wire->down);
        if (wire->server_done && wire->session != NULL)
            hub_closed(evening->hub, wire->session, evening->now_ms);
        if (wire->server_done)
            wire->session = NULL;
        if (wire->server_done && wire->visitor->wire != wire)
            forget_wire(place);
        else
            place = &wire->next;
    }
}

/* Time goes in halves of a tick, so a crash can fall between a message and the tick after it. */
void venue_run(Evening *evening, double duration_ms)
{
    for (double end_ms = evening->now_ms + duration_ms;
         evening->now_ms < end_ms && evening->fault == NULL;) {
        evening->now_ms += 500.0 / TICKS_PER_SECOND;
        if (evening->hub != NULL) {
            hub_update(evening->hub, evening->now_ms);
            while (hub_serve(evening->hub, evening->now_ms))
                continue;
        }
        carry_all(evening);
        for (int i = 0; i < evening->visitor_count; i++) {
            if (evening->visitors[i].reconnect_ms <= evening->now_ms)
                visitor_connect(&evening->visitors[i]);
        }
    }
}

void venue_clear(Evening *evening)
{
    if (evening->hub != NULL)
        hub_destroy(evening->hub);
    while (evening->wires != NULL)
        forget_wire(&evening->wires);
    buffer_free(&evening->saved.guests);
}
