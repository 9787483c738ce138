#include "server/admin/listings.h"

#include "proto/json/json_keys.h"
#include "server/base/json_print.h"
#include "server/storage/store_answer.h"

enum {
    ITEMS_PER_PAGE = 100,
};

static void send_page(HttpRequest *request, const char *key, cJSON *items, uint32_t cursor)
{
    cJSON *body = cJSON_CreateObject();
    cJSON_AddItemToObject(body, key, items);
    if (cursor != 0)
        cJSON_AddNumberToObject(body, "next", cursor);
    http_respond_json(request, json_print(body));
}

static void send_results(void *request, const StoreReply *reply)
{
    if (!store_answer_was_read(request, reply))
        return;
    cJSON *games = cJSON_CreateArray();
    for (size_t i = 0; i < reply->count; i++) {
        const Result *result = &reply->results[i];
        cJSON *game = store_answer_game_with_title(result);
        if (game == NULL)
            continue;
        cJSON_AddBoolToObject(game, "listed", !string_equal(result->board, BOARD_UNLISTED));
        cJSON_AddItemToArray(games, game);
    }
    send_page(request, "results", games, reply->cursor);
}

static cJSON *summary_of(const PartyRecord *party)
{
    cJSON *standings = cJSON_Parse(party->json), *summary = cJSON_CreateObject();
    const char *title = json_member_text(standings, "title");
    cJSON_AddStringToObject(summary, "id", party->id);
    cJSON_AddStringToObject(summary, "title", title != NULL ? title : "");
    cJSON_AddNumberToObject(summary, "stored", (double)party->written_s);
    cJSON *names = cJSON_AddArrayToObject(summary, "names");
    const cJSON *guests = cJSON_GetObjectItemCaseSensitive(standings, "guests");
    for (cJSON *guest = guests != NULL ? guests->child : NULL; guest != NULL; guest = guest->next)
        cJSON_AddItemToArray(names, cJSON_DetachItemFromObjectCaseSensitive(guest, "name"));
    cJSON_Delete(standings);
    return summary;
}

static void send_parties(void *request, const StoreReply *reply)
{
    if (!store_answer_was_read(request, reply))
        return;
    cJSON *parties = cJSON_CreateArray();
    for (size_t i = 0; i < reply->count; i++)
        cJSON_AddItemToArray(parties, summary_of(&reply->parties[i]));
    send_page(request, "parties", parties, reply->cursor);
}

static void read_page(Admin *admin, HttpRequest *request, ReadKind kind, StoreCallback *send)
{
    StoreQuery query = {.kind = kind, .limit = ITEMS_PER_PAGE};
    if (http_query_number(request, "after", &query.offset))
        store_read(admin->server->store, query, send, request);
}

void listings_send_results(Admin *admin, HttpRequest *request)
{
    read_page(admin, request, READ_ALL_RESULTS, send_results);
}

void listings_send_parties(Admin *admin, HttpRequest *request)
{
    read_page(admin, request, READ_ALL_PARTIES, send_parties);
}
