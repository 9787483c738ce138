#include "tests/bench/load/client.h"

#include <err.h>
#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "common/worlds/breakout/classic/breakout.h"
#include "common/worlds/breakout/mural/mural.h"
#include "common/worlds/breakout/mural/wall.h"
#include "common/worlds/circles/catch/catch.h"
#include "common/worlds/circles/catch/lines.h"
#include "common/worlds/fishbowl/feast/feast.h"
#include "common/worlds/fishbowl/feast/shoal.h"
#include "tests/bench/load/websocket.h"

/* The first byte of a Colyseus message, whose top three bits are modifiers. */
enum {
    COLYSEUS_CODE_MASK = 0x1f,
    COLYSEUS_JOIN = 10,
    COLYSEUS_PATCH = 15,
    COLYSEUS_BYTES = 17,
    COLYSEUS_STEER_TYPE = 1, /* as peers/colyseus.js names it */
    COLYSEUS_PING_TYPE = 2,
};

enum {
    LEAD_TICKS = 3,
    LATE_TICKS = 4,
    MOST_AHEAD_TICKS = 30,
    POINTER_REACH = 100, /* from the middle of a board of Catch or Feast */
};

static Bytes json_string(const char *json, const char *quoted_key)
{
    const char *found = strstr(json, quoted_key);
    if (!found)
        errx(1, "no %s in %s", quoted_key, json);
    const char *value = found + strlen(quoted_key) + strlen(":\"");
    return (Bytes){(const uint8_t *)value, strcspn(value, "\"")};
}

/* Colyseus hands out a seat over HTTP first. */
static void reserve_seat(const Client *client, int port, char *path, size_t capacity)
{
    char options[64], seat[4096];
    snprintf(options, sizeof options, "{\"board\":\"%d\",\"watch\":%s}", client->room,
             client->is_player ? "false" : "true");
    http_post(port, "/matchmake/joinOrCreate/breakout", options, seat, sizeof seat);
    Bytes process = json_string(seat, "\"processId\"");
    Bytes room = json_string(seat, "\"roomId\"");
    Bytes session = json_string(seat, "\"sessionId\"");
    snprintf(path, capacity, "/%.*s/%.*s?sessionId=%.*s", (int)process.size, process.data,
             (int)room.size, room.data, (int)session.size, session.data);
}

void client_open(Client *client, const Plan *plan)
{
    char path[256];
    client->batch_ticks = 1;
    client->audit.seat = NOT_SEATED;
    if (plan->dialect == DIALECT_COLYSEUS)
        reserve_seat(client, plan->port, path, sizeof path);
    else
        snprintf(path, sizeof path, "/ws/%d%s", plan->party ? 0 : client->room,
                 client->is_player ? "" : "?watch");
    client->socket =
        websocket_open(plan->port, path, plan->dialect == DIALECT_CAROM ? PROTOCOL_BINARY : NULL);
}

static void send_text(const Client *client, const char *text)
{
    websocket_send(client->socket, OPCODE_TEXT, bytes_of_string(text));
}

/* Mural gets more balls as its time runs out, so its round lasts no longer than the run. */
static int round_seconds(const Plan *plan)
{
    return plan->world == &MURAL_WORLD ? (plan->warm_up_ms + plan->measure_ms) / 1000 + MIN_SECONDS
                                       : MAX_SECONDS;
}

static void join_carom(const Client *client, const Plan *plan)
{
    const World *world = plan->world;
    char more[32] = "", options[160] = "", join[256];
    if (!client->is_player && plan->rate > 0)
        snprintf(more, sizeof more, ",\"rate\":%d", plan->rate);
    else if (client->is_player && plan->news)
        snprintf(more, sizeof more, ",\"news\":true");
    if (client->is_host)
        snprintf(options, sizeof options,
                 ",\"overview\":true,\"options\":{\"hosted\":true,\"intro_seconds\":0,\"rounds\":"
                 "[{\"world\":\"%s\",\"mode\":\"%s\",\"seconds\":%d}]}",
                 world->name, world->mode, round_seconds(plan));
    else if (!plan->party)
        snprintf(options, sizeof options,
                 ",\"world\":\"%s\",\"options\":{\"seed\":%d,\"mode\":\"%s\"}", world->name,
                 client->room, world->mode);
    char knows[64] = "";
    if (world->seconds > 0)
        snprintf(knows, sizeof knows, ",\"knows\":[\"party\",\"%s/%s\"]", world->name, world->mode);
    if (snprintf(join, sizeof join, "{\"type\":\"join\",\"role\":\"%s\"%s%s%s}",
                 client->is_player ? "player" : "spectator", more, knows,
                 options) >= (int)sizeof join)
        errx(1, "the join is too long");
    send_text(client, join);
}

