#include "clients/bot/bot_client.h"

#include <cJSON.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "clients/native/json_reply.h"
#include "clients/native/program.h"
#include "common/text.h"
#include "common/worlds.h"

enum {
    RETRY_MS = 1000,
    MAX_CORES_IN_A_ROOM = 128, /* a room with more players is a crowd */
    CORES_IN_A_CROWD = 32,
    STEER_MS = 500,
};

bool bot_client_is_player(const BotClient *client)
{
    return client->number < client->context->options->players;
}

static bool needs_core(const BotClient *client)
{
    int players = client->context->options->players;
    return client->number < (players > MAX_CORES_IN_A_ROOM ? CORES_IN_A_CROWD : players);
}

static Sentence name_of(const BotClient *client)
{
    return sentence_of("%.200s %d", client->context->options->name, client->number + 1);
}

/* It decodes nothing, so it can join any game that this build has. */
void bot_client_send_join(WebConnection *connection, cJSON *join)
{
    cJSON_AddStringToObject(join, "type", "join");
    cJSON *known = cJSON_AddArrayToObject(join, "knows");
    cJSON_AddItemToArray(known, cJSON_CreateString("party"));
    for (const World *const *world = WORLDS; *world; world++)
        cJSON_AddItemToArray(
            known, cJSON_CreateString(sentence_of("%s/%s", (*world)->name, (*world)->mode).text));
    char *text = must_have(cJSON_PrintUnformatted(join));
    connection_send(connection, bytes_of_string(text), true);
    cJSON_free(text);
    cJSON_Delete(join);
}

static void send_join(BotClient *client)
{
    const Options *options = client->context->options;
    cJSON *join = must_have(cJSON_CreateObject());
    cJSON_AddStringToObject(join, "role", bot_client_is_player(client) ? "player" : "spectator");
    if (bot_client_is_player(client)) {
        cJSON_AddStringToObject(join, "name", name_of(client).text);
        cJSON_AddTrueToObject(join, "news");
        cJSON_AddTrueToObject(join, "unattended");
        if (*client->token)
            cJSON_AddStringToObject(join, "token", client->token);
    }
    if (client->world) {
        cJSON_AddStringToObject(join, "world", client->world);
        cJSON_AddRawToObject(join, "options", options->room_options.text);
    }
    if (options->password)
        cJSON_AddStringToObject(join, "password", options->password);
    bot_client_send_join(client->connection, join);
}

static void on_opened(void *owner)
{
    BotClient *client = owner;
    client->context->reached = true;
    client->meter = (Meter){0};
    if (client->connection)
        send_join(client);
}

static void leave_squad(BotClient *client)
{
    if (client->squad)
        squad_leave(client->squad, client->connection);
    client->squad = NULL;
}

/* A round of one table has no `heat`, and no panels either. */
static void join_squad(BotClient *client, const cJSON *welcome)
{
    RunContext *context = client->context;
    int heat = json_reply_count(welcome, "heat");
    leave_squad(client);
    if (!client->connection || !client->seated || heat < 1 || heat > MAX_PANELS)
        return;
    if (!context->squads)
        context->squads =
            must_have(calloc((size_t)context->options->rooms * MAX_PANELS, sizeof(Squad *)));
    Squad **squad = &context->squads[client->room * MAX_PANELS + heat - 1];
    if (!*squad)
        *squad = must_have(calloc(1, sizeof **squad));
    client->squad = *squad;
    squad_join(*squad, client->connection, json_reply_count(welcome, "player"));
}

void bot_clients_forget_squads(RunContext *context)
{
    for (int i = 0; context->squads && i < context->options->rooms * MAX_PANELS; i++)
        free(context->squads[i]);
    free((void *)context->squads);
}

/* A player's core tries again by itself, and any other client does in bot_client_update. */
static void go_away(BotClient *client)
{
    if (client->state != BOT_CLIENT_REFUSED)
        client->state = BOT_CLIENT_AWAY;
    leave_squad(client);
    connection_close(client->connection);
    client->connection = NULL;
    client->retry_ms = monotonic_ms() + RETRY_MS + random_seed() % RETRY_MS;
}

static void note_error(BotClient *client, const char *code, const char *message)
{
    /* A room that was there is for its players to open again, as only they know what it held. */
    bool is_missing = strcmp(code, "no_such_room") == 0;
    if (is_missing && !client->world && !client->was_placed) {
        client->needs_world = true;
        return;
    }
    if (client->connection && *client->token && strcmp(code, "bad_token") == 0) {
        *client->token = '\0';
        send_join(client);
        return;
    }
    tally_problem(&client->context->tally, code, message);
    if (client->state == BOT_CLIENT_PLACED && strcmp(code, "kicked") != 0)
        return;
    if (is_missing || strcmp(code, "server_full") == 0 || strcmp(code, "unavailable") == 0)
        go_away(client);
    else
        client->state = BOT_CLIENT_REFUSED;
}

static void read_text(BotClient *client, Bytes text)
{
    cJSON *message = json_reply_parse(text);
    const char *type = json_reply_string(message, "type");
    if (strcmp(type, "welcome") == 0) {
        /* A party's guest has its place between rounds too. */
        client->seated = strcmp(json_reply_string(message, "role"), "player") == 0;
        bool plays = client->seated || cJSON_HasObjectItem(message, "guest");
        client->state =
            plays == bot_client_is_player(client) ? BOT_CLIENT_PLACED : BOT_CLIENT_REFUSED;
        text_copy(client->token, sizeof client->token, json_reply_string(message, "token"));
        client->was_placed = true;
        join_squad(client, message);
    } else if (strcmp(type, "error") == 0) {
        note_error(client, json_reply_string(message, "code"),
                   json_reply_string(message, "message"));
    }
    cJSON_Delete(message);
}

