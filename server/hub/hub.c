#include "server/hub/hub.h"

#include <ctype.h>
#include <math.h>

#include "common/worlds.h"
#include "server/audience/broadcast.h"
#include "server/base/allocate.h"
#include "server/base/trap.h"
#include "server/hub/admission.h"
#include "server/hub/dispatch.h"
#include "server/hub/events.h"
#include "server/hub/lobby.h"
#include "server/hub/prefetch.h"
#include "server/hub/rooms.h"
#include "server/hub/session.h"
#include "server/room/room.h"
#include "server/table/guard.h"

enum {
    /* Every session is looked at once in so many ticks. */
    WATCH_TICKS = 15,
    /* A crowd that came together falls silent together, and each ping or close is a send. */
    MAX_WATCH_ACTIONS = 128,
    /* Further behind than this, the process was frozen, and the lost ticks are not made up. */
    MAX_CATCH_UP_TICKS = 30,
};

Hub *hub_create(const HubDef *def)
{
    Hub *hub = allocate(sizeof *hub);
    hub->def = *def;
    hub->environment = (RoomEnvironment){.worlds = def->worlds != NULL ? def->worlds : WORLDS,
                                         .limits = def->limits,
                                         .volatile_storage = def->volatile_storage,
                                         .listener = HUB_ROOM_LISTENER,
                                         .guard = guard_create(),
                                         .context = def->context,
                                         .random = def->random,
                                         .find_content = def->find_content};
    hub->broadcaster = broadcaster_create(def->build != NULL ? def->build : "");
    hub->password_guard = password_guard_create();
    hub->awake_ms = -INFINITY;
    hub->expiry_ms = INFINITY;
    list_init(&hub->environment.contents);
    list_init(&hub->rooms);
    list_init(&hub->awake);
    list_init(&hub->sessions);
    return hub;
}

void hub_destroy(Hub *hub)
{
    LIST_EACH (node, &hub->rooms)
        rooms_free(LIST_ITEM(node, HubRoom, node));
    LIST_EACH (node, &hub->sessions)
        session_free(LIST_ITEM(node, Session, node));
    lobby_destroy(&hub->lobby);
    password_guard_destroy(hub->password_guard);
    guard_destroy(hub->environment.guard);
    free(hub->broadcaster);
    free(hub);
}

static bool has_nothing_to_watch(const Hub *hub)
{
    return list_is_empty(&hub->awake) && list_is_empty(&hub->sessions);
}

bool room_name_read(const char *text, char name[ROOM_NAME_SIZE])
{
    size_t length = 0;
    for (; text[length] != '\0'; length++) {
        char letter = (char)tolower((unsigned char)text[length]);
        bool allowed =
            (letter >= 'a' && letter <= 'z') || (letter >= '0' && letter <= '9') || letter == '-';
        if (!allowed || length + 1 == ROOM_NAME_SIZE)
            return false;
        name[length] = letter;
    }
    name[length] = '\0';
    return length > 0;
}

Session *hub_open(Hub *hub, const SessionDef *def, double now_ms)
{
    if (has_nothing_to_watch(hub)) {
        hub->read_ms = hub->updated_ms = now_ms;
        hub->next_ms = now_ms + WATCH_TICKS * TICK_MS;
    }
    return session_open(hub, def, now_ms);
}

void hub_receive(Hub *hub, Session *session, Bytes message, bool is_text, double now_ms)
{
    (void)hub;
    hub_heard(session, now_ms);
    dispatch_receive(session, message, is_text, now_ms);
}

void hub_heard(Session *session, double now_ms)
{
    session->heard_ms = now_ms;
    session->pinged = false;
}

void hub_closed(Hub *hub, Session *session, double now_ms)
{
    (void)hub;
    HubRoom *room = session->room;
    session_drop_out(session, now_ms);
    session_free(session);
    rooms_review(room, now_ms);
}

double hub_deadline(const Hub *hub)
{
    if (hub->stopped)
        return INFINITY;
    if (!list_is_empty(&hub->awake))
        return hub->next_ms;
    return fmin(has_nothing_to_watch(hub) ? INFINITY : hub->next_ms, hub->expiry_ms);
}

static void watch_sessions(Hub *hub, uint64_t count, uint64_t max_actions, double now_ms)
{
    for (uint64_t actions = 0; count > 0 && actions < max_actions; count--) {
        ListNode *node = hub->sessions.next;
        list_append(&hub->sessions, node);
        actions += session_watch(LIST_ITEM(node, Session, node), now_ms);
    }
}

static void step_rooms(Hub *hub, bool idle, uint32_t stride, double now_ms)
{
    LIST_EACH (node, &hub->awake) {
        HubRoom *room = LIST_ITEM(node, HubRoom, awake);
        if (room->room == NULL || room->idle != idle || (hub->tick + room->phase) % stride != 0)
            continue;
        if (!guard_holds_back(hub->environment.guard, room_world(room->room))) {
            prefetch_next_steps(room);
            trap_blame(room->name);
            rooms_tick(room, now_ms);
        }
        room->failed = room_has_failed(room->room);
    }
    trap_blame(NULL);
    hub_charge(hub, idle ? WORK_IDLE_GAMES : WORK_GAMES, stride);
}

