#include "server/hub/session.h"

#include <math.h>

#include "server/audience/welcome.h"
#include "server/base/allocate.h"
#include "server/hub/state.h"
#include "server/room/joining.h"

static const Transport *transport_of(const Session *session)
{
    const Transport *proxy = session->def.proxy_transport;
    return proxy != NULL ? proxy : &session->hub->def.transport;
}

Session *session_open(Hub *hub, const SessionDef *def, double now_ms)
{
    Session *session = allocate(sizeof *session);
    *session = (Session){.hub = hub,
                         .def = *def,
                         .heard_ms = now_ms,
                         .unjoined_ms = now_ms,
                         .allowance = hub->def.limits.message_burst,
                         .allowance_ms = now_ms};
    text_copy(session->room_name, sizeof session->room_name, def->room);
    text_copy(session->address, sizeof session->address, def->address ? def->address : "");
    session->def.room = session->room_name;
    session->def.address = session->address;
    session->def.exempt |= def->address == NULL;
    session->viewer = viewer_create(
        &(ViewerDef){transport_of(session), def->link, def->binary, def->proxy_transport != NULL});
    list_init(&session->member);
    list_init(&session->node);
    list_append(&hub->sessions, &session->node);
    hub->stats.sessions++;
    return session;
}

void session_free(Session *session)
{
    session->hub->stats.sessions--;
    list_remove(&session->node);
    viewer_destroy(session->viewer);
    free(session);
}

SessionDef session_def(const Session *session)
{
    return session->def;
}

void **session_route(Session *session)
{
    return &session->route;
}

Viewer *session_viewer(const Session *session)
{
    return session->viewer;
}

bool session_needs_its_owner(const Session *session)
{
    bool is_guessing = session->room == NULL && session->wrong_passwords > 0;
    return session_placement(session).guest != 0 || session_hosts(session) || is_guessing ||
           viewer_awaits_welcome(session->viewer);
}

void session_refuse(Session *session, Refusal reason, const char *code, const char *sentence)
{
    hub_note_refusal(session->hub, reason, session);
    viewer_send_error(session->viewer, code, sentence);
}

void session_enter(Session *session)
{
    HubRoom *room = session->room = hub_room_named(session->hub, session->room_name);
    session->def.inside = true;
    session->hub->lobby.fresh = false;
    room->kept_until_ms = -INFINITY;
    room->empty = false;
    list_append(&room->members, &session->member);
}

void session_dismiss(Session *session, double now_ms)
{
    if (session->room == NULL)
        return;
    viewer_dismiss(session->viewer);
    list_remove(&session->member);
    session->room = NULL;
    session->def.inside = false;
    session->unjoined_ms = now_ms;
    session->hub->lobby.fresh = false;
}

void session_drop_out(Session *session, double now_ms)
{
    Hub *hub = session->hub;
    HubRoom *room = session->room;
    if (session->route != NULL)
        hub->router.dropped(session, now_ms);
    if (room != NULL && room->room != NULL) {
        uint32_t guest = session_placement(session).guest;
        /* It may be a projector that is being reloaded. */
        if (guest == 0 && session->attended)
            room->kept_until_ms = now_ms + hub->def.limits.seat_grace_ms;
        room_drop(room->room, guest, now_ms);
    }
    session_dismiss(session, now_ms);
}

void session_close(Session *session, CloseCode code, const char *reason, double now_ms)
{
    if (session->closed)
        return;
    session->closed = true;
    session_drop_out(session, now_ms);
    transport_of(session)->close(session->def.link, code, reason);
}

const char *close_code_reason(CloseCode code)
{
    switch (code) {
    case CLOSE_REPLACED: return "the seat was taken back on another connection";
    case CLOSE_KICKED: return "kicked";
    case CLOSE_POLICY: return "too many wrong passwords";
    default: return "the room has moved";
    }
}

static bool expel(Session *session, Refusal reason, double now_ms)
{
    hub_note_refusal(session->hub, reason, session);
    if (reason == REFUSAL_JOIN_TIMEOUT)
        session_close(session, CLOSE_POLICY, "no join in time", now_ms);
    else
        session_close(session, CLOSE_ABNORMAL, "no sign of life", now_ms);
    return true;
}

/* Time for which the process was frozen is held against no client. */
static double time_since(const Hub *hub, double then_ms, double now_ms)
{
    return now_ms - fmax(then_ms, hub->awake_ms);
}

bool session_watch(Session *session, double now_ms)
{
    const Hub *hub = session->hub;
    const Limits *limits = &hub->def.limits;
    if (session->closed)
        return false;
    if (session->room == NULL &&
        time_since(hub, session->unjoined_ms, now_ms) >= limits->join_timeout_ms)
        return expel(session, REFUSAL_JOIN_TIMEOUT, now_ms);
    if (time_since(hub, viewer_stalled_since_ms(session->viewer), now_ms) >=
        limits->silence_timeout_ms)
        return expel(session, REFUSAL_STALLED_READER, now_ms);

    double quiet_ms = time_since(hub, session->heard_ms, now_ms);
    if (quiet_ms >= limits->silence_timeout_ms && session->pinged)
        return expel(session, REFUSAL_SILENCE, now_ms);
    if (quiet_ms < limits->silence_timeout_ms / 3 || session->pinged)
        return false;
    session->pinged = true;
    transport_of(session)->ping(session->def.link);
    return true;
}