static void on_received(void *owner, Bytes message, bool is_text)
{
    BotClient *client = owner;
    RunTally *tally = &client->context->tally;
    Traffic *traffic = bot_client_is_player(client) ? &tally->players : &tally->spectators;
    if (is_text) {
        read_text(client, message);
    } else if (client->state == BOT_CLIENT_PLACED &&
               !traffic_count(traffic, &client->meter, message, monotonic_ms())) {
        tally_problem(tally, "bad_stream", "The server sent snapshots that cannot be read.");
        client->state = BOT_CLIENT_REFUSED;
    } else if (client->squad) {
        squad_received(client->squad, client->connection, message, client->context->options->skill);
    }
}

static void on_closed(void *owner, int code, Failure failure)
{
    (void)code;
    BotClient *client = owner;
    RunContext *context = client->context;
    if (client->state == BOT_CLIENT_PLACED)
        context->tally.drops++;
    if (failure.kind != FAILURE_NONE) {
        context->failure = failure;
        tally_problem(&context->tally, failure_is_crowding(failure) ? "turned_away" : "unreachable",
                      failure_describe(failure, &context->options->address).text);
    }
    leave_squad(client);
    client->connection = NULL;
    go_away(client);
}

static const ConnectionHandlers HANDLERS = {on_opened, on_received, on_closed};

static void connect_client(BotClient *client)
{
    const Options *options = client->context->options;
    WebAddress address = options_room(options, client->room);
    if (!client->remote) {
        address.watch = !bot_client_is_player(client);
        leave_squad(client);
        connection_close(client->connection);
        ConnectionDef def = {.address = &address, .handlers = &HANDLERS, .owner = client};
        client->connection = connection_open(client->context->network, &def);
        return;
    }
    Sentence name = name_of(client);
    net_client_connect(client->remote, &address,
                       (ClientDef){.name = name.text,
                                   .world = client->world,
                                   .options = options->room_options.text,
                                   .password = options->password});
    client_use_bot(client->remote->client, options->skill);
}

void bot_client_start(BotClient *client, RunContext *context, int room, int number)
{
    *client = (BotClient){
        .context = context, .room = room, .number = number, .world = context->options->world};
    if (needs_core(client)) {
        client->remote = must_have(malloc(sizeof *client->remote));
        net_client_create(client->remote, context->network);
        client->remote->observer = &HANDLERS;
        client->remote->observer_context = client;
    }
    connect_client(client);
}

static void play(BotClient *client, double now_ms)
{
    RunTally *tally = &client->context->tally;
    const Frame *frame = client_advance(client->remote->client, now_ms);
    if (frame->link == LINK_LIVE && frame->round_trip_ms > 0)
        histogram_add(&tally->round_trips, frame->round_trip_ms);
    for (uint32_t i = 0; i < frame->standing_count; i++)
        if (frame->standings[i].player == frame->me &&
            frame->standings[i].score > client->best_score)
            client->best_score = frame->standings[i].score;

    /* The core closes a link that has gone silent or makes no sense, and the socket says nothing.
     */
    if (frame->link == LINK_RECONNECTING && client->state == BOT_CLIENT_PLACED &&
        !client->remote->connection) {
        tally->drops++;
        client->state = BOT_CLIENT_AWAY;
    } else if (frame->link == LINK_FAILED && client->state != BOT_CLIENT_REFUSED) {
        tally_problem(tally, frame->problem_code, frame->problem);
        client->state = BOT_CLIENT_REFUSED;
    }
    net_client_flush(client->remote);
}

static void steer_at_random(BotClient *client, double now_ms)
{
    uint32_t dice = random_seed();
    Sentence input = sentence_of("{\"type\":\"input\",\"move\":%d,\"move_y\":%d,\"launch\":true}",
                                 (int)(dice % 3) - 1, (int)(dice / 3 % 3) - 1);
    connection_send(client->connection, bytes_of_string(input.text), true);
    client->steer_ms = now_ms + 0.5 * STEER_MS + (dice >> 8) % STEER_MS;
}

void bot_client_update(BotClient *client, double now_ms)
{
    if (client->needs_world) {
        client->needs_world = false;
        client->world = client->context->options->new_world;
        connect_client(client);
    } else if (client->remote) {
        play(client, now_ms);
    } else if (!client->connection && client->state == BOT_CLIENT_AWAY &&
               now_ms >= client->retry_ms) {
        connect_client(client);
    } else if (client->state == BOT_CLIENT_PLACED && client->seated && now_ms >= client->steer_ms &&
               !(client->squad && squad_steers(client->squad))) {
        steer_at_random(client, now_ms);
    }
}

void bot_client_stop(BotClient *client)
{
    /* Else the room would be kept for a while, in case this was a projector that reloads. */
    if (client->connection && client->state == BOT_CLIENT_PLACED)
        connection_send(client->connection, bytes_of_string("{\"type\":\"leave\"}"), true);
    connection_close(client->connection);
    if (client->remote)
        net_client_destroy(client->remote);
    free(client->remote);
}
