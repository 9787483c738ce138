/* What keeps this process from taking rooms, for the log, the metrics and /healthz. */
#pragma once

#include "server/cluster/cluster.h"

/* A sentence that is safe to show publicly, or NULL if all is well. */
const char *faults_describe(const Cluster *cluster);

/* Takes the answer to a command that writes. `context` is the Cluster. */
void faults_note_reply(void *context, const redisReply *reply);
/* The inbox has gone down. */
void faults_note_deafness(Cluster *cluster, const char *reason);
