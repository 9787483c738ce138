#include "server/hub/broadcast.h"
#include "server/hub/pongs.h"
#include "server/hub/replies.h"

enum {
    SLICE_SESSIONS = 48,
    /* However far behind the hub is, it sends in one of so many ticks. */
    CATCH_UP_STRIDE = 8,
    /* Well inside the backlog and the wheel, so that a bundle has every tick even if it is late. */
    LONGEST_INTERVAL_TICKS = 90,
    /* One player who comes and goes must not double what a crowd is sent. */
    SPECTATOR_NOTICE_TICKS = 15,
    /* So a large crowd hears of changes more rarely: each kind of notice costs a room so many bytes
     * a tick at most, until they are five seconds apart. */
    NOTICE_BYTES_PER_TICK = 8 * 1024,
    LONGEST_NOTICE_TICKS = 5 * TICKS_PER_SECOND,
};

static ListNode *wheel_slot(Hub *hub, int64_t tick)
{
    return &hub->wheel[tick % WHEEL_TICKS];
}

void broadcast_begin(Hub *hub, Session *session, uint32_t rate)
{
    session->rate = (uint8_t)rate;
    session->rate_remainder = 0;
    session->cursor = (Cursor){0};
    session->roster = session->notice = (NoticeMark){0};
    session->due_tick = hub->tick + 1;
    bool plays = session->role == ROLE_PLAYER;
    session->room->has_slow_player |= plays && rate < TICKS_PER_SECOND;
    list_append(plays ? &session->room->players : wheel_slot(hub, session->due_tick),
                &session->turn);
}

static bool offer_notice(const Hub *hub, Session *session, const Notice *notice, NoticeMark *mark)
{
    if (mark->version == notice->version || hub->tick < mark->quiet_until_tick)
        return true;
    if (!session->transport->try_send(session->link, buffer_bytes(&notice->text), true))
        return false;
    /* The first is owed to a newcomer, who must not wait long for the news of their own coming. */
    double crowd = mark->version == 0 ? 0 : (double)notice->text.size * session->room->spectators;
    mark->version = notice->version;
    if (session->role == ROLE_SPECTATOR) {
        mark->quiet_until_tick =
            hub->tick + (int64_t)scalar_clamp(crowd / NOTICE_BYTES_PER_TICK, SPECTATOR_NOTICE_TICKS,
                                              LONGEST_NOTICE_TICKS);
    }
    return true;
}

static bool offer_notices(const Hub *hub, Session *session)
{
    const Room *room = session->room;
    /* A crowd is told of a new world as its turns come, and not all in one tick. */
    if (session->world_version != room->world_version && session->tunnel == NULL)
        reply_welcome(hub, session, "round");
    return offer_notice(hub, session, &room->roster, &session->roster) &&
           (session->has_own_notice || offer_notice(hub, session, &room->notice, &session->notice));
}

static void serve(Hub *hub, Session *session, double now_ms)
{
    Feed *feed = &session->room->feed;
    Bytes message = session->binary ? feed_binary(feed, session->cursor, hub->scratch)
                                    : feed_json(feed, session->cursor, hub->scratch);
    bool taken = offer_notices(hub, session);
    if (message.size == 0)
        return;
    message = pongs_ride(hub, session, message, now_ms);
    if (taken && session->transport->try_send(session->link, message, !session->binary)) {
        session->cursor = feed_present(feed);
        session->stalled = false;
        hub->stats.snapshot_messages++;
        return;
    }
    /* It will resume at the present, from a keyframe, and not wade through what it missed. */
    session->cursor.in_step = false;
    hub->stats.skipped_snapshots++;
    if (!session->stalled)
        session->stalled_ms = now_ms;
    session->stalled = true;
}

/* The remainder is carried over, so that any rate comes out exact within a second. */
static uint32_t next_interval(Session *session)
{
    uint32_t sum = TICKS_PER_SECOND + session->rate_remainder;
    session->rate_remainder = (uint8_t)(sum % session->rate);
    return sum / session->rate;
}

