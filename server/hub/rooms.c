#include "server/hub/rooms.h"

#include <math.h>

#include "common/sentence.h"
#include "server/audience/audience.h"
#include "server/audience/broadcast.h"
#include "server/audience/notices.h"
#include "server/audience/welcome.h"
#include "server/base/allocate.h"
#include "server/base/json_print.h"
#include "server/hub/session.h"
#include "server/room/room.h"

enum {
    /* Time for a reload, and for the room's last ticks to become final and reach a checkpoint. */
    SLEEP_AFTER_MS = 2000,
};

/* An address that has rooms open. */
typedef struct Opener {
    char address[ADDRESS_SIZE];
    uint32_t rooms;
} Opener;

bool rooms_may_be_opened_by(const Session *session)
{
    const Hub *hub = session->hub;
    const Opener *opener = name_map_find(&hub->openers, session->address);
    return session->def.exempt || (opener ? opener->rooms : 0) < hub->def.limits.rooms_per_address;
}

static Opener *count_opener(Hub *hub, const char *address)
{
    Opener *opener = name_map_find(&hub->openers, address);
    if (opener == NULL) {
        opener = allocate(sizeof *opener);
        text_copy(opener->address, sizeof opener->address, address);
        name_map_add(&hub->openers, opener);
    }
    opener->rooms++;
    return opener;
}

void rooms_set_pace(Hub *hub)
{
    SendPolicy policy = overload_policy(&hub->overload);
    broadcaster_set_pace(hub->broadcaster,
                         (BroadcastPace){hub->tick, hub->tick_ms, hub->next_ms,
                                         policy.spectator_stretch, policy.player_stride});
}

bool rooms_wake(HubRoom *room, double now_ms)
{
    Hub *hub = room->hub;
    if (!list_is_empty(&room->awake))
        return false;
    if (list_is_empty(&hub->awake)) {
        hub->overload = (Overload){0};
        hub->budget = (Budget){.opened_ms = now_ms};
        hub_charge(hub, WORK_OTHER, 0);
        hub->working = false;
        hub->read_ms = hub->updated_ms = hub->tick_ms = now_ms;
        hub->next_ms = now_ms + TICK_MS;
        rooms_set_pace(hub);
    }
    list_append(&hub->awake, &room->awake);
    return true;
}

HubRoom *rooms_prepare(Hub *hub, const char *name)
{
    HubRoom *room = allocate(sizeof *room);
    room->hub = hub;
    text_copy(room->name, sizeof room->name, name);
    return room;
}

void rooms_add(HubRoom *room, const Session *opener, double now_ms)
{
    Hub *hub = room->hub;
    room->audience = audience_create(hub->broadcaster);
    room->phase = hub->rooms_opened++;
    room->opened_tick = hub->tick;
    room->kept_until_ms = -INFINITY;
    text_copy(room->opened_by, sizeof room->opened_by, opener != NULL ? opener->address : "");
    if (opener != NULL && !opener->def.exempt)
        room->opener = count_opener(hub, opener->address);
    list_init(&room->members);
    list_init(&room->awake);
    list_init(&room->node);
    list_append(&hub->rooms, &room->node);
    name_map_add(&hub->rooms_by_name, room);
    rooms_wake(room, now_ms);
}

void rooms_start(HubRoom *room, Room *started)
{
    Hub *hub = room->hub;
    room->room = started;
    audience_follow(room->audience, started);
    hub->stats.rooms++;
    hub->lobby.fresh = false;
    EACH_OBSERVER (observer, hub, opened)
        room->attachments[observer - hub->observers] = observer->opened(observer->context, started);
}

static bool is_storing_a_result(const HubRoom *room)
{
    bool storing = false;
    EACH_OBSERVER (observer, room->hub, is_storing_a_result)
        storing |= observer->is_storing_a_result(observer->context, attachment_of(room, observer));
    return storing;
}

void rooms_tick(HubRoom *room, double now_ms)
{
    audience_count_votes(room->audience);
    room_step(room->room, audience_spectators(room->audience), now_ms);
    Publication tick = audience_publish(room->audience);
    EACH_OBSERVER (observer, room->hub, ticked)
        observer->ticked(observer->context, attachment_of(room, observer), room->room, tick.records,
                         tick.roster_changed);
    room_finish_ended_games(room->room);
    audience_send_notices(room->audience, is_storing_a_result(room));
    EACH_OBSERVER (observer, room->hub, published)
        observer->published(observer->context, attachment_of(room, observer), room->room);
}

void rooms_free(HubRoom *room)
{
    Hub *hub = room->hub;
    if (room->opener != NULL && --room->opener->rooms == 0) {
        name_map_remove(&hub->openers, room->opener);
        free(room->opener);
    }
    if (room->room != NULL) {
        room_destroy(room->room);
        hub->stats.rooms--;
        hub->lobby.fresh = false;
    }
    name_map_remove(&hub->rooms_by_name, room);
    list_remove(&room->node);
    list_remove(&room->awake);
    audience_destroy(room->audience);
    free(room);
}

void rooms_close(HubRoom *room, bool ended, double now_ms)
{
    if (room->room == NULL) {
        room->hub->router.mirror_closing(room->mirror, now_ms);
    } else {
        EACH_OBSERVER (observer, room->hub, closed)
            observer->closed(observer->context, attachment_of(room, observer), room->room, ended);
    }
    rooms_free(room);
}

void rooms_close_failed(HubRoom *room, double now_ms)
{
    const char *code = "game_failed";
    const char *sentence = N_("This game has stopped because of an error in its rules.");
    LIST_EACH (node, &room->members) {
        Session *session = LIST_ITEM(node, Session, member);
        viewer_send_error(session->viewer, code, sentence);
        session_close(session, CLOSE_KICKED, "the game has failed", now_ms);
    }
    /* Only the mirrors are left to hear this, for their spectators. */
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "type", "error");
    cJSON_AddStringToObject(json, "code", code);
    cJSON_AddStringToObject(json, "message", sentence);
    char *error = json_print(json);
    audience_announce(room->audience, bytes_of_string(error));
    free(error);
    rooms_close(room, true, now_ms);
}

void rooms_review(HubRoom *room, double now_ms)
{
    if (room == NULL || room->hub->stopped)
        return;
    bool was_empty = room->empty;
    room->empty = list_is_empty(&room->members) && room->holds == 0;
    if (!room->empty)
        return;
    if (!was_empty)
        room->empty_since_ms = now_ms;
    double until_ms =
        room->room != NULL
            ? fmax(room->kept_until_ms, room_kept_until_ms(room->room, room->empty_since_ms))
            : now_ms;
    if (now_ms >= until_ms) {
        if (room->room != NULL)
            room_end(room->room, now_ms);
        rooms_close(room, true, now_ms);
    } else if (list_is_empty(&room->awake) || now_ms - room->empty_since_ms >= SLEEP_AFTER_MS) {
        list_remove(&room->awake);
        room->hub->expiry_ms = fmin(room->hub->expiry_ms, until_ms);
    }
}

void rooms_expire(Hub *hub, double now_ms)
{
    if (now_ms < hub->expiry_ms)
        return;
    hub->expiry_ms = INFINITY;
    LIST_EACH (node, &hub->rooms) {
        HubRoom *room = LIST_ITEM(node, HubRoom, node);
        if (list_is_empty(&room->awake))
            rooms_review(room, now_ms);
    }
}
