/*
 * Feeds a client from a server that sends nonsense. The input is a script. Besides raw bytes it can
 * send sound messages, damaged ones, and sound streams of absurd states, so that the fuzzer gets
 * past the handshake to the prediction and the scenes.
 */
#include <stdio.h>
#include <stdlib.h>

#include "clients/core/client.h"
#include "clients/core/wording/captions.h"
#include "clients/core/wording/scoreboard.h"
#include "common/scenes.h"
#include "common/text.h"
#include "proto/field_table.h"
#include "proto/history.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

enum {
    MAX_ACTIONS = 48,
};

typedef struct Script {
    Bytes rest;
    Client *client;
    double now_ms;
    bool has_socket;
    uint8_t damage_at, damage; /* for the next message */

    World world;
    History history;
    AnyState state, images[HISTORY_IMAGES];
    uint8_t buffer[MAX_RECORD_SIZE];
} Script;

static void require(bool condition)
{
    if (!condition)
        abort();
}

static Bytes take_bytes(Script *script, size_t size)
{
    Bytes taken = {script->rest.data, size < script->rest.size ? size : script->rest.size};
    script->rest = (Bytes){taken.data + taken.size, script->rest.size - taken.size};
    return taken;
}

static uint8_t take_byte(Script *script)
{
    Bytes byte = take_bytes(script, 1);
    return byte.size > 0 ? byte.data[0] : 0;
}

/* In memory of exactly its size, so that reading past the end is caught. */
static void send_message(Script *script, Bytes message, bool is_text)
{
    uint8_t *copy = malloc(message.size + (message.size == 0));
    require(copy != NULL);
    if (message.size > 0) {
        memory_copy(copy, message.data, message.size);
        copy[script->damage_at * message.size / 256] ^= script->damage;
    }
    script->damage = 0;
    client_received(script->client, (Bytes){copy, message.size}, is_text, script->now_ms);
    free(copy);
}

static void send_welcome(Script *script, uint8_t choice)
{
    char text[256];
    snprintf(text, sizeof text,
             "{\"type\":\"welcome\",\"role\":\"%s\",\"player\":%d,\"tick\":%lld,\"rate\":%d,"
             "\"token\":\"t\",\"world\":\"w\",\"options\":{\"seats\":2}}",
             choice & 1 ? "spectator" : "player", choice >> 1 & 3, (long long)script->history.tick,
             choice >> 2);
    send_message(script, bytes_of_string(text), true);
}

static void send_pong(Script *script)
{
    char text[128];
    int id = take_byte(script) % 8;
    int now = take_byte(script);
    int exponent = take_byte(script) % 20;
    snprintf(
        text, sizeof text,
        "{\"type\":\"pong\",\"id\":%d,\"now\":%d.5e%d,\"input\":{\"tick\":%d,\"early\":-1e%d}}", id,
        now, exponent, now, exponent);
    send_message(script, bytes_of_string(text), true);
}

static void send_error(Script *script)
{
    static const char *const CODES[] = {"bad_token", "room_full", "unavailable", "no_such_room"};
    char text[128];
    snprintf(text, sizeof text,
             "{\"type\":\"error\",\"code\":\"%s\",\"message\":\"\\ud83d\\udc1f\"}",
             CODES[take_byte(script) % COUNT_OF(CODES)]);
    send_message(script, bytes_of_string(text), true);
}

static void send_keyframe(Script *script)
{
    send_message(script, history_write_keyframe(&script->history, script->buffer), false);
}

static void open_stream(Script *script, uint8_t choice)
{
    size_t scene_count = 1;
    while (SCENES[scene_count] != NULL)
        scene_count++;
    World *world = &script->world;
    *world = *SCENES[choice % scene_count]->world;
    world->rules += choice >= 224;
    world_start(world, &script->state, choice, world_default_content(world));
    for (int player = 0; player < 3; player++)
        world_join(world, &script->state, player);
    if (world->adopt != NULL)
        world->adopt(&script->state);
    script->history = history_create(world->fields, world->state_size, script->images);
    history_write_delta(&script->history, &script->state, script->buffer);

    send_welcome(script, take_byte(script));
    send_message(script, field_table_write(world, script->buffer), false);
    send_keyframe(script);
}

static void send_tick(Script *script)
{
    if (world_check(&script->world, &script->state) == NULL)
        world_step(&script->world, &script->state, world_default_content(&script->world));
    send_message(script, history_write_delta(&script->history, &script->state, script->buffer),
                 false);
}

/* Sets one number of the state to anything at all, or one count to anything that fits. */
static void tamper(Script *script, const Field *fields, uint8_t *owner)
{
    size_t field_count = 1;
    while (fields[field_count].name != NULL)
        field_count++;
    const Field *field = &fields[take_byte(script) % field_count];
    uint8_t choice = take_byte(script);
    if (field_is_number(field)) {
        uint64_t bits = 0;
        for (unsigned i = 0; i < field_width(field); i++)
            bits = bits << 8 | take_byte(script);
        if (choice & 1)
            field_set_number(field, owner, choice & 2 ? field->max : field->min);
        else
            field_set_bits(field, owner, bits);
    } else if (field->type == FIELD_OBJECT) {
        tamper(script, field->members, owner + field->offset);
    } else if (choice >= 224) {
        field_set_count(field, owner, take_byte(script) * field->capacity / 255U);
    } else if (field->members != NULL) {
        tamper(script, field->members, owner + field_element(field, choice % field->capacity));
    } else {
        owner[field_element(field, choice % field->capacity)] = take_byte(script);
    }
}