/* Those who came in one tick, or were served in one, must not stay together. */
static uint32_t scatter(Hub *hub, uint32_t interval)
{
    return 1 + hub->arrivals++ % interval;
}

/* While the next tick is already due, sends give way to it, and go out as a bundle after it. */
static bool is_catching_up(const Hub *hub, double now_ms)
{
    return now_ms >= hub->next_ms && hub->tick % CATCH_UP_STRIDE != 0;
}

/* A mirror cannot tell what its players have predicted, so it lets no tick wait. */
static bool may_wait(const Room *room, const Session *session)
{
    const Feed *feed = &room->feed;
    Cursor cursor = session->cursor;
    return session->knows.news && room->game != NULL && !news_is_owed(&feed->news, session->seat) &&
           cursor.in_step && cursor.stream == feed->stream &&
           feed_tick(feed) - cursor.tick < MAX_QUIET_TICKS;
}

void broadcast_to_players(Hub *hub, Room *room, double now_ms)
{
    uint32_t stride = overload_policy(&hub->overload).player_stride;
    bool hurried = room->game != NULL && is_catching_up(hub, now_ms);
    room->has_slow_player = false;
    LIST_EACH (node, &room->players) {
        Session *session = LIST_ITEM(node, Session, turn);
        room->has_slow_player |= session->rate < TICKS_PER_SECOND;
        /* A mirror's ticks come when they come, so at the full rate none waits for the hub's. */
        bool prompt = session->rate == TICKS_PER_SECOND && stride == 1;
        if ((!prompt && hub->tick < session->due_tick) || (hurried && session->binary) ||
            may_wait(room, session))
            continue;
        serve(hub, session, now_ms);
        if (room->game != NULL)
            news_pay(&room->feed.news, session->seat);
        uint32_t interval = next_interval(session);
        if (interval < stride)
            interval = stride - (uint32_t)((hub->tick + room->phase) % stride);
        session->due_tick = hub->tick + interval;
    }
}

void broadcast_turn_wheel(Hub *hub)
{
    list_append_all(&hub->ready, wheel_slot(hub, hub->tick));
}

static void serve_spectator(Hub *hub, Session *session, uint32_t stretch, double now_ms)
{
    bool newcomer = session->cursor.stream == 0;
    serve(hub, session, now_ms);
    uint32_t interval = next_interval(session) * stretch;
    if (interval > LONGEST_INTERVAL_TICKS)
        interval = LONGEST_INTERVAL_TICKS;
    if (newcomer || stretch > session->stretch)
        interval = scatter(hub, interval);
    session->stretch = (uint8_t)stretch;
    session->due_tick += interval;
    if (session->due_tick <= hub->tick)
        session->due_tick = hub->tick + 1;
    list_append(wheel_slot(hub, session->due_tick), &session->turn);
}

/* A send pushes the other sessions out of the cache, so the next ones are fetched meanwhile. */
static void prefetch_after(const Hub *hub, const ListNode *turn)
{
    const ListNode *next = turn->next;
    if (next == &hub->ready)
        return;
    __builtin_prefetch(LIST_ITEM(next, Session, turn)->link);
    __builtin_prefetch(next->next);
    __builtin_prefetch((const char *)next->next + offsetof(Session, stalled));
}

bool broadcast_to_spectators(Hub *hub, double now_ms)
{
    if (list_is_empty(&hub->ready)) {
        if (hub->working)
            overload_note_tick(&hub->overload, (now_ms - hub->tick_ms) / TICK_MS);
        hub->working = false;
        return false;
    }
    if (is_catching_up(hub, now_ms))
        return false;
    uint32_t stretch = overload_policy(&hub->overload).spectator_stretch;
    hub_charge(hub, WORK_OTHER, 1);
    for (int i = 0; i < SLICE_SESSIONS && !list_is_empty(&hub->ready); i++) {
        prefetch_after(hub, hub->ready.next);
        serve_spectator(hub, LIST_ITEM(hub->ready.next, Session, turn), stretch, now_ms);
    }
    hub_charge(hub, WORK_SPECTATORS, stretch);
    return true;
}
