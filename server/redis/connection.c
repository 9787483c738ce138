#include "server/redis/connection.h"

#include "server/base/allocate.h"
#include "server/base/list.h"
#include "server/redis/wire.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    DEFAULT_TIMEOUT_MS = 2000,
    DEFAULT_MAX_BACKLOG = 64 * 1024 * 1024,
    /* Silence is counted in timer beats, not read from a clock. A process that was itself frozen
     * then does not blame the server when it wakes. */
    BEATS_PER_TIMEOUT = 8,
    BEATS_BEFORE_PING = 4,
    FIRST_RETRY_MS = 50,
    LAST_RETRY_MS = 250, /* well within a lease, so that an owner is back in time */
};

typedef struct RedisCommand {
    ListNode node;
    RedisCallback *done;
    void *context;
    size_t size;
} RedisCommand;

struct Redis {
    RedisDef def;
    RedisUrl url;
    Wire *wire; /* NULL between attempts */
    bool up, closing;
    char reason[160]; /* why it is down, as last reported */

    uv_timer_t timer; /* beats while there is a wire, and else waits to try again */
    uint32_t silent_beats, retry_ms;

    uv_idle_t turn; /* sends all of one turn of the loop in one write, and reports failures */
    Buffer outbox;
    ListNode unanswered, failed;
    size_t backlog;
};

static void start_attempt(uv_timer_t *timer);
static void on_turn(uv_idle_t *turn);

static void drop_wire(Redis *redis)
{
    if (redis->wire != NULL)
        wire_close(redis->wire);
    redis->wire = NULL;
    redis->up = false;
    redis->backlog = 0;
    buffer_free(&redis->outbox);
    list_append_all(&redis->failed, &redis->unanswered);
    uv_idle_start(&redis->turn, on_turn);
}

static void go_down(void *context, const char *reason)
{
    Redis *redis = context;
    bool news = strncmp(redis->reason, reason, sizeof redis->reason - 1) != 0;
    snprintf(redis->reason, sizeof redis->reason, "%s", reason);
    drop_wire(redis);
    uv_timer_start(&redis->timer, start_attempt, redis->retry_ms, 0);
    redis->retry_ms = 2 * redis->retry_ms < LAST_RETRY_MS ? 2 * redis->retry_ms : LAST_RETRY_MS;
    if (news && redis->def.down != NULL)
        redis->def.down(redis->def.context, redis->reason);
}

static void answer(RedisCommand *command, const redisReply *reply)
{
    list_remove(&command->node);
    if (command->done != NULL)
        command->done(command->context, reply);
    free(command);
}

static void free_redis(uv_handle_t *turn)
{
    free(turn->data);
}

static void on_timer_closed(uv_handle_t *timer)
{
    Redis *redis = timer->data;
    uv_close((uv_handle_t *)&redis->turn, free_redis);
}

static void on_turn(uv_idle_t *turn)
{
    Redis *redis = turn->data;
    uv_idle_stop(turn);
    if (redis->outbox.size > 0 && !wire_send(redis->wire, &redis->outbox))
        go_down(redis, "the connection broke");

    /* Commands that the callbacks add wait for the next iteration. Otherwise a retry could loop for
     * ever. */
    ListNode failed;
    list_init(&failed);
    list_append_all(&failed, &redis->failed);
    LIST_EACH (node, &failed)
        answer(LIST_ITEM(node, RedisCommand, node), NULL);

    if (redis->closing && list_is_empty(&redis->failed)) {
        uv_idle_stop(turn);
        uv_close((uv_handle_t *)&redis->timer, on_timer_closed);
    }
}

static RedisCommand *add_command(Redis *redis, ListNode *list, RedisCallback *done, void *context)
{
    RedisCommand *command = allocate(sizeof *command);
    *command = (RedisCommand){.done = done, .context = context};
    list_init(&command->node);
    list_append(list, &command->node);
    uv_idle_start(&redis->turn, on_turn);
    return command;
}

static void add_length(Buffer *outbox, char mark, size_t length)
{
    char line[32];
    snprintf(line, sizeof line, "%c%zu\r\n", mark, length);
    buffer_add(outbox, bytes_of_string(line));
}

static void enqueue(Redis *redis, const Bytes *arguments, size_t count, RedisCallback *done,
                    void *context)
{
    size_t start = redis->outbox.size;
    add_length(&redis->outbox, '*', count);
    for (size_t i = 0; i < count; i++) {
        add_length(&redis->outbox, '$', arguments[i].size);
        buffer_add(&redis->outbox, arguments[i]);
        buffer_add(&redis->outbox, bytes_of_string("\r\n"));
    }
    if (list_is_empty(&redis->unanswered))
        redis->silent_beats = 0;
    RedisCommand *command = add_command(redis, &redis->unanswered, done, context);
    command->size = redis->outbox.size - start;
    redis->backlog += command->size;
}

void redis_send(Redis *redis, const Bytes *arguments, size_t count, RedisCallback *done,
                void *context)
{
    if (redis->up && redis->backlog < redis->def.max_backlog)
        enqueue(redis, arguments, count, done, context);
    else
        add_command(redis, &redis->failed, done, context);
}

static bool is_error(const redisReply *reply)
{
    return reply != NULL && reply->type == REDIS_REPLY_ERROR;
}

/* The server's error text is not reported, because it could quote the password. */
static void on_signed_in(void *context, const redisReply *reply)
{
    if (is_error(reply))
        go_down(context, "it refused the user or the password in the URL");
}

static void on_selected(void *context, const redisReply *reply)
{
    if (is_error(reply))
        go_down(context, reply->str);
}