void client_start_party(const Client *client)
{
    send_text(client, "{\"type\":\"command\",\"command\":\"start\"}");
}

static void send_counted(const Client *client, Opcode opcode, Bytes message, Tally *tally)
{
    tally->frames_out++;
    tally->bytes_out += websocket_send(client->socket, opcode, message);
}

/* A little ahead of the room, as a predicting client's is; or a little behind, as after a loss. */
static int64_t next_stamp(Client *client, bool late)
{
    double passed = (clock_ms() - client->last_snapshot_ms) * TICKS_PER_SECOND / 1000;
    int lead = LEAD_TICKS + 2 * (client->batch_ticks - 1);
    int64_t tick = client->audit.tick + (int64_t)fmin(passed, MOST_AHEAD_TICKS);
    tick += late ? -LATE_TICKS : lead;
    /* A server that has lost ticks would refuse stamps that went on counting. */
    bool follows = tick <= client->stamped_tick && client->stamped_tick < tick + MOST_AHEAD_TICKS;
    client->stamped_tick = follows ? client->stamped_tick + 1 : tick;
    return client->stamped_tick;
}

static double paddle_target(Vec2 hand)
{
    return 5 + 4 * hand.x;
}

static double mural_target(const Audit *audit, Vec2 hand)
{
    const Mural *game = (const Mural *)&audit->room->game;
    const MuralPaddle *own = mural_paddle_of(game, audit->seat);
    Box cell = own != NULL ? mural_cell_box(game, own->cell) : (Box){0};
    return scalar_snap(cell.x + cell.width * (0.5 + 0.4 * hand.x), 0.125);
}

static Input carom_input(const Client *client, const Plan *plan, Vec2 hand)
{
    if (plan->world == &CATCH_WORLD)
        return catch_lead_to(vec2_scale(hand, POINTER_REACH));
    if (plan->world == &FEAST_WORLD)
        return feast_lead_to(vec2_scale(hand, POINTER_REACH), false);
    /* Sweeping blindly, sixteen players would have lost before their crowd had come. */
    const AnyState *game = &client->audit.room->game;
    bool is_classic = plan->world == &BREAKOUT_WORLD;
    if (plan->arrival_ms > 0 && is_classic && world_player(game, client->audit.seat))
        return BREAKOUT_WORLD.bot(game, client->audit.seat, SKILL_NORMAL);
    Input input = {.launch = true};
    input_aim(&input, is_classic                    ? paddle_target(hand)
                      : plan->world == &MURAL_WORLD ? mural_target(&client->audit, hand)
                                                    : hand.x);
    return input;
}

static void send_batch(Client *client, Tally *tally)
{
    uint8_t buffer[MAX_BATCH_MESSAGE];
    client->batch.snapshot_ticks = (uint8_t)client->batch_ticks;
    send_counted(client, OPCODE_BINARY, input_batch_write(&client->batch, buffer), tally);
    client->batch.count = 0;
    client->batch.has_ping = false;
}

/* A hand that moves more rarely than the ticks has nothing to wait for. */
static void steer_carom(Client *client, const Plan *plan, InputMessage message, Tally *tally)
{
    audit_note_input(&client->audit, message);
    if (client->batch_ticks == 1) {
        uint8_t buffer[MAX_INPUT_MESSAGE];
        send_counted(client, OPCODE_BINARY, input_message_write(message, buffer), tally);
        return;
    }
    client->batch.inputs[client->batch.count++] = message;
    if (client->batch.count * TICKS_PER_SECOND >= client->batch_ticks * plan->inputs)
        send_batch(client, tally);
}

