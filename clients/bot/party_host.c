#include "clients/bot/party_host.h"

#include <math.h>
#include <string.h>

#include "clients/native/json_reply.h"
#include "clients/native/program.h"

enum {
    PODIUM_MS = 8000,
};

/* Moves what is the party's out of an open room's options. The rest describe its one round. */
static cJSON *party_options(const Options *options)
{
    static const char *const PARTY_KEYS[] = {"listed", "bots", "skill", "teams"};
    cJSON *round = must_have(cJSON_Parse(options->room_options.text));
    cJSON *party = must_have(cJSON_CreateObject());
    for (size_t i = 0; i < COUNT_OF(PARTY_KEYS); i++)
        cJSON_AddItemToObject(party, PARTY_KEYS[i],
                              cJSON_DetachItemFromObjectCaseSensitive(round, PARTY_KEYS[i]));
    cJSON_DeleteItemFromObjectCaseSensitive(round, "auto");
    cJSON_AddStringToObject(round, "world", options->new_world);
    cJSON_AddItemToArray(cJSON_AddArrayToObject(party, "rounds"), round);
    cJSON_AddTrueToObject(party, "hosted");
    if (options->password)
        cJSON_AddStringToObject(party, "password", options->password);
    return party;
}

static void on_opened(void *owner)
{
    PartyHost *host = owner;
    cJSON *join = must_have(cJSON_CreateObject());
    cJSON_AddStringToObject(join, "role", "spectator");
    cJSON_AddItemToObject(join, "options", party_options(host->options));
    bot_client_send_join(host->connection, join);
}

static void give_up(PartyHost *host, const char *reason)
{
    program_log("Cannot host the party. %s", reason);
    party_host_stop(host);
}

static void read_party(PartyHost *host, const cJSON *party)
{
    const char *phase = json_reply_string(party, "phase");
    if (strcmp(phase, "finished") == 0)
        host->start_ms = scalar_min(host->start_ms, monotonic_ms() + PODIUM_MS);
    else if (strcmp(phase, "waiting") == 0 &&
             json_reply_count(party, "count") >= host->options->players)
        host->start_ms = 0;
    else
        host->start_ms = INFINITY;
}

static void on_received(void *owner, Bytes bytes, bool is_text)
{
    PartyHost *host = owner;
    cJSON *message = is_text ? json_reply_parse(bytes) : NULL;
    const char *type = json_reply_string(message, "type");
    if (strcmp(type, "party") == 0) {
        read_party(host, message);
    } else if (strcmp(type, "welcome") == 0) {
        host->is_open = *json_reply_string(message, "host_token") != '\0';
        if (!host->is_open)
            give_up(host, "That room is open already. Choose another name.");
    } else if (strcmp(type, "error") == 0 && !host->is_open) {
        give_up(host, json_reply_string(message, "message"));
    }
    cJSON_Delete(message);
}

static void on_closed(void *owner, int code, Failure failure)
{
    (void)code;
    PartyHost *host = owner;
    host->connection = NULL;
    give_up(host, failure.kind != FAILURE_NONE
                      ? failure_describe(failure, &host->options->address).text
                      : "The server closed the connection.");
}

static const ConnectionHandlers HANDLERS = {on_opened, on_received, on_closed};

void party_host_start(PartyHost *host, const RunContext *context)
{
    *host = (PartyHost){.options = context->options, .start_ms = INFINITY};
    WebAddress address = context->options->address;
    address.watch = true;
    ConnectionDef def = {.address = &address, .handlers = &HANDLERS, .owner = host};
    host->connection = connection_open(context->network, &def);
}

void party_host_update(PartyHost *host, double now_ms)
{
    if (host->connection == NULL || now_ms < host->start_ms)
        return;
    host->start_ms = INFINITY;
    connection_send(host->connection,
                    bytes_of_string("{\"type\":\"command\",\"command\":\"start\"}"), true);
}

void party_host_stop(PartyHost *host)
{
    connection_close(host->connection);
    host->connection = NULL;
}