static void on_ready(void *context, const redisReply *reply)
{
    Redis *redis = context;
    if (reply == NULL)
        return;
    if (is_error(reply)) {
        go_down(redis, reply->str);
        return;
    }
    redis->up = true;
    redis->reason[0] = '\0';
    redis->retry_ms = FIRST_RETRY_MS;
    if (redis->def.up != NULL)
        redis->def.up(redis->def.context);
}

static void on_connected(void *context)
{
    Redis *redis = context;
    const RedisUrl *url = &redis->url;
    Bytes password = redis_text(url->password);
    if (url->user[0] != '\0')
        enqueue(redis, (Bytes[]){redis_text("AUTH"), redis_text(url->user), password}, 3,
                on_signed_in, redis);
    else if (password.size > 0)
        enqueue(redis, (Bytes[]){redis_text("AUTH"), password}, 2, on_signed_in, redis);
    if (url->database != 0)
        enqueue(redis, (Bytes[]){redis_text("SELECT"), REDIS_NUMBER(url->database)}, 2, on_selected,
                redis);
    enqueue(redis, (Bytes[]){redis_text("PING")}, 1, on_ready, redis);
}

/* A subscriber hears three parts: what happened, on which channel, and the payload or a count. */
static bool is_event(const redisReply *reply, const char *name)
{
    return reply != NULL && reply->type == REDIS_REPLY_ARRAY && reply->elements == 3 &&
           reply->element[0]->type == REDIS_REPLY_STRING &&
           reply->element[1]->type == REDIS_REPLY_STRING &&
           strcmp(reply->element[0]->str, name) == 0;
}

static void on_reply(void *context, const redisReply *reply)
{
    Redis *redis = context;
    if (redis->def.message != NULL && is_event(reply, "message")) {
        redis->def.message(redis->def.context, reply->element[1]->str,
                           redis_reply_bytes(reply->element[2]));
        return;
    }
    if (list_is_empty(&redis->unanswered)) {
        go_down(redis, is_error(reply) ? reply->str : "it answered what was not asked");
        return;
    }
    RedisCommand *command = LIST_ITEM(redis->unanswered.next, RedisCommand, node);
    redis->backlog -= command->size;
    answer(command, reply);
    /* After a failover the host name may resolve to the new primary, so reconnect. */
    if (redis->up && is_error(reply) && strstr(reply->str, "READONLY") != NULL)
        go_down(redis, "it is a read-only replica");
}

static void on_beat(uv_timer_t *timer)
{
    Redis *redis = timer->data;
    redis->silent_beats = wire_heard(redis->wire) ? 0 : redis->silent_beats + 1;
    bool owes = !redis->up || !list_is_empty(&redis->unanswered);
    if (owes && redis->silent_beats >= BEATS_PER_TIMEOUT)
        go_down(redis, "it does not answer");
    else if (!owes && redis->silent_beats >= BEATS_BEFORE_PING)
        enqueue(redis, (Bytes[]){redis_text("PING")}, 1, NULL, NULL);
}

static void start_attempt(uv_timer_t *timer)
{
    Redis *redis = timer->data;
    uint32_t beat_ms = (redis->def.timeout_ms + BEATS_PER_TIMEOUT - 1) / BEATS_PER_TIMEOUT;
    uv_timer_start(timer, on_beat, beat_ms, beat_ms);
    redis->silent_beats = 0;
    redis->wire = wire_open(&(WireDef){.loop = redis->def.loop,
                                       .url = &redis->url,
                                       .context = redis,
                                       .connected = on_connected,
                                       .replied = on_reply,
                                       .failed = go_down});
    if (redis->wire == NULL)
        go_down(redis, "its name cannot be looked up");
}

Redis *redis_open(const RedisDef *def)
{
    Redis *redis = allocate(sizeof *redis);
    *redis = (Redis){.def = *def, .url = *def->url, .retry_ms = FIRST_RETRY_MS};
    if (def->timeout_ms == 0)
        redis->def.timeout_ms = DEFAULT_TIMEOUT_MS;
    if (def->max_backlog == 0)
        redis->def.max_backlog = DEFAULT_MAX_BACKLOG;
    list_init(&redis->unanswered);
    list_init(&redis->failed);
    uv_timer_init(def->loop, &redis->timer);
    uv_idle_init(def->loop, &redis->turn);
    redis->timer.data = redis->turn.data = redis;
    uv_timer_start(&redis->timer, start_attempt, 0, 0);
    return redis;
}

void redis_close(Redis *redis)
{
    /* Final commands, such as releasing a lease, are still sent if the socket has room for them. */
    if (redis->outbox.size > 0)
        wire_send(redis->wire, &redis->outbox);
    redis->closing = true;
    uv_timer_stop(&redis->timer);
    drop_wire(redis);
}

bool redis_is_up(const Redis *redis)
{
    return redis->up;
}

static void on_subscribed(void *context, const redisReply *reply)
{
    Redis *redis = context;
    if (is_error(reply))
        go_down(redis, reply->str);
    else if (is_event(reply, "subscribe") && redis->def.subscribed != NULL)
        redis->def.subscribed(redis->def.context, reply->element[1]->str);
}

void redis_subscribe(Redis *redis, const char *channel)
{
    if (redis->up)
        enqueue(redis, (Bytes[]){redis_text("SUBSCRIBE"), redis_text(channel)}, 2, on_subscribed,
                redis);
}

void redis_unsubscribe(Redis *redis, const char *channel)
{
    if (redis->up)
        enqueue(redis, (Bytes[]){redis_text("UNSUBSCRIBE"), redis_text(channel)}, 2, NULL, NULL);
}

void redis_send_last(const Redis *redis, Bytes command)
{
    if (redis->up)
        wire_send_last(redis->wire, command);
}
