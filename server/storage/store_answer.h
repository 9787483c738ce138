/* What the routes that answer from the store share. */
#pragma once

#include "server/net/http.h"
#include "server/storage/store.h"

#include <cJSON.h>

/* If the store failed, this answers the request and returns false. */
bool store_answer_was_read(HttpRequest *request, const StoreReply *reply);
/* A result with its `replay`. NULL for one that someone has spoiled by hand. */
cJSON *store_answer_game(const Result *result);

static inline uint32_t store_answer_page_size(uint32_t asked, uint32_t usual, uint32_t most)
{
    return asked == 0 ? usual : asked < most ? asked : most;
}
/* The same with its room's title, if it had one, which only the operator is shown. */
cJSON *store_answer_game_with_title(const Result *result);
