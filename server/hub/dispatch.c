#include "server/hub/dispatch.h"

#include <math.h>
#include <stdio.h>

#include "proto/json/input_json.h"
#include "server/hub/doorkeeping.h"
#include "server/hub/hosting.h"
#include "server/hub/join.h"
#include "server/hub/mirror.h"
#include "server/hub/open/course.h"
#include "server/hub/pongs.h"
#include "server/hub/replies.h"
#include "server/hub/room.h"
#include "server/hub/session.h"

static void take_input(Hub *hub, Session *session, InputMessage message, double now_ms)
{
    Game *game = session->room->game;
    if (message.tick > game->tick + hub->def.limits.input_lead_ticks) {
        char reason[96];
        snprintf(reason, sizeof reason, "\"tick\" may be at most %u ahead of the room's",
                 hub->def.limits.input_lead_ticks);
        reply_error(hub, session, REFUSAL_INPUT_LEAD, "bad_message", reason);
        return;
    }
    hub->stats.inputs++;
    session->room->idle = false;
    if (message.tick != 0) {
        double early = (double)message.tick - room_clock(hub, session->room, now_ms);
        if (session->tightest_tick == 0 || early < session->tightest_early) {
            session->tightest_tick = message.tick;
            session->tightest_early = early;
        }
        hub->stats.late_inputs += message.tick <= game->tick;
    }
    /* Unless it acts at the tick that it names, its sender has predicted wrongly. */
    if (message.tick <= game->tick)
        news_owe(&session->room->feed.news, session->seat);
    /* Stepping again is the first work to go when the players' own messages have to wait. */
    bool at_ease = overload_policy(&hub->overload).player_stride == 1;
    hub->stats.forgiven_inputs += game_take_input(game, session->seat, message, at_ease);
}

static void check_input(Hub *hub, Session *session, ClientMessage *message, double now_ms)
{
    if (session->seat == NO_SEAT) {
        if (session->attendance == NULL && session->applicant == NULL)
            reply_error(hub, session, REFUSAL_BAD_MESSAGE, "not_a_player",
                        "Only a player can send input: join as one first.");
        return;
    }
    const World *world = session->room->game->world;
    const char *fault = message->json != NULL
                            ? input_json_read_buttons(message->json, world, &message->input.input)
                            : NULL;
    if (fault != NULL)
        reply_error(hub, session, REFUSAL_BAD_MESSAGE, "bad_message", fault);
    else
        take_input(hub, session, message->input, now_ms);
}

static void act_on(Hub *hub, Session *session, ClientMessage *message, double now_ms)
{
    Room *room = session->room;
    bool in_party = room != NULL && room->hosted;
    switch (message->type) {
    case MESSAGE_JOIN: join_room(hub, session, &message->join, now_ms); break;
    case MESSAGE_INPUT: check_input(hub, session, message, now_ms); break;
    case MESSAGE_LEAVE: join_undo(hub, session, now_ms); break;
    case MESSAGE_PING: pongs_answer(hub, session, message->ping, now_ms); break;
    case MESSAGE_COMMAND: hosting_command(hub, session, message->json, now_ms); break;
    case MESSAGE_AGAIN:
        if (session->seat != NO_SEAT && !in_party)
            course_go_on(session->room);
        break;
    case MESSAGE_CHEER:
        if (in_party)
            tally_cheer(&room->tally, &session->voice, message->cheer, now_ms);
        break;
    case MESSAGE_VOTE:
        if (in_party)
            tally_vote(&room->tally, &session->voice, message->round);
    }
}

void dispatch_message(Hub *hub, Session *session, Bytes bytes, bool is_text, double now_ms)
{
    if (session->closed)
        return;
    ClientMessage message = {.type = MESSAGE_INPUT};
    if (is_text)
        client_message_read(bytes, &message);
    else
        message.fault = input_message_read(bytes, &message.input);

    bool is_join = message.type == MESSAGE_JOIN && message.fault == NULL;
    bool admitted = !is_join || doorkeeping_admits(hub, session, &message.join, now_ms);
    if (admitted && !mirror_diverts(hub, session, &message, bytes, is_text)) {
        if (message.fault != NULL)
            reply_error(hub, session, REFUSAL_BAD_MESSAGE, "bad_message", message.fault);
        else
            act_on(hub, session, &message, now_ms);
    }
    client_message_free(&message);
}

/* A proxy's messages were counted by the process that its client talks to. */
static bool may_send(const Limits *limits, Session *session, double now_ms)
{
    double earned = (now_ms - session->allowance_ms) * limits->message_rate / 1000;
    session->allowance = fmin(session->allowance + earned, limits->message_burst) - 1;
    session->allowance_ms = now_ms;
    return session->allowance >= 0 || session->proxy;
}

void dispatch_receive(Hub *hub, Session *session, Bytes message, bool is_text, double now_ms)
{
    Room *room = session->room;
    if (hub->stopped) {
        session_close(hub, session, CLOSE_GOING_AWAY, "the server is stopping", now_ms);
    } else if (may_send(&hub->def.limits, session, now_ms)) {
        dispatch_message(hub, session, message, is_text, now_ms);
    } else if (!session->closed) {
        reply_error(hub, session, REFUSAL_MESSAGE_RATE, "rate_limited",
                    "Too many messages. Send an input only when it changes.");
        session_close(hub, session, CLOSE_POLICY, "too many messages", now_ms);
    }
    room_close_if_deserted(hub, room);
}
