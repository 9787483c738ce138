#include "server/storage/redis_store.h"

#include "server/base/allocate.h"
#include "server/storage/redis_scripts.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct RedisStore {
    Store store;
    Redis *redis;
    ReplayCap cap;
} RedisStore;

typedef struct RedisRequest RedisRequest;
struct RedisRequest {
    /* Answers it from a reply that is no error. */
    void (*answer)(const RedisRequest *request, const redisReply *reply);
    StoreCallback *done;
    void *context;
};

static const redisReply *element(const redisReply *reply, size_t index)
{
    bool has_it = reply != NULL && reply->type == REDIS_REPLY_ARRAY && index < reply->elements;
    return has_it ? reply->element[index] : NULL;
}

static const char *text_element(const redisReply *reply, size_t index)
{
    Bytes text = redis_reply_bytes(element(reply, index));
    return text.size > 0 ? (const char *)text.data : "";
}

static void answer_write(const RedisRequest *request, const redisReply *reply)
{
    request->done(request->context,
                  &(StoreReply){.status = (StoreStatus)redis_reply_number(element(reply, 0)),
                                .recording_size = redis_reply_number(element(reply, 1))});
}

static void answer_rooms(const RedisRequest *request, const redisReply *reply)
{
    SavedRoom *rooms = allocate((reply->elements + 1) * sizeof *rooms);
    size_t count = 0;
    for (const redisReply *row; (row = element(reply, count)) != NULL; count++) {
        rooms[count] = (SavedRoom){.name = text_element(row, 0),
                                   .fence = redis_reply_number(element(row, 1)),
                                   .checkpoint = redis_reply_bytes(element(row, 2)),
                                   .content = redis_reply_bytes(element(row, 3))};
    }
    request->done(request->context, &(StoreReply){.count = count, .rooms = rooms});
    free(rooms);
}

static void answer_results(const RedisRequest *request, const redisReply *reply)
{
    Result *results = allocate((reply->elements + 1) * sizeof *results);
    size_t count = 0;
    for (const redisReply *row; (row = element(reply, 1 + count)) != NULL; count++) {
        results[count] = (Result){.id = text_element(row, 0),
                                  .board = text_element(row, 1),
                                  .score = redis_reply_number(element(row, 2)),
                                  .json = text_element(row, 3),
                                  .has_replay = redis_reply_number(element(row, 4)) != 0};
    }
    uint64_t total = redis_reply_number(element(reply, 0));
    request->done(request->context,
                  &(StoreReply){.count = count, .results = results, .total = total});
    free(results);
}

static void answer_file(const RedisRequest *request, const redisReply *reply)
{
    request->done(request->context, &(StoreReply){.file = redis_reply_bytes(reply)});
}

static void on_reply(void *context, const redisReply *reply)
{
    RedisRequest *request = context;
    if (reply != NULL && reply->type != REDIS_REPLY_ERROR) {
        request->answer(request, reply);
    } else {
        const char *problem = reply != NULL ? reply->str : "Redis cannot be reached";
        request->done(request->context, &(StoreReply){.status = STORE_FAILED, .problem = problem});
    }
    free(request);
}

static RedisRequest *keep(RedisRequest request)
{
    RedisRequest *kept = allocate(sizeof *kept);
    *kept = request;
    return kept;
}

/* The whole script goes each time, so it does not matter what a restarted Redis has forgotten. */
#define RUN_SCRIPT(redis, request, script, ...)                                        \
    REDIS_SEND(redis, on_reply, keep(request), redis_text("EVAL"), redis_text(script), \
               redis_text("0"), __VA_ARGS__)

static void send_write(Store *base, const RoomWrite *write, StoreCallback *done, void *context)
{
    RedisStore *store = (RedisStore *)base;
    RedisRequest request = {answer_write, done, context};
    Result result = write->result ? *write->result : (Result){.id = "", .board = "", .json = ""};
    RUN_SCRIPT(store->redis, request, WRITE_ROOM_SCRIPT, redis_text(write->room),
               REDIS_NUMBER(write->fence), write->checkpoint, redis_text(write->game),
               REDIS_NUMBER(write->offset), write->chunk, REDIS_NUMBER(write->has_content),
               write->has_content ? write->content : (Bytes){0}, redis_text(result.id),
               redis_text(result.board), REDIS_NUMBER(result.score), redis_text(result.json),
               REDIS_NUMBER(store->cap.count), REDIS_NUMBER(store->cap.bytes));
}

static void send_read(Store *base, StoreQuery query, StoreCallback *done, void *context)
{
    Redis *redis = ((RedisStore *)base)->redis;
    RedisRequest rooms = {answer_rooms, done, context};
    RedisRequest results = {answer_results, done, context};
    if (query.kind == READ_SCORES) {
        RUN_SCRIPT(redis, results, READ_SCORES_SCRIPT, REDIS_NUMBER(0), REDIS_NUMBER(query.limit));
    } else if (query.kind == READ_REPLAYS) {
        RUN_SCRIPT(redis, results, READ_REPLAYS_SCRIPT, REDIS_NUMBER(query.offset),
                   REDIS_NUMBER(query.limit));
    } else if (query.kind == READ_REPLAY) {
        char key[128];
        snprintf(key, sizeof key, "carom:replay:%s", query.key);
        REDIS_SEND(redis, on_reply, keep((RedisRequest){answer_file, done, context}),
                   redis_text("GET"), redis_text(key));
    } else if (query.kind == READ_ROOMS && query.key != NULL) {
        RUN_SCRIPT(redis, rooms, READ_ROOMS_SCRIPT, REDIS_NUMBER(true), redis_text(query.key));
    } else {
        RUN_SCRIPT(redis, rooms, READ_ROOMS_SCRIPT, REDIS_NUMBER(query.kind == READ_ROOMS));
    }
}

static void destroy(Store *store)
{
    free(store);
}

Store *redis_store_open(Redis *redis, ReplayCap cap)
{
    RedisStore *store = allocate(sizeof *store);
    *store = (RedisStore){{.write = send_write, .read = send_read, .close = destroy}, redis, cap};
    return &store->store;
}
