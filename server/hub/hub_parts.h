/* The inside of a hub, for the files of this folder alone. */
#pragma once

#include "server/base/name_map.h"
#include "server/hub/directory.h"
#include "server/hub/overload.h"
#include "server/hub/room.h"
#include "server/hub/session.h"

#define TICK_MS (1000.0 / TICKS_PER_SECOND)

enum {
    WHEEL_TICKS = 128,
};

struct Hub {
    HubDef def;
    Observer observers[MAX_OBSERVERS];
    size_t observer_count;
    Directory directory;           /* `look_up` is NULL for a hub that stands alone */
    const struct Lookup *settling; /* the one whose joins are being answered */
    bool stopped;

    ListNode rooms, sessions, contents;
    NameMap rooms_by_name, openers, lookups;
    Lobby lobby;

    int64_t tick;      /* all rooms step together; this counts those moments */
    double tick_ms;    /* when the newest was due */
    double next_ms;    /* when the next update is */
    double updated_ms; /* when the last one was */
    double awake_ms;   /* since when the process has not been frozen */

    /* Spectators wait in the wheel, by tick, and then in `ready` for hub_serve. */
    ListNode wheel[WHEEL_TICKS];
    ListNode ready;
    uint32_t arrivals; /* spreads spectators and rooms over the ticks */
    bool working;      /* the newest tick's work is not yet done */
    Overload overload;

    HubStats stats;
    uint8_t scratch[MAX_SERVER_MESSAGE];
};

/* Starts the updates if there is nothing in the hub yet. */
void hub_wake(Hub *hub, double now_ms);
void hub_note_refusal(const Hub *hub, Refusal reason, const Session *session);
