#include "server/audience/notices.h"

#include <stdlib.h>

#include "server/audience/state.h"
#include "server/audience/viewer.h"

enum {
    /* Small changes are gathered for so long, and a tick longer for each few guests. */
    GATHER_TICKS = 6,
    GUESTS_PER_GATHER_TICK = 8,
    PERSONAL_SENDS_PER_TICK = 32,
    LONGEST_WITHHELD_TICKS = TICKS_PER_SECOND,
};

static void compose(Audience *audience, NoticeVersion version)
{
    char *text = room_notice(audience->room, false, audience->notice.version != 0);
    notice_set(&audience->notice, bytes_of_string(text != NULL ? text : ""));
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
    Bytes shared =
        hosts ? bytes_of_string(audience->host_notice) : buffer_bytes(&audience->notice.text);
    uint32_t guest = viewer->credentials.placement.guest;
    char *own = guest != 0 ? room_personal_notice(audience->room, shared, guest) : NULL;
    bool taken = offer(viewer, own != NULL ? bytes_of_string(own) : shared);
    free(own);
    return taken;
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
