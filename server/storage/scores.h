/*
 * /api/scores. The answer is read, printed and sent a slice at a time, and the next slice is read
 * only when the client has taken the last. So however many boards there are, no turn of the loop
 * and no call to the store is long, and little is held in memory.
 */
#pragma once

#include "server/net/http.h"
#include "server/storage/store.h"

void scores_answer(Store *store, HttpRequest *request);
