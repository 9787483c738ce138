#include "server/hub/dispatch.h"

#include <math.h>
#include <stdio.h>

#include "common/sentence.h"
#include "proto/json/input_json.h"
#include "server/audience/audience.h"
#include "server/audience/broadcast.h"
#include "server/audience/pongs.h"
#include "server/base/trap.h"
#include "server/hub/events.h"
#include "server/hub/join.h"
#include "server/hub/moderation.h"
#include "server/hub/rooms.h"
#include "server/hub/session.h"
#include "server/room/room.h"

static void take_input(Session *session, Placement place, InputMessage message, double now_ms)
{
    Hub *hub = session->hub;
    Room *room = session->room->room;
    if (message.tick > room_tick(room) + hub->def.limits.input_lead_ticks) {
        char reason[96];
        snprintf(reason, sizeof reason, "\"tick\" may be at most %u ahead of the room's",
                 hub->def.limits.input_lead_ticks);
        session_refuse(session, REFUSAL_INPUT_LEAD, "bad_message", reason);
        return;
    }
    hub->stats.inputs++;
    hub->stats.late_inputs += message.tick != 0 && message.tick <= room_tick(room);
    session->room->idle = false;
    pongs_note_input(session->viewer, message.tick, now_ms);
    /* Rewinding is shed as soon as the players' messages are. */
    bool may_rewind = overload_policy(&hub->overload).player_stride == 1;
    hub->stats.forgiven_inputs +=
        table_take_input(room_table(room, place.table), place.seat, message, may_rewind);
}

/* A guest's or a host's input may still be under way when their seat goes, and is no error. */
static bool check_seat(Session *session, Placement place)
{
    if (place.seat == NO_SEAT && place.guest == 0 && !session_hosts(session))
        session_refuse(session, REFUSAL_BAD_MESSAGE, "not_a_player",
                       N_("Only a player can send input: join as one first."));
    return place.seat != NO_SEAT;
}

static void check_input(Session *session, ClientMessage *message, double now_ms)
{
    Placement place = session_placement(session);
    if (!check_seat(session, place))
        return;
    const World *world = room_world(session->room->room);
    const char *fault = message->json != NULL
                            ? input_json_read_buttons(message->json, world, &message->input.input)
                            : NULL;
    if (fault != NULL)
        session_refuse(session, REFUSAL_BAD_MESSAGE, "bad_message", fault);
    else
        take_input(session, place, message->input, now_ms);
}

static void answer_ping(Session *session, PingMessage ping, double now_ms)
{
    /* An idle room may tick too rarely to carry the pong in time. */
    ping.may_ride &= session->room != NULL && !session->room->idle;
    pongs_answer(session->viewer, ping, now_ms);
}

static void take_batch(Session *session, const InputBatch *batch, double now_ms)
{
    Placement place = session_placement(session);
    if (batch->count > 0 && check_seat(session, place)) {
        for (uint32_t i = 0; i < batch->count; i++)
            take_input(session, place, batch->inputs[i], now_ms);
    }
    if (batch->has_ping)
        answer_ping(session, (PingMessage){batch->ping_id, .may_ride = true}, now_ms);
}

static void obey(Session *session, const cJSON *message, double now_ms)
{
    HubRoom *room = session->room;
    if (!session_hosts(session)) {
        session_refuse(session, REFUSAL_BAD_MESSAGE, "not_host",
                       N_("Only a party's host can give commands."));
        return;
    }
    if (!moderation_allows_command(session, message))
        return;
    audience_count_votes(room->audience);
    Denial denial = room_command(room->room, message, now_ms);
    if (denial.code != NULL) {
        session_refuse(session, REFUSAL_BAD_MESSAGE, denial.code, denial.sentence);
        return;
    }
    audience_count_votes(room->audience);
    EACH_OBSERVER (observer, session->hub, commanded)
        observer->commanded(observer->context, room->room, message, session->address);
    events_follow_command(room);
}

