#include "tests/server/room/check/bus.h"

#include <stdio.h>

#include "server/base/allocate.h"
#include "server/cluster/inbox.h"
#include "server/cluster/leases.h"
#include "server/cluster/owned.h"
#include "server/cluster/proxies.h"
#include "server/cluster/remote.h"
#include "server/cluster/tunnels.h"

enum {
    LEASE_MS = 2000,
    CHANNEL_SIZE = 128,
};

/* A process has two channels at most: its inbox, and the feed of the one room. */
struct Redis {
    ListNode node;
    RedisDef def;
    char channels[2][CHANNEL_SIZE];
};

/* A claim if it has `done`, a subscription if it has `subscriber`, and else a publication. */
typedef struct Command {
    ListNode node;
    RedisCallback *done;
    void *context;
    Redis *subscriber;
    char channel[CHANNEL_SIZE];
    Buffer payload;
} Command;

double bus_now_ms;
static ListNode subscribers = {&subscribers, &subscribers}, commands = {&commands, &commands};
static char owner_id[NODE_ID_SIZE];
static uint64_t owner_fence;

static Command *add_command(Bytes channel)
{
    Command *command = allocate(sizeof *command);
    Text text = TEXT_IN(command->channel);
    text_add_bytes(&text, channel);
    list_init(&command->node);
    list_append(&commands, &command->node);
    return command;
}

/* NOLINTBEGIN(*-reserved-identifier,readability-identifier-naming): the linker's names. */
__typeof__(clock_gettime) __wrap_clock_gettime, __real_clock_gettime;
__typeof__(redis_open) __wrap_redis_open;
__typeof__(redis_is_up) __wrap_redis_is_up;
__typeof__(redis_send) __wrap_redis_send;
__typeof__(redis_subscribe) __wrap_redis_subscribe, __wrap_redis_unsubscribe;

int __wrap_clock_gettime(clockid_t clock, struct timespec *now)
{
    if (clock != CLOCK_MONOTONIC)
        return __real_clock_gettime(clock, now);
    int64_t ns = (int64_t)(bus_now_ms * 1e6);
    *now = (struct timespec){.tv_sec = ns / 1000000000, .tv_nsec = ns % 1000000000};
    return 0;
}

Redis *__wrap_redis_open(const RedisDef *def)
{
    Redis *redis = allocate(sizeof *redis);
    redis->def = *def;
    list_init(&redis->node);
    list_append(&subscribers, &redis->node);
    return redis;
}

bool __wrap_redis_is_up(const Redis *redis)
{
    (void)redis;
    return true;
}

void __wrap_redis_send(Redis *redis, const Bytes *arguments, size_t count, RedisCallback *done,
                       void *context)
{
    (void)redis;
    if (count == 3 && memory_equal(arguments[0].data, "PUBLISH", arguments[0].size)) {
        buffer_add(&add_command(arguments[1])->payload, arguments[2]);
    } else if (done != NULL) {
        Command *claim = add_command(bytes_of_string(""));
        claim->done = done;
        claim->context = context;
    }
}

void __wrap_redis_subscribe(Redis *redis, const char *channel)
{
    text_copy(redis->channels[redis->channels[0][0] != '\0'], CHANNEL_SIZE, channel);
    add_command(bytes_of_string(channel))->subscriber = redis;
}

void __wrap_redis_unsubscribe(Redis *redis, const char *channel)
{
    (void)channel;
    redis->channels[1][0] = '\0';
}
/* NOLINTEND(*-reserved-identifier,readability-identifier-naming) */

static void answer_claim(const Command *claim)
{
    redisReply kind = {.type = REDIS_REPLY_INTEGER, .integer = CLAIM_OWNED},
               owner = {.type = REDIS_REPLY_STRING, .str = owner_id, .len = strlen(owner_id)},
               fence = {.type = REDIS_REPLY_INTEGER, .integer = (long long)owner_fence};
    claim->done(claim->context, &(redisReply){.type = REDIS_REPLY_ARRAY,
                                              .elements = 3,
                                              .element = (redisReply *[]){&kind, &owner, &fence}});
}

static void publish(const Command *command)
{
    LIST_EACH (node, &subscribers) {
        const Redis *redis = LIST_ITEM(node, Redis, node);
        if (string_equal(redis->channels[0], command->channel) ||
            string_equal(redis->channels[1], command->channel))
            redis->def.message(redis->def.context, command->channel,
                               buffer_bytes(&command->payload));
    }
}

void bus_deliver(void)
{
    while (!list_is_empty(&commands)) {
        LIST_EACH (node, &commands) {
            Command *command = LIST_ITEM(node, Command, node);
            const Redis *subscriber = command->subscriber;
            list_remove(node);
            if (command->done != NULL)
                answer_claim(command);
            else if (subscriber != NULL)
                subscriber->def.subscribed(subscriber->def.context, command->channel);
            else
                publish(command);
            buffer_free(&command->payload);
            free(command);
        }
    }
}

static Cluster *add_process(Hub *hub, const char *id)
{
    static Server server;
    Cluster *cluster = allocate(sizeof *cluster);
    text_copy(cluster->id, sizeof cluster->id, id);
    cluster->server = &server;
    cluster->hub = hub;
    cluster->lease_ms = LEASE_MS;
    list_init(&cluster->owned);
    list_init(&cluster->proxies);
    list_init(&cluster->remotes);
    list_init(&cluster->tunnels);
    cluster->subscriber = inbox_open(cluster);
    cluster->subscriber->def.up(cluster);
    bus_deliver();
    return cluster;
}

static uint64_t granted_fence(void *context)
{
    (void)context;
    return owner_fence;
}

Cluster *bus_add_owner(Hub *hub, uint64_t fence)
{
    owner_fence = fence;
    snprintf(owner_id, sizeof owner_id, "owner%u", (unsigned)fence);
    Cluster *cluster = add_process(hub, owner_id);
    owned_observe(cluster);
    hub_set_router(hub, &(Router){.fence = granted_fence});
    return cluster;
}

Cluster *bus_add_mirror(Hub *hub)
{
    Cluster *cluster = add_process(hub, "mirror");
    cluster->directory =
        directory_create(hub, &(DirectoryDef){.context = cluster,
                                              .look_up = remote_seek,
                                              .mirror_closed = remote_mirror_closed,
                                              .open_tunnel = tunnel_open,
                                              .send_to_owner = tunnel_send,
                                              .close_tunnel = tunnel_close});
    return cluster;
}

void bus_remove(Cluster *cluster)
{
    list_remove(&cluster->subscriber->node);
    free(cluster->subscriber);
    owned_free_all(cluster);
    proxies_free_all(cluster);
    remote_free_all(cluster);
    tunnels_free_all(cluster);
    if (cluster->directory != NULL)
        directory_destroy(cluster->directory);
    free(cluster);
}

void bus_poll(Cluster *cluster)
{
    owned_poll(cluster, bus_now_ms);
    proxies_poll(cluster, bus_now_ms);
    remote_poll(cluster, bus_now_ms);
    tunnels_poll(cluster, bus_now_ms);
    bus_deliver();
}
