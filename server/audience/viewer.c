#include "server/audience/viewer.h"

#include <math.h>
#include <stdlib.h>

#include "common/worlds.h"
#include "server/audience/broadcast.h"
#include "server/audience/channels.h"
#include "server/audience/overview.h"
#include "server/audience/welcome.h"
#include "server/base/allocate.h"
#include "server/room/room.h"

enum {
    /* A deal moves a whole crowd, which must not hold up the other rooms. */
    WELCOMES_PER_TICK = 128,
};

Viewer *viewer_create(const ViewerDef *def)
{
    Viewer *viewer = allocate(sizeof *viewer);
    viewer->def = *def;
    viewer->credentials.placement = NOT_PLACED;
    list_init(&viewer->turn);
    list_init(&viewer->member);
    list_init(&viewer->personal_turn);
    list_init(&viewer->move);
    return viewer;
}

void viewer_destroy(Viewer *viewer)
{
    free(viewer->overview);
    buffer_free(&viewer->relayed_notice);
    free(viewer);
}

Credentials *viewer_credentials(Viewer *viewer)
{
    return &viewer->credentials;
}

/* A proxy is counted by the process that its client talks to. */
static void count(const Viewer *viewer, int change)
{
    Audience *audience = viewer->audience;
    if (audience == NULL || viewer->def.proxy)
        return;
    if (viewer->plays) {
        audience->broadcaster->stats.players += change;
    } else {
        audience->broadcaster->stats.spectators += change;
        audience->spectators += change;
    }
}

/* Its stream begins anew. */
static void admit(Viewer *viewer, Audience *audience, bool plays, uint32_t rate)
{
    count(viewer, -1);
    viewer->audience = audience;
    viewer->channel = audience_channel(audience, plays ? viewer->credentials.placement.table
                                                       : audience->featured);
    viewer->plays = plays;
    viewer->rate = (uint8_t)rate;
    viewer->informed = false;
    viewer->relayed_notice.size = 0;
    viewer->tightest_tick = 0;
    count(viewer, 1);
    list_append(&audience->members, &viewer->member);
    overview_begin(viewer);
    if (!viewer->def.proxy)
        broadcast_begin(viewer);
}

static void welcome(Viewer *viewer, Audience *audience, const char *reason)
{
    const Credentials *credentials = &viewer->credentials;
    bool plays = credentials->placement.seat != NO_SEAT;
    admit(viewer, audience, plays, plays ? viewer->playing_rate : viewer->watching_rate);
    viewer->personal = audience->traits.personal_notices &&
                       (credentials->placement.guest != 0 || credentials->host_token[0] != '\0');
    list_remove(&viewer->move);
    list_remove(&viewer->personal_turn);
    /* A notice that is older than its coming would not show it, so it waits for the next. In a
     * crowd that would take long, and few are shown anyway. */
    if (viewer->personal && audience->room != NULL) {
        NoticeVersion version = room_notice_version(audience->room);
        bool will_do =
            audience->composed.revision == version.revision || version.guests > 2 * MAX_SEATS;
        list_append(will_do ? &audience->owed : &audience->told, &viewer->personal_turn);
    }
    viewer_send_welcome(viewer, reason);
}

/* A deal or a join may come before a welcome is sent, and nothing else tells of a new team. */
static const char *reason_to_give(const Viewer *viewer, const char *reason)
{
    bool owes_team = !list_is_empty(&viewer->move) && viewer->credentials.placement.guest != 0 &&
                     viewer->reason != NULL && string_equal(viewer->reason, "team");
    return owes_team ? viewer->reason : reason;
}

void viewer_join(Viewer *viewer, Audience *audience, const JoinMessage *join)
{
    bool is_capped = !join->spectator && join->rate > DEFAULT_SPECTATOR_RATE;
    viewer->playing_rate = (uint8_t)join->rate;
    viewer->watching_rate = (uint8_t)(is_capped ? DEFAULT_SPECTATOR_RATE : join->rate);
    viewer->wants_news = join->news;
    viewer->wants_overview = join->overview;
    welcome(viewer, audience, reason_to_give(viewer, NULL));
}

