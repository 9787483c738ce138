#include "server/hub/hub.h"

#include <ctype.h>
#include <math.h>

#include "server/base/allocate.h"
#include "server/hub/admission.h"
#include "server/hub/broadcast.h"
#include "server/hub/dispatch.h"
#include "server/hub/lobby.h"
#include "server/hub/lookup.h"
#include "server/hub/password_guard.h"
#include "server/hub/room.h"
#include "server/hub/session.h"
#include "server/hub/warming.h"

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
    if (def->build == NULL)
        hub->def.build = "";
    hub->awake_ms = -INFINITY;
    hub->password_guard = password_guard_create();
    list_init(&hub->rooms);
    list_init(&hub->sessions);
    list_init(&hub->contents);
    list_init(&hub->ready);
    for (size_t i = 0; i < WHEEL_TICKS; i++)
        list_init(&hub->wheel[i]);
    return hub;
}

void hub_destroy(Hub *hub)
{
    LIST_EACH (node, &hub->rooms)
        room_free(hub, LIST_ITEM(node, Room, node));
    LIST_EACH (node, &hub->sessions)
        session_free(LIST_ITEM(node, Session, node));
    lookup_forget_all(hub);
    lobby_destroy(&hub->lobby);
    password_guard_destroy(hub->password_guard);
    free(hub);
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
    if (hub_deadline(hub) == INFINITY) {
        hub->read_ms = now_ms;
        hub->next_ms = now_ms + WATCH_TICKS * TICK_MS;
    }
    return session_open(hub, def, now_ms);
}

void hub_receive(Hub *hub, Session *session, Bytes message, bool is_text, double now_ms)
{
    hub_heard(session, now_ms);
    dispatch_receive(hub, session, message, is_text, now_ms);
}

void hub_heard(Session *session, double now_ms)
{
    session->heard_ms = now_ms;
    session->pinged = false;
}

void hub_closed(Hub *hub, Session *session, double now_ms)
{
    Room *room = session->room;
    session_drop_out(hub, session, now_ms);
    session_free(session);
    hub->stats.sessions--;
    room_close_if_deserted(hub, room);
}

double hub_deadline(const Hub *hub)
{
    bool empty = list_is_empty(&hub->rooms) && list_is_empty(&hub->sessions);
    return hub->stopped || empty ? INFINITY : hub->next_ms;
}

static void watch_sessions(Hub *hub, uint64_t count, uint64_t max_actions, double now_ms)
{
    for (uint64_t actions = 0; count > 0 && actions < max_actions; count--) {
        ListNode *node = hub->sessions.next;
        list_append(&hub->sessions, node);
        actions += session_watch(hub, LIST_ITEM(node, Session, node), now_ms);
    }
}

static void step_rooms(Hub *hub, bool idle, uint32_t stride, double now_ms)
{
    LIST_EACH (node, &hub->rooms) {
        Room *room = LIST_ITEM(node, Room, node);
        if (room->game == NULL || room->idle != idle || (hub->tick + room->phase) % stride != 0)
            continue;
        warm_next_step(hub, room);
        room_tick(hub, room, now_ms);
    }
    hub_charge(hub, idle ? WORK_IDLE_GAMES : WORK_GAMES, stride);
}

static void tick(Hub *hub, double now_ms)
{
    if (hub->working)
        overload_note_tick(&hub->overload, 1);
    hub->working = true;
    hub->tick++;
    hub->stats.ticks++;
    hub->stats.late_ticks += now_ms - hub->next_ms > TICK_MS / 2;
    hub->tick_ms = hub->next_ms;
    hub->next_ms += TICK_MS;
    hub->lobby.fresh = false;

    hub_charge(hub, WORK_OTHER, 1);
    if (hub->tick % OVERLOAD_WINDOW_TICKS == 0)
        admission_review(hub, now_ms);
    SendPolicy policy = overload_policy(&hub->overload);

    /* All the steps, and then all the sends, so that neither pushes the other out of the cache. */
    step_rooms(hub, false, 1, now_ms);
    step_rooms(hub, true, policy.idle_stride, now_ms);
    LIST_EACH (node, &hub->rooms) {
        Room *room = LIST_ITEM(node, Room, node);
        warm_next_sends(hub, room);
        if (room->game != NULL)
            broadcast_to_players(hub, room, now_ms);
        room_close_if_deserted(hub, room);
    }
    hub_charge(hub, WORK_PLAYERS, policy.player_stride);
    broadcast_turn_wheel(hub);
}

bool hub_catch_up(Hub *hub, double now_ms)
{
    if (now_ms < hub_deadline(hub) || list_is_empty(&hub->rooms))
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
    return broadcast_to_spectators(hub, now_ms);
}

void hub_stop(Hub *hub, CloseCode code)
{
    hub->stopped = true;
    LIST_EACH (node, &hub->sessions) {
        session_close(hub, LIST_ITEM(node, Session, node), code, "the server is stopping",
                      hub->updated_ms);
    }
}

HubStats hub_stats(const Hub *hub)
{
    HubStats stats = hub->stats;
    LIST_EACH (node, &hub->rooms)
        stats.bots += LIST_ITEM(node, Room, node)->heads.bots;
    SendPolicy policy = overload_policy(&hub->overload);
    stats.spectator_stretch = policy.spectator_stretch;
    stats.player_stride = policy.player_stride;
    stats.idle_stride = policy.idle_stride;
    stats.refusing = policy.refusing ||
                     (!list_is_empty(&hub->rooms) && !budget_affords(&hub->budget, NEWCOMER_ROOM));
    return stats;
}

Bytes hub_lobby_json(Hub *hub, LobbyQuery query)
{
    return lobby_json(hub, query);
}
