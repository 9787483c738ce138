#include "server/admin/peers.h"

#include <inttypes.h>
#include <stdio.h>

#include "proto/json/json_keys.h"
#include "server/base/allocate.h"
#include "server/base/entropy.h"
#include "server/base/json_print.h"
#include "server/base/list.h"

enum {
    PATIENCE_MS = 2000,
    CHANNEL_SIZE = 64,
};

struct Peers {
    PeersDef def;
    Redis *commands, *subscriber;
    char everyone[CHANNEL_SIZE], own[CHANNEL_SIZE];
    bool listening;
    uint32_t asked;
    ListNode questions;
};

/* It is freed once its timer has closed and Redis has answered for it. */
typedef struct OpenQuestion {
    ListNode node;
    uint32_t number;
    uv_timer_t timer;
    bool publishing, ended, timer_closed;
    int expected; /* answers; -1 until Redis has said how many heard it */
    cJSON *answers;
    PeersCallback *done;
    void *context;
} OpenQuestion;

static void free_if_unused(OpenQuestion *question)
{
    if (question->timer_closed && !question->publishing)
        free(question);
}

static void on_timer_closed(uv_handle_t *timer)
{
    OpenQuestion *question = timer->data;
    question->timer_closed = true;
    free_if_unused(question);
}

static void end_question(OpenQuestion *question, bool whole)
{
    question->ended = true;
    list_remove(&question->node);
    uv_close((uv_handle_t *)&question->timer, on_timer_closed);
    question->done(question->context, question->answers, whole);
    cJSON_Delete(question->answers);
}

static void end_if_answered(OpenQuestion *question)
{
    if (question->expected >= 0 && cJSON_GetArraySize(question->answers) >= question->expected)
        end_question(question, true);
}

static void on_timeout(uv_timer_t *timer)
{
    end_question(timer->data, false);
}

/* Redis counts this process among those that heard it. */
static void on_published(void *context, const redisReply *reply)
{
    OpenQuestion *question = context;
    question->publishing = false;
    if (question->ended) {
        free_if_unused(question);
    } else if (reply == NULL || reply->type != REDIS_REPLY_INTEGER || reply->integer < 1) {
        end_question(question, false);
    } else {
        question->expected = (int)reply->integer - 1;
        end_if_answered(question);
    }
}

/* Takes over `body`. */
static void publish(Peers *peers, const char *channel, double number, cJSON *body,
                    OpenQuestion *question)
{
    cJSON *message = cJSON_CreateObject();
    cJSON_AddStringToObject(message, "from", peers->own);
    cJSON_AddNumberToObject(message, "number", number);
    cJSON_AddItemToObject(message, "body", body);
    char *text = json_print(message);
    REDIS_SEND(peers->commands, question != NULL ? on_published : NULL, question,
               redis_text("PUBLISH"), redis_text(channel), redis_text(text));
    free(text);
}

void peers_ask(Peers *peers, const cJSON *body, PeersCallback *done, void *context)
{
    OpenQuestion *question = allocate(sizeof *question);
    *question = (OpenQuestion){.number = ++peers->asked,
                               .publishing = peers->listening,
                               .expected = -1,
                               .answers = cJSON_CreateArray(),
                               .done = done,
                               .context = context};
    list_init(&question->node);
    list_append(&peers->questions, &question->node);
    uv_timer_init(peers->def.loop, &question->timer);
    question->timer.data = question;
    uv_timer_start(&question->timer, on_timeout, peers->listening ? PATIENCE_MS : 0, 0);
    if (peers->listening)
        publish(peers, peers->everyone, question->number, cJSON_Duplicate(body, true), question);
}

static void take_answer(Peers *peers, double number, const cJSON *body)
{
    LIST_EACH (node, &peers->questions) {
        OpenQuestion *question = LIST_ITEM(node, OpenQuestion, node);
        if (question->number == number) {
            cJSON_AddItemToArray(question->answers, cJSON_Duplicate(body, true));
            end_if_answered(question);
            return;
        }
    }
}

static void on_message(void *context, const char *channel, Bytes payload)
{
    Peers *peers = context;
    cJSON *message = cJSON_ParseWithLength((const char *)payload.data, payload.size);
    const char *from = json_member_text(message, "from");
    double number = cJSON_GetNumberValue(cJSON_GetObjectItemCaseSensitive(message, "number"));
    const cJSON *body = cJSON_GetObjectItemCaseSensitive(message, "body");
    bool is_for_us = from != NULL && cJSON_IsObject(body) && !string_equal(from, peers->own);
    if (is_for_us && string_equal(channel, peers->own))
        take_answer(peers, number, body);
    else if (is_for_us)
        publish(peers, from, number, peers->def.answer(peers->def.context, body), NULL);
    cJSON_Delete(message);
}

static void on_up(void *context)
{
    Peers *peers = context;
    redis_subscribe(peers->subscriber, peers->own);
    redis_subscribe(peers->subscriber, peers->everyone);
}

static void on_down(void *context, const char *reason)
{
    (void)reason;
    Peers *peers = context;
    peers->listening = false;
}

static void on_subscribed(void *context, const char *channel)
{
    Peers *peers = context;
    if (string_equal(channel, peers->everyone)) {
        peers->listening = true;
        peers->def.listening(peers->def.context);
    }
}

Peers *peers_open(const PeersDef *def)
{
    Peers *peers = allocate(sizeof *peers);
    uint64_t id;
    entropy_fill(NULL, &id, sizeof id);
    peers->def = *def;
    snprintf(peers->everyone, CHANNEL_SIZE, "carom:%u:admin", def->url->database);
    snprintf(peers->own, CHANNEL_SIZE, "carom:%u:admin:%016" PRIx64, def->url->database, id);
    list_init(&peers->questions);
    peers->commands = redis_open(&(RedisDef){.loop = def->loop, .url = def->url});
    peers->subscriber = redis_open(&(RedisDef){.loop = def->loop,
                                               .url = def->url,
                                               .context = peers,
                                               .up = on_up,
                                               .down = on_down,
                                               .message = on_message,
                                               .subscribed = on_subscribed});
    return peers;
}

void peers_close(Peers *peers)
{
    LIST_EACH (node, &peers->questions)
        end_question(LIST_ITEM(node, OpenQuestion, node), false);
    redis_close(peers->subscriber);
    redis_close(peers->commands);
    free(peers);
}
