#include "server/audience/notices.h"

#include <stdlib.h>
#include <string.h>

#include "server/audience/channels.h"
#include "server/audience/viewer.h"

enum {
    /* Small changes are gathered for so long, and a tick longer for each few guests. */
    GATHER_TICKS = 6,
    GUESTS_PER_GATHER_TICK = 8,
    PERSONAL_SENDS_PER_TICK = 64,
    LONGEST_WITHHELD_TICKS = TICKS_PER_SECOND,
};

/* Both are JSON objects. */
static void add_keys(Buffer *message, const char *object)
{
    Bytes keys = bytes_of_string(object + 1);
    if (keys.size == 1)
        return;
    message->data[message->size - 1] = ',';
    buffer_add(message, keys);
}

static Buffer *assemble(Audience *audience, Bytes common, uint32_t table)
{
    TableChannel *channel = audience_channel(audience, table);
    if (channel->notice_keys == NULL)
        channel->notice_keys = room_table_notice(audience->room, table);
    audience->assembled.size = 0;
    buffer_add(&audience->assembled, common);
    audience->assembled.data[common.size - 1] = '}';
    add_keys(&audience->assembled, channel->notice_keys);
    return &audience->assembled;
}

static void compose(Audience *audience, NoticeVersion version)
{
    for (uint32_t table = 0; table <= audience->other_count; table++) {
        TableChannel *channel = audience_channel(audience, table);
        free(channel->notice_keys);
        channel->notice_keys = NULL;
    }
    char *text = room_notice(audience->room, false, audience->notice.version != 0);
    if (text != NULL) {
        audience->common_size = strlen(text);
        notice_set(&audience->notice, buffer_bytes(assemble(audience, bytes_of_string(text),
                                                            room_featured_table(audience->room))));
    }
    free(text);
    free(audience->host_notice);
    audience->host_notice = NULL;
    audience->composed = version;
    audience->status_version++;
    audience->gather_until_tick =
        audience->broadcaster->pace.tick + GATHER_TICKS + version.guests / GUESTS_PER_GATHER_TICK;
    list_append_all(&audience->owed, &audience->told);
}

/* A tunnel cannot say that its client is backed up, so it takes whatever it is sent. */
static bool offer(const Viewer *viewer, Bytes message)
{
    if (!viewer->def.proxy)
        return viewer->def.transport->try_send(viewer->def.link, message, true);
    viewer->def.transport->send_reliable(viewer->def.link, message);
    return true;
}

static bool offer_personal_notice(Audience *audience, const Viewer *viewer)
{
    bool hosts = viewer->credentials.host_token[0] != '\0';
    if (hosts && audience->host_notice == NULL)
        audience->host_notice = room_notice(audience->room, true, true);
    Bytes common = hosts ? bytes_of_string(audience->host_notice)
                         : (Bytes){audience->notice.text.data, audience->common_size};
    Placement place = viewer->credentials.placement;
    Buffer *message =
        assemble(audience, common,
                 place.seat != NO_SEAT ? place.table : room_featured_table(audience->room));
    if (place.guest != 0) {
        char *own = room_guest_notice(audience->room, place.guest);
        add_keys(message, own);
        free(own);
    }
    return offer(viewer, buffer_bytes(message));
}

static void send_personal_notices(Audience *audience)
{
    ListNode backed_up;
    list_init(&backed_up);
    for (int i = 0; i < PERSONAL_SENDS_PER_TICK && !list_is_empty(&audience->owed); i++) {
        Viewer *viewer = LIST_ITEM(audience->owed.next, Viewer, personal_turn);
        list_append(offer_personal_notice(audience, viewer) ? &audience->told : &backed_up,
                    &viewer->personal_turn);
    }
    list_append_all(&audience->owed, &backed_up);
}

void audience_send_notices(Audience *audience, bool is_storing_a_result)
{
    audience_flush(audience);
    audience->withheld_ticks = is_storing_a_result ? audience->withheld_ticks + 1 : 0;
    NoticeVersion version = room_notice_version(audience->room);
    bool is_wrong = version.epoch != audience->composed.epoch;
    bool is_old = version.revision != audience->composed.revision;
    if (is_wrong && is_storing_a_result && audience->withheld_ticks <= LONGEST_WITHHELD_TICKS)
        return;
    if (is_wrong || (is_old && audience->broadcaster->pace.tick >= audience->gather_until_tick))
        compose(audience, version);
    if (!list_is_empty(&audience->owed))
        send_personal_notices(audience);
}
