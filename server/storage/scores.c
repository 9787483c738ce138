#include "server/storage/scores.h"

#include "common/text.h"
#include "server/base/allocate.h"
#include "server/base/buffer.h"
#include "server/storage/board.h"
#include "server/storage/store_answer.h"

#include <stdlib.h>

enum {
    DEFAULT_SCORES = 10,
    MAX_SCORES = 100,
};

/* One request's way through the boards. */
typedef struct ScoresWalk {
    Store *store;
    HttpRequest *request;
    uint32_t limit, boards_wanted, boards_given;
    /* The names to look under: one prefix, or one for ranked boards and one for the others. */
    char prefixes[2][BOARD_SIZE];
    size_t prefix, prefix_count;
    char after[BOARD_SIZE];
    bool responding;
} ScoresWalk;

/* A board is what its games have in common. */
static cJSON *describe_board(const Result *result)
{
    static const char *const keys[][2] = {{"world", "world"},   {"mode", "mode"},
                                          {"levels", "levels"}, {"players", "most_players"},
                                          {"ranked", "ranked"}, {"options", "options"}};
    cJSON *game = store_answer_game(result);
    cJSON *board = cJSON_CreateObject();
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        cJSON_AddItemToObject(board, keys[i][0],
                              cJSON_DetachItemFromObjectCaseSensitive(game, keys[i][1]));
    cJSON_Delete(game);
    return board;
}

static bool is_wanted(const HttpRequest *request, const cJSON *board)
{
    for (const cJSON *key = board->child; key != NULL; key = key->next) {
        const char *wanted = http_query(request, key->string);
        if (wanted == NULL || cJSON_IsObject(key))
            continue;
        bool matches = cJSON_IsString(key) ? strcmp(wanted, key->valuestring) == 0
                       : cJSON_IsBool(key) ? (strcmp(wanted, "false") != 0) == cJSON_IsTrue(key)
                                           : strtod(wanted, NULL) == key->valuedouble;
        if (!matches)
            return false;
    }
    return board->child != NULL;
}

static void add_json(Buffer *part, cJSON *json)
{
    char *text = cJSON_PrintUnformatted(json);
    buffer_add(part, bytes_of_string(text != NULL ? text : "null"));
    free(text);
    cJSON_Delete(json);
}

static void add_board(ScoresWalk *walk, const Result *results, size_t count, Buffer *part)
{
    cJSON *board = describe_board(&results[0]);
    if (!is_wanted(walk->request, board)) {
        cJSON_Delete(board);
        return;
    }
    cJSON *scores = cJSON_AddArrayToObject(board, "scores");
    for (size_t i = 0; i < count; i++)
        cJSON_AddItemToArray(scores, store_answer_game(&results[i]));
    buffer_add(part, bytes_of_string(walk->boards_given++ > 0 ? "," : "{\"boards\":["));
    add_json(part, board);
}

/* True if the answer is whole with this slice. */
static bool add_slice(ScoresWalk *walk, const StoreReply *reply, Buffer *part)
{
    for (size_t first = 0, end = 0; first < reply->count; first = end) {
        const char *board = reply->results[first].board;
        if (walk->boards_given == walk->boards_wanted) {
            buffer_add(part, bytes_of_string("],\"next\":"));
            add_json(part, cJSON_CreateString(walk->after));
            buffer_add(part, bytes_of_string("}"));
            return true;
        }
        while (end < reply->count && strcmp(reply->results[end].board, board) == 0)
            end++;
        add_board(walk, &reply->results[first], end - first, part);
        text_copy(walk->after, sizeof walk->after, board);
    }
    /* A longer name would be cut, and then come up again for ever. */
    if (reply->next != NULL && strlen(reply->next) < sizeof walk->after) {
        text_copy(walk->after, sizeof walk->after, reply->next);
        return false;
    }
    if (++walk->prefix < walk->prefix_count)
        return false;
    buffer_add(part, bytes_of_string(walk->boards_given > 0 ? "]}" : "{\"boards\":[]}"));
    return true;
}

static void read_slice(void *context, HttpRequest *request);

/* Once the response has begun, the request owns the walk. */
static void send_part(ScoresWalk *walk, Bytes part, bool is_last)
{
    if (walk->responding) {
        http_send_part(walk->request, part, is_last);
        return;
    }
    walk->responding = true;
    http_respond(
        walk->request,
        &(HttpResponse){.body = part, .more = is_last ? NULL : read_slice, .more_context = walk});
}

static void give_up(ScoresWalk *walk)
{
    if (walk->responding)
        http_break_off(walk->request);
    else
        http_respond(walk->request, &(HttpResponse){.status = 503, .more_context = walk});
}

static void on_slice(void *context, const StoreReply *reply)
{
    ScoresWalk *walk = context;
    if (reply->status != STORE_OK && walk->responding) {
        give_up(walk);
    } else if (!store_answer_was_read(walk->request, reply)) {
        free(walk);
    } else {
        Buffer part = {0};
        bool is_last = add_slice(walk, reply, &part);
        if (part.size > 0)
            send_part(walk, buffer_bytes(&part), is_last);
        else
            read_slice(walk, walk->request);
        buffer_free(&part);
    }
}

static void read_slice(void *context, HttpRequest *request)
{
    ScoresWalk *walk = context;
    if (!http_is_awaited(request)) {
        give_up(walk);
        return;
    }
    StoreQuery query = {.kind = READ_SCORES,
                        .key = walk->after,
                        .prefix = walk->prefixes[walk->prefix],
                        .limit = walk->limit};
    store_read(walk->store, query, on_slice, walk);
}

/* As much of the query as the boards' names can be searched by. is_wanted sees to the rest. */
static void choose_prefixes(ScoresWalk *walk, const char *ranked, uint32_t players)
{
    BoardKey key = {.world = http_query(walk->request, "world"),
                    .mode = http_query(walk->request, "mode"),
                    .players = players};
    if (ranked == NULL && key.world == NULL) {
        walk->prefix_count = 1;
        return;
    }
    for (int pass = 0; pass < 2; pass++) {
        key.ranked = pass == 0;
        if (ranked == NULL || key.ranked == (strcmp(ranked, "false") != 0))
            board_name(&key, walk->prefixes[walk->prefix_count++]);
    }
}

void scores_answer(Store *store, HttpRequest *request)
{
    uint32_t limit = 0, players = 0, boards = 0;
    const char *ranked = http_query(request, "ranked"), *after = http_query(request, "after");
    if (ranked != NULL && ranked[0] != '\0' && strcmp(ranked, "true") != 0 &&
        strcmp(ranked, "false") != 0) {
        http_respond_error(request, 400, "ranked must be true or false.");
        return;
    }
    if (!http_query_number(request, "limit", &limit) ||
        !http_query_number(request, "players", &players) ||
        !http_query_number(request, "boards", &boards))
        return;
    ScoresWalk *walk = allocate(sizeof *walk);
    *walk = (ScoresWalk){.store = store,
                         .request = request,
                         .limit = store_answer_page_size(limit, DEFAULT_SCORES, MAX_SCORES),
                         .boards_wanted = boards > 0 ? boards : UINT32_MAX};
    text_copy(walk->after, sizeof walk->after, after != NULL ? after : "");
    choose_prefixes(walk, ranked, players);
    read_slice(walk, request);
}