static void steer_peer(Client *client, const Plan *plan, float target, Tally *tally)
{
    if (++client->batch.count < plan->batch)
        return;
    uint8_t buffer[2 + MAX_BATCH_INPUTS * sizeof target] = {COLYSEUS_BYTES, COLYSEUS_STEER_TYPE};
    size_t size = plan->dialect == DIALECT_COLYSEUS ? 2 : 0;
    for (; client->batch.count > 0; client->batch.count--, size += sizeof target)
        memory_copy(buffer + size, &target, sizeof target);
    send_counted(client, OPCODE_BINARY, (Bytes){buffer, size}, tally);
}

void client_steer(Client *client, const Plan *plan, Vec2 hand, bool late, Tally *tally)
{
    tally->inputs++;
    if (plan->dialect == DIALECT_CAROM)
        steer_carom(client, plan,
                    (InputMessage){next_stamp(client, late), carom_input(client, plan, hand)},
                    tally);
    else
        steer_peer(client, plan, (float)paddle_target(hand), tally);
}

void client_ping(Client *client, const Plan *plan, Tally *tally)
{
    if (client->batch_ticks > 1) {
        client->batch.has_ping = true;
        client->batch.ping_id = client->pings++;
        return;
    }
    char ping[48];
    snprintf(ping, sizeof ping, "{\"type\":\"ping\",\"id\":%u%s}", client->pings++,
             plan->dialect == DIALECT_CAROM ? ",\"ride\":true" : "");
    if (plan->dialect == DIALECT_COLYSEUS)
        send_counted(client, OPCODE_BINARY,
                     (Bytes){(uint8_t[]){COLYSEUS_BYTES, COLYSEUS_PING_TYPE, 0}, 3}, tally);
    else
        send_counted(client, OPCODE_TEXT, bytes_of_string(ping), tally);
}

static void lose(Client *client, const char *why, Bytes detail)
{
    static bool told;
    if (!told)
        warnx("the first client to be lost: %s %.*s", why, (int)detail.size, detail.data);
    told = true;
    client->phase = CLIENT_LOST;
    close(client->socket);
}

static int colyseus_ticks(const Client *client, Bytes message, Tally *tally)
{
    int code = message.size > 0 ? message.data[0] & COLYSEUS_CODE_MASK : 0;
    if (code == COLYSEUS_JOIN)
        websocket_send(client->socket, OPCODE_BINARY, (Bytes){(uint8_t[]){COLYSEUS_JOIN}, 1});
    tally->pongs += code == COLYSEUS_BYTES;
    return code == COLYSEUS_PATCH;
}

/* Of the one that rides at the end of a message, or 0. */
static size_t size_of_pong(Bytes message)
{
    size_t size = message.size;
    for (Record record; record_take(&message, &record); size = message.size) {
        if (record.kind == RECORD_NOTE && record.body.size > 0 && record.body.data[0] == NOTE_PONG)
            return size;
    }
    return 0;
}

static void take_binary(Client *client, const Plan *plan, Bytes message, Tally *tally)
{
    double now_ms = clock_ms();
    int ticks = 0;
    size_t pong_bytes = plan->dialect == DIALECT_CAROM ? size_of_pong(message) : 0;
    tally->pongs += pong_bytes > 0;
    switch (plan->dialect) {
    case DIALECT_CAROM: ticks = audit_message(&client->audit, message, now_ms, tally); break;
    case DIALECT_PLAIN: ticks = (int)(message.size / PLAIN_SNAPSHOT_SIZE); break;
    case DIALECT_COLYSEUS: ticks = colyseus_ticks(client, message, tally); break;
    }
    if (ticks == 0)
        return;
    tally->messages++;
    tally->bytes += message.size - pong_bytes;
    tally->ticks += ticks;
    if (client->is_player && client->phase == CLIENT_STREAMING) {
        tally->player_ticks += ticks;
        tally->player_messages++;
        tally_gap(tally, now_ms - client->last_snapshot_ms);
    }
    client->last_snapshot_ms = now_ms;
    client->phase = CLIENT_STREAMING;
}