static void tick(Hub *hub, double now_ms)
{
    if (hub->working)
        overload_note_tick(&hub->overload, 1);
    hub->working = true;
    hub->tick++;
    guard_tick(hub->environment.guard);
    hub->stats.ticks++;
    hub->stats.late_ticks += now_ms - hub->next_ms > TICK_MS / 2;
    hub->tick_ms = hub->next_ms;
    hub->next_ms += TICK_MS;
    hub->lobby.fresh = false;

    hub_charge(hub, WORK_OTHER, 1);
    if (hub->tick % OVERLOAD_WINDOW_TICKS == 0)
        admission_review(hub, now_ms);
    SendPolicy policy = overload_policy(&hub->overload);
    rooms_set_pace(hub);

    /* All the steps, and then all the sends, so that neither pushes the other out of the cache. */
    step_rooms(hub, false, 1, now_ms);
    step_rooms(hub, true, policy.idle_stride, now_ms);
    LIST_EACH (node, &hub->awake) {
        HubRoom *room = LIST_ITEM(node, HubRoom, awake);
        prefetch_next_sends(room);
        if (room->failed) {
            rooms_close_failed(room, now_ms);
            continue;
        }
        trap_blame(room->name);
        if (room->room != NULL)
            broadcast_to_players(room->audience, now_ms);
        trap_blame(NULL);
        rooms_review(room, now_ms);
    }
    hub_charge(hub, WORK_PLAYERS, policy.player_stride);
    broadcast_turn_wheel(hub->broadcaster);
}

bool hub_catch_up(Hub *hub, double now_ms)
{
    if (now_ms < hub_deadline(hub) || list_is_empty(&hub->awake))
        return false;
    if (now_ms - hub->next_ms > MAX_CATCH_UP_TICKS * TICK_MS)
        hub->next_ms = now_ms;
    hub->updated_ms = now_ms;
    tick(hub, now_ms);
    return true;
}

bool hub_update(Hub *hub, double now_ms)
{
    if (now_ms < hub_deadline(hub))
        return false;
    if (now_ms - hub->read_ms > MAX_CATCH_UP_TICKS * TICK_MS)
        hub->awake_ms = now_ms;
    hub->read_ms = hub->updated_ms = now_ms;
    rooms_expire(hub, now_ms);
    uint64_t sessions = hub->stats.sessions;
    if (hub_catch_up(hub, now_ms)) {
        watch_sessions(hub, (sessions + WATCH_TICKS - 1) / WATCH_TICKS, MAX_WATCH_ACTIONS, now_ms);
        return true;
    }
    hub->overload = (Overload){0};
    hub->budget = (Budget){0};
    hub->working = false;
    hub->next_ms = now_ms + WATCH_TICKS * TICK_MS;
    watch_sessions(hub, sessions, sessions, now_ms);
    return false;
}

bool hub_serve(Hub *hub, double now_ms)
{
    if (!broadcast_has_spectators_waiting(hub->broadcaster)) {
        if (hub->working)
            overload_note_tick(&hub->overload, (now_ms - hub->tick_ms) / TICK_MS);
        hub->working = false;
        return false;
    }
    if (broadcast_is_catching_up(hub->broadcaster, now_ms))
        return false;
    hub_charge(hub, WORK_OTHER, 1);
    broadcast_to_spectators(hub->broadcaster, now_ms);
    hub_charge(hub, WORK_SPECTATORS, overload_policy(&hub->overload).spectator_stretch);
    return true;
}

void hub_stop(Hub *hub, CloseCode code)
{
    hub->stopped = true;
    LIST_EACH (node, &hub->sessions) {
        session_close(LIST_ITEM(node, Session, node), code, "the server is stopping",
                      hub->updated_ms);
    }
}

HubStats hub_stats(const Hub *hub)
{
    HubStats stats = hub->stats;
    LIST_EACH (node, &hub->rooms) {
        const Room *room = LIST_ITEM(node, HubRoom, node)->room;
        stats.bots += room != NULL ? room_headcount(room).bots : 0;
    }
    BroadcastStats sent = broadcaster_stats(hub->broadcaster);
    stats.players = sent.players;
    stats.spectators = sent.spectators;
    stats.snapshot_messages = sent.snapshot_messages;
    stats.skipped_snapshots = sent.skipped_snapshots;
    SendPolicy policy = overload_policy(&hub->overload);
    stats.spectator_stretch = policy.spectator_stretch;
    stats.player_stride = policy.player_stride;
    stats.idle_stride = policy.idle_stride;
    stats.refusing = policy.refusing ||
                     (!list_is_empty(&hub->awake) && !budget_affords(&hub->budget, NEWCOMER_ROOM));
    return stats;
}

Guard *hub_guard(const Hub *hub)
{
    return hub->environment.guard;
}

Bytes hub_lobby_json(Hub *hub, LobbyQuery query)
{
    return lobby_json(hub, query);
}
