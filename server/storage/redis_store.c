#include "server/storage/redis_store.h"

#include "common/text.h"
#include "server/base/allocate.h"
#include "server/base/entropy.h"
#include "server/base/list.h"
#include "server/storage/copies.h"
#include "server/storage/redis_scripts.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct RedisStore {
    Store store;
    Redis *redis;
    StoreCaps caps;
    uint8_t secret[16]; /* becomes the key of the openers' hashes, unless Redis has one */
    /* One visitor's read is sent at a time, so that the cluster's ticks never queue behind many. */
    ListNode waiting;
    bool reading, closing;
} RedisStore;

typedef struct RedisRequest RedisRequest;
struct RedisRequest {
    /* Answers it from a reply that is no error. */
    void (*answer)(const RedisRequest *request, const redisReply *reply);
    StoreCallback *done;
    void *context;

    RedisStore *store; /* these are of a read that waits its turn */
    ListNode node;
    StoreQuery query;
    Copies copies;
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
                                .recording_size = redis_reply_number(element(reply, 1)),
                                .erased = redis_reply_number(element(reply, 2)) != 0});
}

static void answer_rooms(const RedisRequest *request, const redisReply *reply)
{
    SavedRoom *rooms = allocate((reply->elements + 1) * sizeof *rooms);
    size_t count = 0;
    for (const redisReply *row; (row = element(reply, count)) != NULL; count++) {
        rooms[count] = (SavedRoom){.name = text_element(row, 0),
                                   .fence = redis_reply_number(element(row, 1)),
                                   .checkpoint = redis_reply_bytes(element(row, 2)),
                                   .content = redis_reply_bytes(element(row, 3)),
                                   .crashes = (uint32_t)redis_reply_number(element(row, 4))};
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
    uint64_t total =
        request->query.kind == READ_REPLAYS ? redis_reply_number(element(reply, 0)) : 0;
    uint64_t cursor =
        request->query.kind == READ_ALL_RESULTS ? redis_reply_number(element(reply, 0)) : 0;
    const char *next = text_element(reply, 0);
    request->done(request->context, &(StoreReply){.count = count,
                                                  .results = results,
                                                  .total = total,
                                                  .cursor = (uint32_t)cursor,
                                                  .next = next[0] != '\0' ? next : NULL});
    free(results);
}

static void answer_parties(const RedisRequest *request, const redisReply *reply)
{
    PartyRecord *parties = allocate((reply->elements + 1) * sizeof *parties);
    size_t count = 0;
    for (const redisReply *row; (row = element(reply, 1 + count)) != NULL; count++) {
        parties[count] = (PartyRecord){.id = text_element(row, 0),
                                       .json = text_element(row, 1),
                                       .written_s = redis_reply_number(element(row, 2))};
    }
    request->done(request->context,
                  &(StoreReply){.count = count,
                                .parties = parties,
                                .cursor = (uint32_t)redis_reply_number(element(reply, 0))});
    free(parties);
}

static void answer_party(const RedisRequest *request, const redisReply *reply)
{
    request->done(request->context,
                  &(StoreReply){.erased = redis_reply_number(element(reply, 0)) != 0,
                                .file = redis_reply_bytes(element(reply, 1))});
}

static void answer_replay(const RedisRequest *request, const redisReply *reply)
{
    request->done(request->context, &(StoreReply){.file = redis_reply_bytes(element(reply, 0)),
                                                  .json = text_element(reply, 1)});
}

static void answer_file(const RedisRequest *request, const redisReply *reply)
{
    request->done(request->context, &(StoreReply){.file = redis_reply_bytes(reply)});
}

static void answer_count(const RedisRequest *request, const redisReply *reply)
{
    request->done(request->context, &(StoreReply){.count = redis_reply_number(reply)});
}

static void answer_no_backup(const RedisRequest *request, const redisReply *reply)
{
    (void)reply;
    request->done(
        request->context,
        &(StoreReply){.status = STORE_FAILED,
                      .problem = "A cluster's data is in Redis. Back up its RDB or AOF files."});
}

static void send_next_read(RedisStore *store);

static void on_reply(void *context, const redisReply *reply)
{
    RedisRequest *request = context;
    if (reply != NULL && reply->type != REDIS_REPLY_ERROR) {
        request->answer(request, reply);
    } else {
        const char *problem = reply != NULL ? reply->str : "Redis cannot be reached";
        request->done(request->context, &(StoreReply){.status = STORE_FAILED, .problem = problem});
    }
    if (request->store != NULL) {
        request->store->reading = false;
        send_next_read(request->store);
    }
    copies_free(&request->copies);
    free(request);
}

static RedisRequest *keep(RedisRequest request)
{
    RedisRequest *kept = allocate(sizeof *kept);
    *kept = request;
    list_init(&kept->node);
    return kept;
}

/* The whole script goes each time, so it does not matter what a restarted Redis has forgotten. */
#define RUN_SCRIPT(redis, request, script, ...)                                                   \
    REDIS_SEND(redis, on_reply, request, redis_text("EVAL"), redis_text(script), redis_text("0"), \
               __VA_ARGS__)

static Bytes text_or_nothing(const char *text)
{
    return redis_text(text != NULL ? text : "");
}

static void send_write(Store *base, const RoomWrite *write, StoreCallback *done, void *context)
{
    RedisStore *store = (RedisStore *)base;
    RedisRequest *request = keep((RedisRequest){answer_write, done, .context = context});
    Result result = write->result != NULL ? *write->result : (Result){0};
    PartyRecord party = write->party != NULL ? *write->party : (PartyRecord){0};
    StoreCaps caps = store->caps;
    bool room_alone = write->result == NULL && write->party == NULL && write->erases == NULL &&
                      write->unlists == NULL && write->renames == NULL;
    RUN_SCRIPT(
        store->redis, request, room_alone ? WRITE_ROOM_SCRIPT : WRITE_RESULTS_SCRIPT,
        redis_text(write->room), REDIS_NUMBER(write->fence), write->checkpoint,
        redis_text(write->game), REDIS_NUMBER(write->offset), write->chunk,
        REDIS_NUMBER(write->has_content), write->has_content ? write->content : (Bytes){0},
        text_or_nothing(write->opener), (Bytes){store->secret, sizeof store->secret},
        text_or_nothing(result.id), text_or_nothing(result.board), REDIS_NUMBER(result.score),
        text_or_nothing(result.json), text_or_nothing(result.replaces),
        text_or_nothing(result.party), text_or_nothing(result.series), text_or_nothing(party.id),
        text_or_nothing(party.json), text_or_nothing(party.series), text_or_nothing(write->renames),
        text_or_nothing(write->erases), text_or_nothing(write->unlists), REDIS_NUMBER(caps.replays),
        REDIS_NUMBER(caps.replay_bytes), REDIS_NUMBER(caps.parties), REDIS_NUMBER(caps.party_bytes),
        REDIS_NUMBER(caps.results));
}

static void send_edit(Store *base, StoreEdit edit, StoreCallback *done, void *context)
{
    RedisStore *store = (RedisStore *)base;
    Redis *redis = store->redis;
    RedisRequest *request = keep((RedisRequest){answer_count, done, .context = context});
    if (edit.kind == EDIT_ERASE)
        RUN_SCRIPT(redis, request, ERASE_SCRIPT, redis_text(edit.key));
    else if (edit.kind == EDIT_SWEEP)
        RUN_SCRIPT(redis, request, SWEEP_SCRIPT, REDIS_NUMBER(store->caps.seconds));
    else
        REDIS_SEND(redis, on_reply, request, redis_text("HSET"), redis_text("carom:notes"),
                   redis_text(edit.key), redis_text(edit.text));
}

static void send_read(Redis *redis, RedisRequest *request, StoreQuery query)
{
    request->answer = answer_results;
    if (query.kind == READ_SCORES) {
        RUN_SCRIPT(redis, request, READ_SCORES_SCRIPT, REDIS_NUMBER(0), REDIS_NUMBER(query.limit),
                   redis_text(store_query_start(query)), text_or_nothing(query.prefix));
    } else if (query.kind == READ_REPLAYS) {
        RUN_SCRIPT(redis, request, READ_REPLAYS_SCRIPT, REDIS_NUMBER(query.offset),
                   REDIS_NUMBER(query.limit));
    } else if (query.kind == READ_ALL_RESULTS) {
        RUN_SCRIPT(redis, request, READ_ALL_RESULTS_SCRIPT, REDIS_NUMBER(query.offset),
                   REDIS_NUMBER(query.limit));
    } else if (query.kind == READ_ALL_PARTIES) {
        request->answer = answer_parties;
        RUN_SCRIPT(redis, request, READ_ALL_PARTIES_SCRIPT, REDIS_NUMBER(query.offset),
                   REDIS_NUMBER(query.limit));
    } else if (query.kind == READ_REPLAY) {
        request->answer = answer_replay;
        RUN_SCRIPT(redis, request, READ_REPLAY_SCRIPT, redis_text(query.key));
    } else if (query.kind == READ_NOTE) {
        request->answer = answer_file;
        REDIS_SEND(redis, on_reply, request, redis_text("HGET"), redis_text("carom:notes"),
                   redis_text(query.key));
    } else if (query.kind == READ_BACKUP) {
        request->answer = answer_no_backup;
        REDIS_SEND(redis, on_reply, request, redis_text("PING"));
    } else {
        request->answer = answer_party;
        RUN_SCRIPT(redis, request, READ_PARTY_SCRIPT, redis_text(query.key));
    }
}

/* After the last read of a store that is closing, this frees it. */
static void send_next_read(RedisStore *store)
{
    if (store->reading)
        return;
    if (!list_is_empty(&store->waiting)) {
        RedisRequest *request = LIST_ITEM(store->waiting.next, RedisRequest, node);
        list_remove(&request->node);
        store->reading = true;
        send_read(store->redis, request, request->query);
    } else if (store->closing) {
        free(store);
    }
}

static void queue_read(Store *base, StoreQuery query, StoreCallback *done, void *context)
{
    RedisStore *store = (RedisStore *)base;
    RedisRequest *request = keep((RedisRequest){answer_rooms, done, .context = context});
    if (query.kind == READ_ROOMS && query.key != NULL) {
        RUN_SCRIPT(store->redis, request, READ_ROOMS_SCRIPT, REDIS_NUMBER(true),
                   redis_text(query.key));
    } else if (query.kind == READ_ROOMS || query.kind == READ_ROOM_NAMES) {
        RUN_SCRIPT(store->redis, request, READ_ROOMS_SCRIPT,
                   REDIS_NUMBER(query.kind == READ_ROOMS));
    } else {
        request->store = store;
        request->query = query;
        request->query.key = copy_text(&request->copies, query.key);
        request->query.prefix = copy_text(&request->copies, query.prefix);
        list_append(&store->waiting, &request->node);
        send_next_read(store);
    }
}

static void close_when_done(Store *base)
{
    RedisStore *store = (RedisStore *)base;
    store->closing = true;
    send_next_read(store);
}

void redis_store_note_crash(void *redis, const char *room)
{
    /* An inline command needs no lengths, and a room's name needs no quotes. */
    char command[512];
    Text text = TEXT_IN(command);
    text_add(&text, "EVAL \"");
    text_add(&text, NOTE_CRASH_SCRIPT);
    text_add(&text, "\" 0 ");
    text_add(&text, room);
    text_add(&text, "\r\n");
    redis_send_last(redis, bytes_of_string(command));
}

Store *redis_store_open(Redis *redis, StoreCaps caps)
{
    RedisStore *store = allocate(sizeof *store);
    store->store = (Store){
        .write = send_write, .read = queue_read, .edit = send_edit, .close = close_when_done};
    store->redis = redis;
    store->caps = caps;
    entropy_fill(NULL, store->secret, sizeof store->secret);
    list_init(&store->waiting);
    return &store->store;
}