/* What follows `word` in a message, or NULL. */
static const char *after(Bytes message, const char *word)
{
    const char *found = memmem(message.data, message.size, word, strlen(word));
    return found ? found + strlen(word) : NULL;
}

static int number_after(Bytes message, const char *word, int otherwise)
{
    const char *found = after(message, word);
    return found ? (int)strtol(found, NULL, 10) : otherwise;
}

static void take_welcome(Client *client, const Plan *plan, Bytes message)
{
    client->audit.seat = number_after(message, "\"player\":", NOT_SEATED);
    client->crowd = plan->news ? number_after(message, "\"crowd\":", 0) : 0;
    client->table = number_after(message, "\"heat\":", 1) - 1;
    if (client->on_seated && client->audit.seat != NOT_SEATED)
        client->on_seated(client->context, client);
}

static void take_roster(Client *client, Bytes message)
{
    int people = 0;
    for (const char *rest; (rest = after(message, "\"bot\":false")) != NULL; people++)
        message = (Bytes){(const uint8_t *)rest,
                          message.size - (size_t)((const uint8_t *)rest - message.data)};
    client->batch_ticks = client->crowd > 0 && people >= client->crowd ? BATCH_TICKS : 1;
}

static void take_text(Client *client, const Plan *plan, Bytes message, Tally *tally)
{
    if (after(message, "\"pong\""))
        tally->pongs++;
    else if (after(message, "\"error\""))
        lose(client, "refused with", message);
    else if (after(message, "\"welcome\""))
        take_welcome(client, plan, message);
    else if (client->crowd > 0 && after(message, "\"roster\""))
        take_roster(client, message);
}

static void take_frame(Client *client, const Plan *plan, Frame frame, Tally *tally)
{
    tally->frames_in += !client->is_host;
    if (frame.opcode == OPCODE_BINARY && client->is_host)
        client->phase = CLIENT_STREAMING;
    else if (frame.opcode == OPCODE_BINARY)
        take_binary(client, plan, frame.payload, tally);
    else if (frame.opcode == OPCODE_PING)
        websocket_send(client->socket, OPCODE_PONG, frame.payload);
    else if (frame.opcode == OPCODE_CLOSE)
        lose(client, "closed with", frame.payload);
    else
        take_text(client, plan, frame.payload, tally);
}

static void take_response(Client *client, const Plan *plan, Bytes *rest)
{
    Bytes response = *rest;
    bool upgraded;
    if (!websocket_take_response(rest, &upgraded))
        return;
    client->phase = CLIENT_JOINING;
    if (!upgraded)
        lose(client, "answered with", response);
    else if (plan->dialect == DIALECT_CAROM)
        join_carom(client, plan);
}

static void keep_unread(Client *client, Bytes rest)
{
    client->unread_size = rest.size;
    if (rest.size == 0)
        return;
    free(client->unread);
    client->unread = malloc(rest.size);
    if (!client->unread)
        err(1, "malloc");
    memory_copy(client->unread, rest.data, rest.size);
}

void client_read(Client *client, const Plan *plan, Tally *tally)
{
    static uint8_t buffer[2 * MAX_SERVER_MESSAGE];
    if (client->phase == CLIENT_LOST)
        return;
    size_t kept = client->unread_size;
    ssize_t size = recv(client->socket, buffer + kept, sizeof buffer - kept, MSG_DONTWAIT);
    if (size <= 0) {
        if (size == 0 || errno != EAGAIN)
            lose(client, "dropped", bytes_of_string(""));
        return;
    }
    *(client->is_host ? &tally->screen_bytes : &tally->bytes_in) += (size_t)size;
    if (kept > 0)
        memory_copy(buffer, client->unread, kept);

    Bytes rest = {buffer, kept + (size_t)size};
    if (client->phase == CLIENT_UPGRADING)
        take_response(client, plan, &rest);
    Frame frame;
    while ((client->phase == CLIENT_JOINING || client->phase == CLIENT_STREAMING) &&
           websocket_take_frame(&rest, &frame))
        take_frame(client, plan, frame, tally);
    keep_unread(client, rest);
}
