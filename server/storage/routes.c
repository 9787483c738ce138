#include "server/storage/routes.h"

#include "proto/protocol.h"
#include "server/base/log.h"

#include <cJSON.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define NO_REPLAY "There is no such replay. The oldest ones are deleted to make room for new ones."

enum {
    DEFAULT_SCORES = 10,
    MAX_SCORES = 100,
    DEFAULT_REPLAYS = 50,
    MAX_REPLAYS = 200,
};

/* Answers the request if the store could not. */
static bool was_read(HttpRequest *request, const StoreReply *reply)
{
    if (reply->status == STORE_OK)
        return true;
    log_warn("cannot read from storage: %s", reply->problem);
    http_respond_error(request, 503, "Scores and replays cannot be read just now.");
    return false;
}

static void respond_with(HttpRequest *request, cJSON *body)
{
    http_respond_json(request, cJSON_PrintUnformatted(body));
    cJSON_Delete(body);
}

/* NULL for a result that someone has spoiled by hand. */
static cJSON *game_of(const Result *result)
{
    cJSON *game = cJSON_Parse(result->json);
    if (!cJSON_IsObject(game)) {
        cJSON_Delete(game);
        return NULL;
    }
    cJSON_AddItemToObject(game, "replay",
                          result->has_replay ? cJSON_CreateString(result->id) : cJSON_CreateNull());
    return game;
}

/* A board is what its games have in common. */
static cJSON *board_of(const Result *result)
{
    static const char *const keys[][2] = {{"world", "world"},
                                          {"mode", "mode"},
                                          {"levels", "levels"},
                                          {"players", "most_players"},
                                          {"ranked", "ranked"}};
    cJSON *game = game_of(result);
    cJSON *board = cJSON_CreateObject();
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        cJSON_AddItemToObject(board, keys[i][0],
                              cJSON_DetachItemFromObjectCaseSensitive(game, keys[i][1]));
    cJSON_Delete(game);
    return board;
}

/* Each of a board's keys can be asked for in the query. */
static bool is_wanted(const HttpRequest *request, const cJSON *board)
{
    for (const cJSON *key = board->child; key != NULL; key = key->next) {
        const char *wanted = http_query(request, key->string);
        if (wanted == NULL)
            continue;
        bool matches = cJSON_IsString(key) ? strcmp(wanted, key->valuestring) == 0
                       : cJSON_IsBool(key) ? (strcmp(wanted, "false") != 0) == cJSON_IsTrue(key)
                                           : strtod(wanted, NULL) == key->valuedouble;
        if (!matches)
            return false;
    }
    return true;
}

static void send_scores(void *request, const StoreReply *reply)
{
    if (!was_read(request, reply))
        return;
    cJSON *body = cJSON_CreateObject();
    cJSON *boards = cJSON_AddArrayToObject(body, "boards");
    cJSON *scores = NULL;
    for (size_t i = 0; i < reply->count; i++) {
        const Result *result = &reply->results[i];
        if (i == 0 || strcmp(result->board, reply->results[i - 1].board) != 0) {
            cJSON *board = board_of(result);
            bool wanted = board != NULL && board->child != NULL && is_wanted(request, board);
            scores = wanted ? cJSON_AddArrayToObject(board, "scores") : NULL;
            if (wanted)
                cJSON_AddItemToArray(boards, board);
            else
                cJSON_Delete(board);
        }
        if (scores != NULL)
            cJSON_AddItemToArray(scores, game_of(result));
    }
    respond_with(request, body);
}

static uint32_t page_size(uint32_t asked, uint32_t usual, uint32_t most)
{
    return asked == 0 ? usual : asked < most ? asked : most;
}

static void get_scores(void *store, HttpRequest *request)
{
    uint32_t limit = 0, players = 0;
    const char *ranked = http_query(request, "ranked");
    if (ranked != NULL && ranked[0] != '\0' && strcmp(ranked, "true") != 0 &&
        strcmp(ranked, "false") != 0) {
        http_respond_error(request, 400, "ranked must be true or false.");
        return;
    }
    if (!http_query_number(request, "limit", &limit) ||
        !http_query_number(request, "players", &players))
        return;
    StoreQuery query = {.kind = READ_SCORES, .limit = page_size(limit, DEFAULT_SCORES, MAX_SCORES)};
    store_read(store, query, send_scores, request);
}

static void send_replays(void *request, const StoreReply *reply)
{
    if (!was_read(request, reply))
        return;
    uint32_t offset = 0;
    http_query_number(request, "offset", &offset);
    cJSON *body = cJSON_CreateObject();
    cJSON *replays = cJSON_AddArrayToObject(body, "replays");
    for (size_t i = 0; i < reply->count; i++)
        cJSON_AddItemToArray(replays, game_of(&reply->results[i]));
    cJSON_AddNumberToObject(body, "total", (double)reply->total);
    cJSON_AddNumberToObject(body, "offset", offset);
    respond_with(request, body);
}

static void get_replays(void *store, HttpRequest *request)
{
    StoreQuery query = {.kind = READ_REPLAYS};
    if (!http_query_number(request, "offset", &query.offset) ||
        !http_query_number(request, "limit", &query.limit))
        return;
    query.limit = page_size(query.limit, DEFAULT_REPLAYS, MAX_REPLAYS);
    store_read(store, query, send_replays, request);
}

static void send_replay(void *request, const StoreReply *reply)
{
    if (!was_read(request, reply))
        return;
    if (reply->file.size == 0) {
        http_respond_error(request, 404, NO_REPLAY);
        return;
    }
    const char *id = http_path_rest(request);
    char name[REPLAY_ID_SIZE + 16];
    snprintf(name, sizeof name, "carom-%s.replay", id);
    http_respond(request, &(HttpResponse){.type = "application/octet-stream",
                                          .body = reply->file,
                                          .etag = id,
                                          .download_name = name});
}

static void get_replay(void *store, HttpRequest *request)
{
    const char *id = http_path_rest(request);
    size_t digits = strspn(id, "0123456789abcdef");
    if (digits == REPLAY_ID_SIZE - 1 && id[digits] == '\0')
        store_read(store, (StoreQuery){.kind = READ_REPLAY, .key = id}, send_replay, request);
    else
        http_respond_error(request, 404, NO_REPLAY);
}

void storage_add_routes(Routes *routes, Store *store)
{
    http_route(routes, "/api/scores", get_scores, store);
    http_route(routes, "/api/replays", get_replays, store);
    http_route(routes, "/api/replays/:id", get_replay, store);
}
