#include "server/storage/store_answer.h"

#include "server/base/log.h"

bool store_answer_was_read(HttpRequest *request, const StoreReply *reply)
{
    if (reply->status == STORE_OK)
        return true;
    log_warn("cannot read from storage: %s", reply->problem);
    http_respond_error(request, 503, "Scores and replays cannot be read just now.");
    return false;
}

cJSON *store_answer_game_with_title(const Result *result)
{
    cJSON *game = cJSON_Parse(result->json);
    if (!cJSON_IsObject(game)) {
        cJSON_Delete(game);
        return NULL;
    }
    /* These are kept for renames and for the replay. */
    cJSON_DeleteItemFromObjectCaseSensitive(game, "passers_by");
    cJSON *row, *rows = cJSON_GetObjectItemCaseSensitive(game, "players");
    cJSON_ArrayForEach(row, rows)
    {
        cJSON_DeleteItemFromObjectCaseSensitive(row, "guest");
        cJSON_DeleteItemFromObjectCaseSensitive(row, "player");
    }
    cJSON_AddItemToObject(game, "replay",
                          result->has_replay ? cJSON_CreateString(result->id) : cJSON_CreateNull());
    if (!result->has_replay)
        cJSON_AddStringToObject(game, "id", result->id);
    return game;
}

cJSON *store_answer_game(const Result *result)
{
    cJSON *game = store_answer_game_with_title(result);
    cJSON_DeleteItemFromObjectCaseSensitive(game, "title");
    return game;
}
