#include "server/storage/routes.h"

#include "common/text.h"
#include "proto/checksum.h"
#include "proto/protocol.h"
#include "server/base/allocate.h"
#include "server/base/json_print.h"
#include "server/storage/replay_file.h"
#include "server/storage/scores.h"
#include "server/storage/standings_csv.h"
#include "server/storage/store_answer.h"

#include <cJSON.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define NO_REPLAY \
    "There is no such replay. It may have been deleted, or have made room for new ones."
#define NO_PARTY \
    "There are no such results. They may have been deleted, or have made room for new ones."

enum {
    DEFAULT_REPLAYS = 50,
    MAX_REPLAYS = 200,
};

static void get_scores(void *storage, HttpRequest *request)
{
    scores_answer(((const StorageRoutes *)storage)->store, request);
}

static void send_replays(void *request, const StoreReply *reply)
{
    if (!store_answer_was_read(request, reply))
        return;
    uint32_t offset = 0;
    http_query_number(request, "offset", &offset);
    cJSON *body = cJSON_CreateObject();
    cJSON *replays = cJSON_AddArrayToObject(body, "replays");
    for (size_t i = 0; i < reply->count; i++)
        cJSON_AddItemToArray(replays, store_answer_game(&reply->results[i]));
    cJSON_AddNumberToObject(body, "total", (double)reply->total);
    cJSON_AddNumberToObject(body, "offset", offset);
    http_respond_json(request, json_print(body));
}

static void get_replays(void *storage, HttpRequest *request)
{
    StoreQuery query = {.kind = READ_REPLAYS};
    if (!http_query_number(request, "offset", &query.offset) ||
        !http_query_number(request, "limit", &query.limit))
        return;
    query.limit = store_answer_page_size(query.limit, DEFAULT_REPLAYS, MAX_REPLAYS);
    store_read(((const StorageRoutes *)storage)->store, query, send_replays, request);
}

static void send_replay(void *request, const StoreReply *reply)
{
    if (!store_answer_was_read(request, reply))
        return;
    if (reply->file.size == 0) {
        http_respond_error(request, 404, NO_REPLAY);
        return;
    }
    const char *id = http_path_rest(request);
    char name[REPLAY_ID_SIZE + 16], version[REPLAY_ID_SIZE + 16];
    snprintf(name, sizeof name, "carom-%s.replay", id);
    /* A host's rename changes the file. */
    snprintf(version, sizeof version, "%s-%08x", id, checksum(bytes_of_string(reply->json)));
    Buffer file = replay_file_create(reply->file, reply->json);
    http_respond(request, &(HttpResponse){.type = "application/octet-stream",
                                          .body = buffer_bytes(&file),
                                          .etag = version,
                                          .download_name = name});
    buffer_free(&file);
}

/* What follows the id that `text` begins with, or NULL if it begins with none. */
static const char *after_id(const char *text)
{
    return strspn(text, "0123456789abcdef") >= REPLAY_ID_SIZE - 1 ? text + REPLAY_ID_SIZE - 1
                                                                  : NULL;
}

static void get_replay(void *context, HttpRequest *request)
{
    const StorageRoutes *storage = context;
    const char *id = http_path_rest(request), *ending = after_id(id);
    if (ending != NULL && ending[0] == '\0')
        store_read(storage->store, (StoreQuery){.kind = READ_REPLAY, .key = id}, send_replay,
                   request);
    else
        http_respond_error(request, 404, NO_REPLAY);
}

typedef struct PartyRequest {
    const Recorder *recorder;
    HttpRequest *request;
    char id[PARTY_ID_SIZE];
    bool is_csv;
} PartyRequest;

static void send_csv(HttpRequest *request, Bytes standings)
{
    char *csv = standings_csv(standings);
    http_respond(request, &(HttpResponse){.type = "text/csv; charset=utf-8",
                                          .body = bytes_of_string(csv),
                                          .download_name = "standings.csv"});
    free(csv);
}

static void send_standings(const PartyRequest *asked, Bytes file)
{
    if (file.size == 0)
        http_respond_error(asked->request, 404, NO_PARTY);
    else if (!asked->is_csv)
        http_respond(asked->request, &(HttpResponse){.body = file});
    else
        send_csv(asked->request, file);
}

/* The room may have newer standings than the store, but only the store knows of every deletion. */
static void send_party(void *context, const StoreReply *reply)
{
    PartyRequest *asked = context;
    const PartyRecord *unstored = recorder_unstored_party(asked->recorder, asked->id);
    if (unstored != NULL && !reply->erased)
        send_standings(asked, bytes_of_string(unstored->json));
    else if (store_answer_was_read(asked->request, reply))
        send_standings(asked, reply->file);
    free(asked);
}

static void get_party(void *context, HttpRequest *request)
{
    const StorageRoutes *storage = context;
    const char *ending = after_id(http_path_rest(request));
    bool is_csv = ending != NULL && string_equal(ending, ".csv");
    if (ending == NULL || (ending[0] != '\0' && !is_csv)) {
        http_respond_error(request, 404, NO_PARTY);
        return;
    }
    PartyRequest *asked = allocate(sizeof *asked);
    *asked = (PartyRequest){.recorder = storage->recorder, .request = request, .is_csv = is_csv};
    text_copy(asked->id, sizeof asked->id, http_path_rest(request));
    store_read(storage->store, (StoreQuery){.kind = READ_PARTY_JSON, .key = asked->id}, send_party,
               asked);
}

void storage_add_routes(Routes *routes, StorageRoutes *storage)
{
    http_route(routes, "/api/scores", get_scores, storage);
    http_route(routes, "/api/replays", get_replays, storage);
    http_route(routes, "/api/replays/:id", get_replay, storage);
    http_route(routes, "/api/parties/:id", get_party, storage);
}
