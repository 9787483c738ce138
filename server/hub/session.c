#include "server/hub/session.h"

#include <math.h>

#include "common/text.h"
#include "server/base/allocate.h"
#include "server/hub/lookup.h"
#include "server/hub/room.h"

Session *session_open(Hub *hub, const SessionDef *def, double now_ms)
{
    Session *session = allocate(sizeof *session);
    *session = (Session){.transport = &hub->def.transport,
                         .link = def->link,
                         .binary = def->binary,
                         .exempt = def->exempt || def->address == NULL,
                         .seat = NO_SEAT,
                         .heard_ms = now_ms,
                         .unjoined_ms = now_ms,
                         .allowance = hub->def.limits.message_burst,
                         .allowance_ms = now_ms};
    text_copy(session->room_name, sizeof session->room_name, def->room);
    text_copy(session->address, sizeof session->address, def->address ? def->address : "");
    list_init(&session->turn);
    list_init(&session->member);
    list_init(&session->tunneller);
    list_init(&session->waiter);
    list_init(&session->node);
    list_append(&hub->sessions, &session->node);
    hub->stats.sessions++;
    return session;
}

void session_close_tunnel(Hub *hub, Session *session)
{
    if (session->tunnel == NULL)
        return;
    hub->directory.close_tunnel(session->tunnel);
    session->tunnel = NULL;
    list_remove(&session->tunneller);
}

void session_drop_out(Hub *hub, Session *session, double now_ms)
{
    lookup_abandon(session);
    session_close_tunnel(hub, session);
    if (session->room != NULL && session->room->kind != NULL)
        session->room->kind->part(hub, session, false, now_ms);
    room_dismiss(hub, session, now_ms);
}

void session_close(Hub *hub, Session *session, CloseCode code, const char *reason, double now_ms)
{
    if (session->closed)
        return;
    session->closed = true;
    session_drop_out(hub, session, now_ms);
    session->transport->close(session->link, code, reason);
}

void session_free(Session *session)
{
    lookup_abandon(session);
    list_remove(&session->node);
    free(session);
}

static bool expel(Hub *hub, Session *session, Refusal reason, double now_ms)
{
    hub_note_refusal(hub, reason, session);
    if (reason == REFUSAL_JOIN_TIMEOUT)
        session_close(hub, session, CLOSE_POLICY, "no join in time", now_ms);
    else
        session_close(hub, session, CLOSE_ABNORMAL, "no sign of life", now_ms);
    return true;
}

/* Time for which the process was frozen is held against no client. */
static double time_since(const Hub *hub, double then_ms, double now_ms)
{
    return now_ms - fmax(then_ms, hub->awake_ms);
}

bool session_watch(Hub *hub, Session *session, double now_ms)
{
    const Limits *limits = &hub->def.limits;
    if (session->closed)
        return false;
    if (session->role == ROLE_NONE &&
        time_since(hub, session->unjoined_ms, now_ms) >= limits->join_timeout_ms)
        return expel(hub, session, REFUSAL_JOIN_TIMEOUT, now_ms);
    if (session->stalled &&
        time_since(hub, session->stalled_ms, now_ms) >= limits->silence_timeout_ms)
        return expel(hub, session, REFUSAL_STALLED_READER, now_ms);

    double quiet_ms = time_since(hub, session->heard_ms, now_ms);
    if (quiet_ms >= limits->silence_timeout_ms && session->pinged)
        return expel(hub, session, REFUSAL_SILENCE, now_ms);
    if (quiet_ms < limits->silence_timeout_ms / 3 || session->pinged)
        return false;
    session->pinged = true;
    session->transport->ping(session->link);
    return true;
}