static void require_text(const char *text)
{
    require(utf8_valid(bytes_of_string(text)));
}

static void draw(Script *script)
{
    const Frame *frame = client_frame(script->client, script->now_ms);
    require(frame->me >= NO_PLAYER && frame->me < MAX_PLAYERS && frame->tone_count <= MAX_TONES);
    require(frame->shapes.count <= MAX_SHAPES && frame->round_trip_ms >= 0);
    require_text(frame->problem);
    require_text(frame->token);
    require_text(frame->status.heading);
    require_text(frame->status.detail);

    Captions captions;
    captions_write(frame, (CaptionsDef){.hosts = frame->tick % 2 == 0, .bidi = true}, &captions);
    require_text(captions.headline);
    require_text(captions.detail);
    static void (*const LISTS[])(const Frame *, Scoreboard *) = {
        scoreboard_of_game, scoreboard_of_result, scoreboard_of_party};
    for (size_t list = 0; list < COUNT_OF(LISTS); list++) {
        static Scoreboard board;
        LISTS[list](frame, &board);
        for (int i = 0; i < board.count; i++)
            require_text(board.rows[i].name);
    }
}

static void run_commands(Script *script)
{
    for (Command command; client_next_command(script->client, &command);) {
        require(script->has_socket != (command.kind == COMMAND_OPEN));
        script->has_socket = command.kind != COMMAND_CLOSE;
        if (command.kind == COMMAND_OPEN)
            client_opened(script->client, script->now_ms);
        else if (command.kind == COMMAND_SEND_TEXT)
            require(utf8_valid(command.message));
    }
}

static void close_socket(Script *script, uint8_t choice)
{
    static const int CODES[] = {CLOSE_ABNORMAL, CLOSE_POLICY, CLOSE_REPLACED, CLOSE_TOO_BIG};
    script->has_socket = false;
    client_closed(script->client, CODES[choice % COUNT_OF(CODES)], script->now_ms);
}

static void use_devices(Script *script, uint8_t choice)
{
    switch (choice % 8) {
    case 0: client_release(script->client); break;
    case 1: client_watch(script->client); break;
    case 2: client_take_seat(script->client, "\xff\"name"); break;
    case 3: client_retry(script->client, script->now_ms); break;
    case 4: client_use_bot(script->client, SKILL_HARD); break;
    case 5: client_pointer(script->client, vec2(3 * choice, 99), choice / 8 % 3); break;
    default: client_key(script->client, choice / 8 % (KEY_PAUSE + 1), 0, choice & 1);
    }
}

/* A party's messages are longer than a script's others can be, so the whole input is one. */
static void send_as_text(Script *script, const char *welcome, Bytes message)
{
    client_connect(script->client, &(ClientDef){0}, script->now_ms);
    for (Command command; client_next_command(script->client, &command);) {
        if (command.kind == COMMAND_OPEN)
            client_opened(script->client, script->now_ms);
    }
    send_message(script, bytes_of_string(welcome), true);
    send_message(script, message, true);
    draw(script);
}

static void act(Script *script)
{
    uint8_t action = take_byte(script) % 16;
    uint8_t choice = take_byte(script);
    switch (action) {
    case 0: send_message(script, take_bytes(script, choice), true); break;
    case 1: send_message(script, take_bytes(script, choice), false); break;
    case 2: open_stream(script, choice); break;
    case 3: send_welcome(script, choice); break;
    case 4: send_pong(script); break;
    case 5: send_error(script); break;
    case 6: close_socket(script, choice); break;
    case 7: use_devices(script, choice); break;
    case 8:
        script->damage_at = choice;
        script->damage = take_byte(script);
        break;
    case 9:
        script->history.tick = (MAX_TICK >> choice % 54) - (choice >= 128 && choice % 54 < 53);
        send_keyframe(script);
        break;
    case 10:
    case 11:
        tamper(script, script->world.fields, script->state.bytes);
        send_tick(script);
        break;
    case 12: send_tick(script); break;
    default: script->now_ms += choice * choice / 8.0; draw(script);
    }
    run_commands(script);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static Script script;
    if (script.client == NULL)
        script.client = malloc(client_size());
    script.rest = (Bytes){data, size};
    script.now_ms = 0;
    script.has_socket = false;
    script.damage = 0;

    client_set_viewport(client_create(script.client), (Viewport){.area = {0, 0, 800, 600}});
    client_connect(script.client, &(ClientDef){.token = "t", .no_prediction = size % 8 == 0}, 0);
    run_commands(&script);
    open_stream(&script, take_byte(&script));
    for (int actions = 0; actions < MAX_ACTIONS && script.rest.size > 0; actions++)
        act(&script);
    draw(&script);
    send_as_text(&script, "{\"type\":\"welcome\",\"party\":true}", (Bytes){data, size});
    send_as_text(&script, "{\"type\":\"welcome\"}", (Bytes){data, size});
    return 0;
}
