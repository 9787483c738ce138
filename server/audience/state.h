/* The inside of an audience, for this folder alone. */
#pragma once

#include "server/audience/definitions.h"
#include "server/audience/feed.h"
#include "server/audience/tally.h"
#include "server/room/messages.h"

enum {
    WHEEL_TICKS = 128,
};

/* A JSON message of which only the newest matters, so that a slow reader may skip some. */
typedef struct Notice {
    Buffer text;
    uint32_t version;
} Notice;

/* How much of a Notice a viewer has had. */
typedef struct NoticeMark {
    uint32_t version;
    int64_t quiet_until_tick; /* of the process */
} NoticeMark;

/* What those who look at one table are served from. */
typedef struct TableChannel {
    ListNode players;     /* a proxy is not among them, for it gets no snapshots */
    bool has_slow_player; /* whose rate is under the ticks' */
    Notice roster;
    RosterCounts told; /* by the roster */
    int64_t told_tick;
    Feed feed;
    char *notice_keys;       /* made when they are first needed */
    Bytes published;         /* in this tick */
    uint32_t relayed_roster; /* the version that the mirrors have */
} TableChannel;

/* When a ping came, by its room's clock and by the process's. */
typedef struct PingArrival {
    uint32_t id;
    double tick, time_ms;
} PingArrival;

struct Viewer {
    /* Serving a crowd reads only this first part. */
    ListNode turn;      /* among its channel's players, or in the wheel */
    Audience *audience; /* NULL while it is in no room */
    TableChannel *channel;
    struct OverviewState *overview; /* NULL unless it is shown every table */
    ViewerDef def;
    Cursor cursor;
    int64_t due_tick; /* of the process */
    NoticeMark roster, notice;
    const World *world; /* that its last welcome named */
    uint8_t rate;
    uint8_t rate_remainder; /* of the ticks between messages, in 1/rate */
    uint8_t stretch;        /* the overload's, when it was last served */
    uint8_t batch_ticks;    /* that a player wants in each message; 0 is as 1 */
    uint8_t batch_phase;    /* spreads such players over the ticks */
    bool plays;
    bool stalled;
    bool personal;   /* it gets a notice of its own, and not the crowd's */
    bool tunnelled;  /* the room's owner welcomes it, and not this mirror */
    bool wants_news; /* it predicts, so a tick that holds no news for it may wait */
    bool has_waiting_ping;
    Credentials credentials;

    uint8_t playing_rate, watching_rate; /* as its join asked */
    bool wants_overview;
    bool informed; /* of the newest announcement */
    ListNode member;
    ListNode personal_turn; /* among those who are owed their notice, or have it */
    ListNode move;          /* among those who are owed a welcome, for `reason` */
    const char *reason;
    TallyVoice voice;
    double stalled_ms;
    int64_t tightest_tick; /* of the inputs since the last pong, or 0 */
    double tightest_early;
    PingArrival waiting_ping;
    Buffer relayed_notice; /* in a mirror: the newest of its own, if it is yet to take that */
};

struct Audience {
    Broadcaster *broadcaster;
    Room *room;         /* NULL in a mirror */
    const World *world; /* of the feeds; NULL in a mirror for one that this build lacks */
    RoomTraits traits;
    uint32_t phase; /* spreads the rooms over the ticks when players are not served in each */
    uint32_t spectators, remote_spectators;
    ListNode members, moved;
    uint32_t welcomes; /* to those who moved, in this tick */

    Notice notice;      /* `party` as the crowd gets it, `outcome` or `outcome_over` */
    size_t common_size; /* of its part that is the same for everyone */
    NoticeVersion composed;
    int64_t gather_until_tick; /* of the process; no other is made before */
    uint32_t withheld_ticks;
    ListNode owed, told; /* the viewers who get personal notices */

    uint32_t tables;   /* that the room has now */
    uint32_t featured; /* the one that spectators are shown */
    TableChannel first;

    uint32_t other_count; /* as many as it has ever needed */
    TableChannel **others;
    uint32_t overviews;
    char *host_notice; /* made when it is first needed */
    RoomTally tally;   /* in a mirror, only the share that is yet to be reported */
    RoomTally shown;
    uint32_t status_version; /* counts the changes of what a mirror must know beside the feed */
    cJSON *room_keys;        /* in a mirror: what all welcomes have */
    Buffer packed;           /* the status or the report that was made last */
    Buffer assembled;        /* the notice, overview or relayed tick that was made last */
    Buffer announcement;     /* the newest */
    void (*listener)(void *context, Bytes message);
    void *listener_context;
};

struct Broadcaster {
    BroadcastPace pace;
    const char *build;
    /* Spectators wait in the wheel, by tick, and then in `ready` until there is time for them. */
    ListNode wheel[WHEEL_TICKS];
    ListNode ready;
    uint32_t arrivals; /* spreads spectators and rooms over the ticks */
    BroadcastStats stats;
    uint8_t scratch[MAX_SERVER_MESSAGE];
};

static inline void notice_set(Notice *notice, Bytes message)
{
    Buffer *text = &notice->text;
    if (message.size == 0 ||
        (message.size == text->size && memory_equal(message.data, text->data, text->size)))
        return;
    text->size = 0;
    buffer_add(text, message);
    notice->version++;
}

/* How many ticks a channel's feed should keep. */
static inline uint32_t backlog_ticks(const Audience *audience, const TableChannel *channel)
{
    bool all_prompt = audience->spectators == 0 && !channel->has_slow_player;
    return all_prompt ? MAX_BACKLOG_TICKS / 8 : MAX_BACKLOG_TICKS;
}
