#include "server/cluster/faults.h"

#include "server/base/log.h"

#include <string.h>

#define FULL "Redis is full: raise its maxmemory, or lower --max-replay-mib"
#define REFUSING "Redis refuses this process's writes"
#define OTHER_VERSION                                                                             \
    "the cluster is of another version: stop every process of the older Carom, and run only the " \
    "newer"
#define DEAF "Redis gives this user no channels: allow it &carom:*"

const char *faults_describe(const Cluster *cluster)
{
    if (!redis_is_up(cluster->commands))
        return cluster->joined ? "Redis cannot be reached" : "Redis has not been reached yet";
    if (cluster->deaf)
        return DEAF;
    if (cluster->refusal != NULL)
        return cluster->refusal;
    return cluster->listening ? NULL : "the other processes cannot be heard";
}

void faults_note_reply(void *context, const redisReply *reply)
{
    Cluster *cluster = context;
    if (reply == NULL)
        return;
    const char *refusal = NULL;
    if (reply->type == REDIS_REPLY_ERROR && strstr(reply->str, "VERSION") == reply->str)
        refusal = OTHER_VERSION;
    else if (reply->type == REDIS_REPLY_ERROR)
        refusal = strstr(reply->str, "OOM") != NULL ? FULL : REFUSING;
    if (refusal != NULL && cluster->refusal == NULL)
        log_error("no room can be opened or taken over, as %s (%s)", refusal, reply->str);
    else if (refusal == NULL && cluster->refusal != NULL)
        log_info("Redis takes writes again");
    cluster->refusal = refusal;
}

void faults_note_deafness(Cluster *cluster, const char *reason)
{
    bool refused = strstr(reason, "NOPERM") != NULL;
    if (refused && !cluster->deaf)
        log_error("no room can be opened or reached, as " DEAF " (%s)", reason);
    else
        log_debug("cannot hear the cluster: %s", reason);
    cluster->deaf |= refused;
    cluster->listening = false;
    cluster->stats.processes = 0;
}
