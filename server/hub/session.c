#include "server/hub/session.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>

#include "common/text.h"
#include "server/base/allocate.h"
#include "server/hub/hub_parts.h"
#include "server/hub/join.h"
#include "server/hub/lookup.h"
#include "server/hub/mirror.h"
#include "server/hub/replies.h"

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
    hub_wake(hub, now_ms);
    list_append(&hub->sessions, &session->node);
    hub->stats.sessions++;
    return session;
}

Session *hub_open_proxy(Hub *hub, const SessionDef *def, const Transport *transport, double now_ms)
{
    Session *session = hub_open(hub, def, now_ms);
    session->transport = transport;
    session->proxy = true;
    return session;
}

bool session_has_seat(const Session *session)
{
    return session->seat != NO_SEAT;
}

static void drop_out(Hub *hub, Session *session, double now_ms)
{
    lookup_abandon(session);
    mirror_close_tunnel(hub, session);
    if (session->seat != NO_SEAT)
        game_keep_seat(session->room->game, session->seat, now_ms + hub->def.limits.seat_grace_ms);
    room_dismiss(hub, session, now_ms);
}

void session_close(Hub *hub, Session *session, CloseCode code, const char *reason, double now_ms)
{
    if (session->closed)
        return;
    session->closed = true;
    drop_out(hub, session, now_ms);
    session->transport->close(session->link, code, reason);
}

void session_free(Session *session)
{
    lookup_abandon(session);
    list_remove(&session->node);
    free(session);
}

void hub_closed(Hub *hub, Session *session, double now_ms)
{
    Room *room = session->room;
    drop_out(hub, session, now_ms);
    session_free(session);
    hub->stats.sessions--;
    room_close_if_deserted(hub, room);
}

static void take_input(Hub *hub, Session *session, InputMessage message, double now_ms)
{
    if (session->seat == NO_SEAT) {
        reply_error(hub, session, REFUSAL_BAD_MESSAGE, "not_a_player",
                    "Only a player can send input: join as one first.");
        return;
    }
    Game *game = session->room->game;
    if (message.tick > game->tick + hub->def.limits.input_lead_ticks) {
        char reason[96];
        snprintf(reason, sizeof reason, "\"tick\" may be at most %u ahead of the room's",
                 hub->def.limits.input_lead_ticks);
        reply_error(hub, session, REFUSAL_INPUT_LEAD, "bad_message", reason);
        return;
    }
    hub->stats.inputs++;
    if (message.tick != 0) {
        double early = (double)message.tick - room_clock(hub, session->room, now_ms);
        if (session->tightest_tick == 0 || early < session->tightest_early) {
            session->tightest_tick = message.tick;
            session->tightest_early = early;
        }
        hub->stats.late_inputs += message.tick <= game->tick;
    }
    inputs_add(&game->inputs[session->seat], message, game->tick + 1);
}

void session_handle(Hub *hub, Session *session, Bytes bytes, bool is_text, double now_ms)
{
    if (session->closed || lookup_hold(hub, session, bytes, is_text))
        return;
    ClientMessage message;
    const char *fault = client_message_read(bytes, is_text, &message);
    if (fault != NULL) {
        reply_error(hub, session, REFUSAL_BAD_MESSAGE, "bad_message", fault);
        return;
    }
    if (message.type == MESSAGE_JOIN && lookup_begin(hub, session, bytes))
        return;
    if (mirror_forward(hub, session, &message, bytes, is_text))
        return;

    switch (message.type) {
    case MESSAGE_JOIN: join_room(hub, session, &message.join, now_ms); break;
    case MESSAGE_INPUT: take_input(hub, session, message.input, now_ms); break;
    case MESSAGE_LEAVE: join_undo(hub, session, now_ms); break;
    case MESSAGE_PING: reply_pong(hub, session, message.ping_id, now_ms); break;
    }
}

/* A proxy's messages were counted by the process that its client talks to. */
static bool may_send(const Limits *limits, Session *session, double now_ms)
{
    double earned = (now_ms - session->allowance_ms) * limits->message_rate / 1000;
    session->allowance = fmin(session->allowance + earned, limits->message_burst) - 1;
    session->allowance_ms = now_ms;
    return session->allowance >= 0 || session->proxy;
}

void hub_receive(Hub *hub, Session *session, Bytes message, bool is_text, double now_ms)
{
    Room *room = session->room;
    hub_heard(session, now_ms);
    if (hub->stopped) {
        session_close(hub, session, CLOSE_GOING_AWAY, "the server is stopping", now_ms);
    } else if (may_send(&hub->def.limits, session, now_ms)) {
        session_handle(hub, session, message, is_text, now_ms);
    } else if (!session->closed) {
        reply_error(hub, session, REFUSAL_MESSAGE_RATE, "rate_limited",
                    "Too many messages. Send an input only when it changes.");
        session_close(hub, session, CLOSE_POLICY, "too many messages", now_ms);
    }
    room_close_if_deserted(hub, room);
}

void hub_heard(Session *session, double now_ms)
{
    session->heard_ms = now_ms;
    session->pinged = false;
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
