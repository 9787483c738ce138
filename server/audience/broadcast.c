#include "server/audience/broadcast.h"

#include "common/scalar.h"
#include "server/audience/channels.h"
#include "server/audience/overview.h"
#include "server/audience/pongs.h"
#include "server/audience/welcome.h"
#include "server/base/allocate.h"

enum {
    SLICE_SESSIONS = 48,
    /* However far behind the process is, it sends in one of so many ticks. */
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

Broadcaster *broadcaster_create(const char *build)
{
    Broadcaster *broadcaster = allocate(sizeof *broadcaster);
    broadcaster->build = build;
    list_init(&broadcaster->ready);
    for (size_t i = 0; i < WHEEL_TICKS; i++)
        list_init(&broadcaster->wheel[i]);
    return broadcaster;
}

BroadcastStats broadcaster_stats(const Broadcaster *broadcaster)
{
    return broadcaster->stats;
}

void broadcaster_set_pace(Broadcaster *broadcaster, BroadcastPace pace)
{
    broadcaster->pace = pace;
}

static ListNode *wheel_slot(Broadcaster *broadcaster, int64_t tick)
{
    return &broadcaster->wheel[tick % WHEEL_TICKS];
}

void broadcast_begin(Viewer *viewer)
{
    Broadcaster *broadcaster = viewer->audience->broadcaster;
    viewer->rate_remainder = 0;
    viewer->batch_ticks = 0;
    viewer->cursor = (Cursor){0};
    viewer->roster = viewer->notice = (NoticeMark){0};
    viewer->due_tick = broadcaster->pace.tick + 1;
    viewer->channel->has_slow_player |= viewer->plays && viewer->rate < TICKS_PER_SECOND;
    list_append(viewer->plays ? &viewer->channel->players
                              : wheel_slot(broadcaster, viewer->due_tick),
                &viewer->turn);
}

void broadcast_set_batch(Viewer *viewer, uint32_t ticks)
{
    if (viewer->audience == NULL || ticks == viewer->batch_ticks)
        return;
    viewer->batch_ticks = (uint8_t)ticks;
    if (ticks > 1)
        viewer->batch_phase = (uint8_t)(viewer->audience->broadcaster->arrivals++ % ticks);
}

static bool offer_notice(Viewer *viewer, const Notice *notice, NoticeMark *mark)
{
    const Audience *audience = viewer->audience;
    int64_t tick = audience->broadcaster->pace.tick;
    if (mark->version == notice->version || tick < mark->quiet_until_tick)
        return true;
    if (!viewer->def.transport->try_send(viewer->def.link, buffer_bytes(&notice->text), true))
        return false;
    /* The first is owed to a newcomer, who must not wait long for word of their own coming. */
    double crowd = mark->version == 0 ? 0 : (double)notice->text.size * audience->spectators;
    mark->version = notice->version;
    if (!viewer->plays) {
        mark->quiet_until_tick =
            tick + (int64_t)scalar_clamp(crowd / NOTICE_BYTES_PER_TICK, SPECTATOR_NOTICE_TICKS,
                                         LONGEST_NOTICE_TICKS);
    }
    return true;
}

static bool offer_relayed_notice(Viewer *viewer)
{
    Buffer *notice = &viewer->relayed_notice;
    if (notice->size == 0)
        return true;
    if (!viewer->def.transport->try_send(viewer->def.link, buffer_bytes(notice), true))
        return false;
    buffer_free(notice);
    return true;
}

void broadcast_relay_notice(Viewer *viewer, Bytes message)
{
    viewer->relayed_notice.size = 0;
    buffer_add(&viewer->relayed_notice, message);
    offer_relayed_notice(viewer);
}

static bool offer_notices(Viewer *viewer)
{
    /* A crowd is told of a new world as its turns come, and not all in one tick. */
    if (viewer->world != viewer->audience->world && !viewer->tunnelled)
        viewer_send_welcome(viewer, "round");
    if (viewer->tunnelled && !offer_relayed_notice(viewer))
        return false;
    return (viewer->overview != NULL
                ? overview_offer_rosters(viewer)
                : offer_notice(viewer, &viewer->channel->roster, &viewer->roster)) &&
           (viewer->personal || offer_notice(viewer, &viewer->audience->notice, &viewer->notice));
}

static void serve(Broadcaster *broadcaster, Viewer *viewer, double now_ms)
{
    /* Its welcome to the new world is on its way from the room's owner. */
    if (viewer->tunnelled && viewer->world != viewer->audience->world)
        return;
    Feed *feed = &viewer->channel->feed;
    Bytes message = viewer->overview != NULL ? overview_message(viewer)
                    : viewer->def.binary ? feed_binary(feed, viewer->cursor, broadcaster->scratch)
                                         : feed_json(feed, viewer->cursor, broadcaster->scratch);
    bool taken = offer_notices(viewer);
    if (message.size == 0)
        return;
    if (viewer->has_waiting_ping)
        message = pongs_ride(viewer, message, now_ms);
    if (taken && viewer->def.transport->try_send(viewer->def.link, message, !viewer->def.binary)) {
        viewer->cursor = feed_present(feed);
        viewer->stalled = false;
        broadcaster->stats.snapshot_messages++;
        return;
    }
    /* It will resume at the present, from a keyframe, and not wade through what it missed. */
    viewer->cursor.in_step = false;
    broadcaster->stats.skipped_snapshots++;
    if (!viewer->stalled)
        viewer->stalled_ms = now_ms;
    viewer->stalled = true;
}

/* The remainder is carried over, so that any rate comes out exact within a second. */
static uint32_t next_interval(Viewer *viewer)
{
    uint32_t sum = TICKS_PER_SECOND + viewer->rate_remainder;
    viewer->rate_remainder = (uint8_t)(sum % viewer->rate);
    return sum / viewer->rate;
}

bool broadcast_is_catching_up(const Broadcaster *broadcaster, double now_ms)
{
    return now_ms >= broadcaster->pace.next_ms && broadcaster->pace.tick % CATCH_UP_STRIDE != 0;
}

static bool is_filling_batch(const Viewer *viewer, int64_t tick)
{
    int64_t length = viewer->batch_ticks, phase = viewer->batch_phase;
    return length > 1 && (tick + phase) / length == (viewer->cursor.tick + phase) / length;
}

static bool may_wait(const Viewer *viewer, bool is_owner)
{
    const Feed *feed = &viewer->channel->feed;
    Cursor cursor = viewer->cursor;
    if (!cursor.in_step || cursor.stream != feed->stream ||
        feed_tick(feed) - cursor.tick >= MAX_QUIET_TICKS)
        return false;
    /* A mirror cannot tell what its players have predicted, so every tick is news there. */
    return is_filling_batch(viewer, feed_tick(feed)) ||
           (is_owner && viewer->wants_news &&
            !news_is_owed(&feed->news, viewer->credentials.placement.seat));
}

static void serve_players(const Audience *audience, TableChannel *channel, double now_ms)
{
    Broadcaster *broadcaster = audience->broadcaster;
    int64_t tick = broadcaster->pace.tick;
    uint32_t stride = broadcaster->pace.player_stride;
    bool is_owner = audience->room != NULL;
    bool hurried = is_owner && broadcast_is_catching_up(broadcaster, now_ms);
    channel->has_slow_player = false;
    LIST_EACH (node, &channel->players) {
        Viewer *viewer = LIST_ITEM(node, Viewer, turn);
        __builtin_prefetch(node->next->next);
        channel->has_slow_player |= viewer->rate < TICKS_PER_SECOND;
        /* A mirror's ticks come when they come, so at the full rate none waits for this process's.
         */
        bool prompt = viewer->rate == TICKS_PER_SECOND && stride == 1;
        if ((!prompt && tick < viewer->due_tick) || (hurried && viewer->def.binary) ||
            may_wait(viewer, is_owner))
            continue;
        serve(broadcaster, viewer, now_ms);
        if (is_owner)
            news_pay(&channel->feed.news, viewer->credentials.placement.seat);
        uint32_t interval = next_interval(viewer);
        if (interval < stride)
            interval = stride - (uint32_t)((tick + audience->phase) % stride);
        viewer->due_tick = tick + interval;
    }
}

void broadcast_to_players(Audience *audience, double now_ms)
{
    for (uint32_t table = 0; table < audience->tables; table++)
        serve_players(audience, audience_channel(audience, table), now_ms);
}

void broadcast_turn_wheel(Broadcaster *broadcaster)
{
    list_append_all(&broadcaster->ready, wheel_slot(broadcaster, broadcaster->pace.tick));
}

bool broadcast_has_spectators_waiting(const Broadcaster *broadcaster)
{
    return !list_is_empty(&broadcaster->ready);
}

static void serve_spectator(Broadcaster *broadcaster, Viewer *viewer, double now_ms)
{
    const BroadcastPace *pace = &broadcaster->pace;
    bool newcomer = viewer->cursor.stream == 0;
    TableChannel *featured = audience_channel(viewer->audience, viewer->audience->featured);
    if (viewer->channel != featured && viewer->overview == NULL) {
        viewer->channel = featured;
        viewer->cursor = (Cursor){0};
        viewer->roster = (NoticeMark){0};
    }
    serve(broadcaster, viewer, now_ms);
    uint32_t interval = next_interval(viewer) * pace->spectator_stretch;
    if (interval > LONGEST_INTERVAL_TICKS)
        interval = LONGEST_INTERVAL_TICKS;
    /* Those who came in one tick, or were served in one, must not stay together. */
    if (newcomer || pace->spectator_stretch > viewer->stretch)
        interval = 1 + broadcaster->arrivals++ % interval;
    viewer->stretch = (uint8_t)pace->spectator_stretch;
    viewer->due_tick += interval;
    if (viewer->due_tick <= pace->tick)
        viewer->due_tick = pace->tick + 1;
    list_append(wheel_slot(broadcaster, viewer->due_tick), &viewer->turn);
}

/* A send pushes the other viewers out of the cache, so the next ones are fetched meanwhile. */
static void prefetch_after(const Broadcaster *broadcaster, const ListNode *turn)
{
    const ListNode *next = turn->next;
    if (next == &broadcaster->ready)
        return;
    __builtin_prefetch(LIST_ITEM(next, Viewer, turn)->def.link);
    __builtin_prefetch(next->next);
    __builtin_prefetch((const char *)next->next + offsetof(Viewer, due_tick));
    __builtin_prefetch((const char *)next->next + offsetof(Viewer, stalled));
}

void broadcast_to_spectators(Broadcaster *broadcaster, double now_ms)
{
    for (int i = 0; i < SLICE_SESSIONS && !list_is_empty(&broadcaster->ready); i++) {
        prefetch_after(broadcaster, broadcaster->ready.next);
        serve_spectator(broadcaster, LIST_ITEM(broadcaster->ready.next, Viewer, turn), now_ms);
    }
}
