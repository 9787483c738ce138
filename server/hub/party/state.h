/* What a room needs beside its Party to be one. */
#pragma once

#include "server/hub/parts.h"
#include "server/party/state.h"

/* A connection that is a guest's, a host's, or both. */
typedef struct Attendance {
    ListNode node;
    Session *session;
    uint32_t guest;              /* 0 for none */
    char host_token[TOKEN_SIZE]; /* "" for none */
    uint32_t rate;               /* that it asked for */
    uint32_t owed_revision;      /* of the party; an older message would not show it */
    bool informed;               /* it has been sent the newest message */
} Attendance;

typedef struct Hosting {
    Party *party;
    ListNode attendances;
    uint32_t empty_ticks; /* since anyone was connected */

    /* How far the room's game has followed the party. */
    uint32_t deal, followed_revision;
    uint32_t seat_guests[MAX_SEATS]; /* 0 for a seat that is empty or a bot's */

    struct {
        char *for_hosts, *for_others;
        uint32_t revision, deal;
        PartyPhase phase;
        int64_t next_tick; /* before which no other is made */
    } message;
} Hosting;

#define ATTENDANCE_OF(list_node) LIST_ITEM(list_node, Attendance, node)

static inline bool attendance_hosts(const Attendance *attendance)
{
    return attendance->host_token[0] != '\0';
}