void viewer_move(Viewer *viewer, const char *reason)
{
    viewer->reason = reason_to_give(viewer, reason);
    if (viewer->audience == NULL)
        return;
    list_remove(&viewer->turn);
    list_remove(&viewer->personal_turn);
    list_append(&viewer->audience->moved, &viewer->move);
}

void audience_flush(Audience *audience)
{
    if (list_is_empty(&audience->moved) || table_is_newly_dealt(room_table(audience->room, 0)))
        return;
    LIST_EACH (node, &audience->moved) {
        Viewer *viewer = LIST_ITEM(node, Viewer, move);
        if (audience->welcomes++ >= WELCOMES_PER_TICK)
            return;
        welcome(viewer, audience, viewer->reason);
    }
}

void viewer_follow_welcome(Viewer *viewer, Audience *audience, cJSON *message)
{
    double rate = cJSON_GetNumberValue(cJSON_GetObjectItemCaseSensitive(message, "rate"));
    double heat = cJSON_GetNumberValue(cJSON_GetObjectItemCaseSensitive(message, "heat"));
    viewer->credentials.placement.table = heat >= 1 && heat <= MAX_TABLES ? (uint32_t)heat - 1 : 0;
    viewer->wants_overview = cJSON_HasObjectItem(message, "overview");
    viewer->tunnelled = true;
    admit(viewer, audience, cJSON_HasObjectItem(message, "player"),
          rate >= 1 && rate <= TICKS_PER_SECOND ? (uint32_t)rate : TICKS_PER_SECOND);
    if (viewer->overview == NULL)
        cJSON_DeleteItemFromObjectCaseSensitive(message, "overview");
    viewer->personal =
        audience->traits.personal_notices &&
        (cJSON_HasObjectItem(message, "guest") || cJSON_HasObjectItem(message, "host_token"));
    const char *world = cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(message, "world"));
    const char *mode = cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(message, "mode"));
    viewer->world = world != NULL && mode != NULL ? worlds_find(world, mode) : NULL;
    /* The client's page came from this process. */
    cJSON_ReplaceItemInObjectCaseSensitive(message, "build",
                                           cJSON_CreateString(audience->broadcaster->build));
    viewer_send(viewer, message);
}

void viewer_leave_tunnel(Viewer *viewer)
{
    viewer->tunnelled = false;
}

void viewer_dismiss(Viewer *viewer)
{
    if (viewer->audience == NULL)
        return;
    count(viewer, -1);
    overview_end(viewer);
    tally_withdraw(&viewer->audience->tally, &viewer->voice);
    list_remove(&viewer->member);
    list_remove(&viewer->turn);
    list_remove(&viewer->personal_turn);
    list_remove(&viewer->move);
    viewer->audience = NULL;
    viewer->credentials.placement = NOT_PLACED;
    viewer->credentials.host_token[0] = '\0';
    viewer->plays = viewer->stalled = viewer->has_waiting_ping = false;
    viewer->tightest_tick = 0;
}

bool viewer_is_tunnelled(const Viewer *viewer)
{
    return viewer->tunnelled;
}

bool viewer_awaits_welcome(const Viewer *viewer)
{
    return !list_is_empty(&viewer->move);
}

bool viewer_plays(const Viewer *viewer)
{
    return viewer->plays;
}

double viewer_stalled_since_ms(const Viewer *viewer)
{
    return viewer->stalled ? viewer->stalled_ms : INFINITY;
}

void viewer_cheer(Viewer *viewer, CheerMessage cheer, double now_ms)
{
    if (viewer->audience != NULL && viewer->audience->traits.takes_cheers)
        tally_cheer(&viewer->audience->tally, &viewer->voice, cheer, now_ms);
}

void viewer_vote(Viewer *viewer, uint32_t round)
{
    if (viewer->audience != NULL)
        tally_vote(&viewer->audience->tally, &viewer->voice, round);
}
