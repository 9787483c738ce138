#include "server/audience/audience.h"

#include <stdlib.h>

#include "server/audience/channels.h"
#include "server/audience/relay.h"
#include "server/audience/viewer.h"
#include "server/base/allocate.h"
#include "server/base/prefetch.h"
#include "server/room/room.h"

enum {
    TALLY_TICKS = 6,
    SMALL_BACKLOG_BYTES = 1024,
};

Audience *audience_create(Broadcaster *broadcaster)
{
    Audience *audience = allocate(sizeof *audience);
    audience->broadcaster = broadcaster;
    audience->phase = broadcaster->arrivals++;
    list_init(&audience->members);
    list_init(&audience->moved);
    list_init(&audience->owed);
    list_init(&audience->told);
    list_init(&audience->first.players);
    return audience;
}

void audience_destroy(Audience *audience)
{
    audience_free_channels(audience);
    buffer_free(&audience->assembled);
    buffer_free(&audience->notice.text);
    buffer_free(&audience->packed);
    buffer_free(&audience->announcement);
    cJSON_Delete(audience->room_keys);
    free(audience->host_notice);
    free(audience);
}

void audience_follow(Audience *audience, Room *room)
{
    audience->room = room;
    audience->traits = room_traits(room);
    audience->composed.epoch = room_notice_version(room).epoch - 1;
    cJSON_Delete(audience->room_keys);
    audience->room_keys = NULL;
    /* A mirror's cheers go on from where they were, and its votes are cast again. */
    audience->tally = (RoomTally){0};
    memory_copy(audience->tally.cheers, audience->shown.cheers, sizeof audience->tally.cheers);
    LIST_EACH (node, &audience->members)
        LIST_ITEM(node, Viewer, member)->voice = (TallyVoice){0};
    audience_publish(audience);
}

RoomTraits audience_traits(const Audience *audience)
{
    return audience->traits;
}

const World *audience_world(const Audience *audience)
{
    return audience->world;
}

const History *audience_history(const Audience *audience)
{
    return audience->first.feed.history;
}

void audience_set_remote_spectators(Audience *audience, uint32_t spectators)
{
    audience->remote_spectators = spectators;
}

uint32_t audience_spectators(const Audience *audience)
{
    return audience->spectators + audience->remote_spectators;
}

void audience_count_votes(Audience *audience)
{
    if (!audience->traits.takes_cheers)
        return;
    Ballot ballot = room_count_votes(audience->room, audience->tally.ballot, audience->tally.votes);
    tally_open_ballot(&audience->tally, ballot);
}

static void update_roster(Audience *audience, TableChannel *channel, uint32_t table,
                          const TableTick *tick)
{
    RosterCounts counts = room_roster_counts(audience->room, table, audience_spectators(audience));
    const RosterCounts *told = &channel->told;
    bool recount = (told->spectators != counts.spectators || told->waiting != counts.waiting) &&
                   tick->tick - channel->told_tick >= (int64_t)TICKS_PER_SECOND * audience->tables;
    if (!tick->roster_changed && told->free == counts.free && !recount)
        return;
    char *text = room_roster(audience->room, table, counts);
    notice_set(&channel->roster, bytes_of_string(text));
    free(text);
    channel->told = counts;
    channel->told_tick = tick->tick;
}

/* The crowd hears of a new world as its turns come, but a guest or a host at once. So does a
 * proxy, which has no turns. */
static void change_world(Audience *audience, const World *world)
{
    audience->world = world;
    LIST_EACH (node, &audience->members) {
        Viewer *viewer = LIST_ITEM(node, Viewer, member);
        if ((viewer->personal || viewer->def.proxy) && viewer->world != world &&
            list_is_empty(&viewer->move))
            viewer_move(viewer, "round");
    }
}

Publication audience_publish(Audience *audience)
{
    const Broadcaster *broadcaster = audience->broadcaster;
    if (audience->traits.takes_cheers && broadcaster->pace.tick % TALLY_TICKS == 0) {
        audience_count_votes(audience);
        audience_show_tally(audience, &audience->tally);
    }
    audience->tables = room_table_count(audience->room);
    audience->featured = room_featured_table(audience->room);
    audience->welcomes = 0;
    bool roster_changed = false;
    for (uint32_t table = 0; table < audience->tables; table++) {
        TableChannel *channel = audience_channel(audience, table);
        TableTick tick = table_end_tick(room_table(audience->room, table));
        channel->published = feed_publish(&channel->feed, &tick, backlog_ticks(audience, channel),
                                          audience->broadcaster->scratch);
        update_roster(audience, channel, table, &tick);
        roster_changed |= table == 0 && tick.roster_changed;
        if (tick.world != audience->world)
            change_world(audience, tick.world);
        audience->status_version += tick.begins_stream;
    }
    return (Publication){audience->first.published, roster_changed};
}

Bytes audience_final_record(const Audience *audience, int64_t tick, bool keyframe, uint8_t *buffer)
{
    const Feed *feed = &audience->first.feed;
    Bytes sent = keyframe ? (Bytes){0} : feed_delta(feed, tick);
    Bytes record =
        table_final_record(room_table(audience->room, 0), tick, keyframe, sent.size > 0, buffer);
    return record.size > 0 ? record
           : keyframe      ? history_write_keyframe(feed->history, buffer)
                           : sent;
}

void audience_announce(Audience *audience, Bytes message)
{
    Buffer *last = &audience->announcement;
    bool is_new = message.size != last->size || !memory_equal(message.data, last->data, last->size);
    last->size = 0;
    buffer_add(last, message);
    LIST_EACH (node, &audience->members) {
        Viewer *viewer = LIST_ITEM(node, Viewer, member);
        if (!viewer->def.proxy && (is_new || !viewer->informed))
            viewer->def.transport->send_reliable(viewer->def.link, message);
        viewer->informed = true;
    }
    if (audience->listener != NULL)
        audience->listener(audience->listener_context, message);
}

void audience_prefetch_step(const Audience *audience, int depth)
{
    const Feed *feed = &audience->first.feed;
    if (depth == 0) {
        prefetch(audience, offsetof(Audience, host_notice));
        return;
    }
    if (feed->backlog.size <= SMALL_BACKLOG_BYTES)
        prefetch(feed->backlog.data, feed->backlog.size);
    Images images = images_of(&feed->encoder);
    table_prefetch_states(room_table(audience->room, 0), images_order(images, 0),
                          images_order(images, 1));
}

void audience_prefetch_sends(const Audience *audience, int depth)
{
    const TableChannel *channel = &audience->first;
    if (depth == 0) {
        prefetch(audience, offsetof(Audience, host_notice));
    } else if (depth == 1) {
        /* A list can be followed only one node at a time, so it is taken from both its ends. */
        prefetch(channel->players.next, offsetof(Viewer, credentials.token));
        prefetch(channel->players.previous, offsetof(Viewer, credentials.token));
    } else if (!list_is_empty(&channel->players)) {
        prefetch(channel->players.next->next, offsetof(Viewer, credentials.token));
        prefetch(channel->players.previous->previous, offsetof(Viewer, credentials.token));
        prefetch(LIST_ITEM(channel->players.next, Viewer, turn)->def.link, 1);
        if (channel->feed.backlog.size > 0)
            prefetch(channel->feed.backlog.data + channel->feed.backlog.size - 1, 1);
    }
}
