/* Joins that wait while the cluster finds out where their room is. */
#pragma once

#include "server/cluster/route.h"

/* True if this join has to wait. Then it is handled again by lookup_settle. */
bool lookup_begin(Directory *directory, Session *session, Bytes join);
/* True if the session is waiting. Then the message waits behind its join. */
bool lookup_hold(Session *session, Bytes message, bool is_text);

typedef enum Verdict {
    VERDICT_HERE,    /* the room has been restored or mirrored, or may be opened with the fence */
    VERDICT_UNKNOWN, /* the others cannot be asked */
} Verdict;

/* Goes on with the joins that have waited for `name`, or refuses them. */
void lookup_settle(Directory *directory, const char *name, Verdict verdict, uint64_t fence,
                   double now_ms);

/* As in a Router. */
uint64_t lookup_fence(void *directory);
