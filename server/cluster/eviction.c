#include "server/cluster/eviction.h"

#include "server/base/log.h"

#include <string.h>

/* The volatile-* policies take only keys that expire, and no result is such a key. */
static bool evicts_any_key(const char *info)
{
    return strstr(info, "\nmaxmemory_policy:allkeys-") != NULL &&
           strstr(info, "\nmaxmemory:0\r") == NULL;
}

static void on_info(void *context, const redisReply *reply)
{
    Cluster *cluster = context;
    if (reply == NULL || cluster->stopped)
        return;
    if (reply->type == REDIS_REPLY_ERROR) {
        /* Any other error, such as LOADING or BUSY, passes. */
        cluster->policy_hidden = strncmp(reply->str, "NOPERM", strlen("NOPERM")) == 0 ||
                                 strncmp(reply->str, "ERR", strlen("ERR")) == 0;
        if (!cluster->policy_hidden)
            return;
        log_warn("cannot check that Redis's maxmemory-policy is noeviction; allow INFO (%s)",
                 reply->str);
    }
    bool evicting = reply->type == REDIS_REPLY_STRING && evicts_any_key(reply->str);
    if (evicting && !cluster->evicting)
        log_error(EVICTION_FAULT);
    if (!evicting && cluster->evicting) {
        log_info("Redis no longer evicts results");
        cluster->unsure = true; /* of what it has dropped meanwhile */
    }
    cluster->evicting = evicting;
}

/* Hosted services often refuse CONFIG, but answer INFO. */
void eviction_check(Cluster *cluster)
{
    if (!cluster->policy_hidden)
        REDIS_SEND(cluster->commands, on_info, cluster, redis_text("INFO"), redis_text("memory"));
}