static void choose_team(Session *session, uint32_t team, double now_ms)
{
    uint32_t guest = session_placement(session).guest;
    Denial denial = guest != 0 ? room_choose_team(session->room->room, guest, team, now_ms)
                               : deny("bad_command", N_("Only a player can choose a team."));
    if (denial.code != NULL)
        session_refuse(session, REFUSAL_BAD_MESSAGE, denial.code, denial.sentence);
}

static void act_on(Session *session, ClientMessage *message, double now_ms)
{
    HubRoom *room = session->room;
    switch (message->type) {
    case MESSAGE_JOIN: join_room(session, &message->join, now_ms); break;
    case MESSAGE_INPUT: check_input(session, message, now_ms); break;
    case MESSAGE_LEAVE: leave_room(session, now_ms); break;
    case MESSAGE_COMMAND: obey(session, message->json, now_ms); break;
    case MESSAGE_CHEER: viewer_cheer(session->viewer, message->cheer, now_ms); break;
    case MESSAGE_VOTE: viewer_vote(session->viewer, message->round); break;
    case MESSAGE_PING: answer_ping(session, message->ping, now_ms); break;
    case MESSAGE_BATCH: take_batch(session, &message->batch, now_ms); break;
    case MESSAGE_TEAM: choose_team(session, message->team, now_ms); break;
    case MESSAGE_AGAIN:
    case MESSAGE_READY:
        if (session_placement(session).guest != 0)
            room_player_ready(room->room, session_placement(session).guest, message, now_ms);
    }
}

/* The process that a client talks to sends it its snapshots, so it notes the pace that the client
 * wants even if the message then goes through a tunnel. */
static void read_binary(Session *session, Bytes bytes, ClientMessage *message)
{
    bool is_batch = input_is_batch(bytes);
    message->type = is_batch ? MESSAGE_BATCH : MESSAGE_INPUT;
    message->fault = is_batch ? input_batch_read(bytes, &message->batch)
                              : input_message_read(bytes, &message->input);
    if (message->fault == NULL)
        broadcast_set_batch(session->viewer, is_batch ? message->batch.snapshot_ticks : 1);
}

void dispatch_message(Session *session, Bytes bytes, bool is_text, double now_ms)
{
    if (session->closed)
        return;
    const char *blamed = trap_blame(session->room_name);
    ClientMessage message = {.type = MESSAGE_INPUT};
    if (is_text)
        client_message_read(bytes, &message);
    else
        read_binary(session, bytes, &message);

    const Router *router = &session->hub->router;
    bool is_join = message.type == MESSAGE_JOIN && message.fault == NULL;
    bool admitted = !is_join || moderation_admits(session, &message.join, now_ms);
    if (admitted && (router->diverts == NULL || !router->diverts(router->context, session, &message,
                                                                 bytes, is_text, now_ms))) {
        if (message.fault != NULL)
            session_refuse(session, REFUSAL_BAD_MESSAGE, "bad_message", message.fault);
        else
            act_on(session, &message, now_ms);
    }
    client_message_free(&message);
    trap_blame(blamed);
}

/* A proxy's messages were counted by the process that its client talks to. */
static bool may_send(const Limits *limits, Session *session, double now_ms)
{
    double earned = (now_ms - session->allowance_ms) * limits->message_rate / 1000;
    session->allowance = fmin(session->allowance + earned, limits->message_burst) - 1;
    session->allowance_ms = now_ms;
    return session->allowance >= 0 || session->def.proxy_transport != NULL;
}

void dispatch_receive(Session *session, Bytes message, bool is_text, double now_ms)
{
    HubRoom *room = session->room;
    if (session->hub->stopped) {
        session_close(session, CLOSE_GOING_AWAY, "the server is stopping", now_ms);
    } else if (may_send(&session->hub->def.limits, session, now_ms)) {
        dispatch_message(session, message, is_text, now_ms);
    } else if (!session->closed) {
        session_refuse(session, REFUSAL_MESSAGE_RATE, "rate_limited",
                       N_("Too many messages. Send an input only when it changes."));
        session_close(session, CLOSE_POLICY, "too many messages", now_ms);
    }
    if (session->room == NULL)
        rooms_review(room, now_ms);
}
