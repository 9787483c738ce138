#include "server/hub/join.h"

#include "common/sentence.h"
#include "server/audience/audience.h"
#include "server/audience/welcome.h"
#include "server/base/names.h"
#include "server/hub/admission.h"
#include "server/hub/moderation.h"
#include "server/hub/rooms.h"
#include "server/hub/session.h"
#include "server/room/capabilities.h"
#include "server/room/joining.h"
#include "server/room/room.h"

enum {
    MAX_WRONG_PASSWORDS = 5, /* on one connection */
};

/* Always false, so that a check can end with it. */
static bool refuse(Session *session, Refusal reason, Denial denial)
{
    /* This one is only a question, so the operator's counts leave it out. */
    if (string_equal(denial.code, "name_wanted"))
        viewer_send_error(session->viewer, denial.code, denial.sentence);
    else
        session_refuse(session, reason, denial.code, denial.sentence);
    return false;
}

static bool may_be_new(Session *session, const JoinMessage *join)
{
    const HubDef *def = &session->hub->def;
    if (def->is_name_held != NULL && def->is_name_held(def->context, session->room_name))
        return refuse(session, REFUSAL_UNAVAILABLE,
                      deny("unavailable", N_("This server cannot run the saved room of that name. "
                                             "Choose another name.")));
    return join->token == NULL || join->spectator ||
           refuse(session, REFUSAL_BAD_MESSAGE, room_deny_token());
}

static bool may_open(Session *session)
{
    const Hub *hub = session->hub;
    if (hub->stats.rooms >= hub->def.limits.rooms)
        return refuse(session, REFUSAL_ROOMS,
                      deny("server_full", N_("The server has as many rooms as it may. "
                                             "Join one of them, or try later.")));
    return rooms_may_be_opened_by(session) ||
           refuse(session, REFUSAL_ROOMS_PER_ADDRESS,
                  deny("rate_limited", N_("Too many rooms have been opened from your address.")));
}

/* NULL if the join has been refused. */
static HubRoom *open_room(Session *session, const JoinRequest *request, double now_ms)
{
    Hub *hub = session->hub;
    HubRoom *room = rooms_prepare(hub, session->room_name);
    uint64_t fence = hub->router.fence != NULL ? hub->router.fence(hub->router.context) : 0;
    Denial denial;
    Room *opened =
        room_open(&(RoomDef){&hub->environment, room->name, fence, room}, request, &denial, now_ms);
    if (opened != NULL && may_open(session)) {
        rooms_add(room, session, now_ms);
        rooms_start(room, opened);
        return room;
    }
    if (opened != NULL)
        room_destroy(opened);
    else
        refuse(session, REFUSAL_BAD_MESSAGE, denial);
    request->host_token[0] = '\0';
    free(room);
    return NULL;
}

/* Whether it is the room that the join asks for. */
static bool suits(Session *session, const JoinRequest *request, const HubRoom *room,
                  bool is_newcomer)
{
    const JoinMessage *join = request->message;
    const World *const *worlds = session->hub->environment.worlds;
    RoomTraits traits = audience_traits(room->audience);
    const World *world = audience_world(room->audience);
    if (!traits.changes_world && join->world != NULL && world != NULL &&
        !string_equal(join->world, world->name)) {
        Denial denial = {.code = "wrong_world"};
        SAY(denial.sentence, N_("This room's world is {world}."), {"world", .text = world->name});
        return refuse(session, REFUSAL_BAD_MESSAGE,
                      world_find(worlds, join->world, "") ? denial : room_deny_world(worlds));
    }
    if (is_newcomer && (join->fresh || (join->hosted && !traits.has_hosts)))
        return refuse(session, REFUSAL_BAD_MESSAGE,
                      deny("room_exists", N_("There is a room of that name already.")));
    /* A room checks this for itself. */
    Denial denial = capabilities_check(request->capabilities, worlds, world, true);
    return room->room != NULL || denial.code == NULL ||
           refuse(session, REFUSAL_BAD_MESSAGE, denial);
}

static void note_wrong_password(Session *session, const char *password, double now_ms)
{
    password_guard_note_wrong(session->hub->password_guard, session->room_name, session->address,
                              password, now_ms);
    if (++session->wrong_passwords == MAX_WRONG_PASSWORDS)
        session_close(session, CLOSE_POLICY, close_code_reason(CLOSE_POLICY), now_ms);
}

/* A password that comes too soon is hidden from the room, so only those who need none get in. */
static bool ask_room(Session *session, Room *room, JoinRequest request, double now_ms)
{
    JoinMessage join = *request.message;
    const char *password = join.password != NULL && join.password[0] != '\0' ? join.password : NULL;
    bool too_soon =
        password != NULL && password_guard_wait_ms(session->hub->password_guard, session->room_name,
                                                   session->address, now_ms) > 0;
    join.password = too_soon ? NULL : password;
    request.message = &join;
    Denial denial =
        room_join(room, &request, &viewer_credentials(session->viewer)->placement, now_ms);
    if (denial.code == NULL)
        return true;
    bool wrong_password = password != NULL && string_equal(denial.code, "bad_password");
    if (wrong_password && too_soon)
        return refuse(
            session, REFUSAL_PASSWORD_GUESSES,
            deny("rate_limited", N_("Too many wrong passwords have come from your network. "
                                    "Wait a few seconds, and try again.")));
    refuse(session,
           string_equal(denial.code, "room_full") ? REFUSAL_ROOM_FULL : REFUSAL_BAD_MESSAGE,
           denial);
    if (wrong_password)
        note_wrong_password(session, password, now_ms);
    return false;
}

static void let_in(Session *session, HubRoom *room, const JoinRequest *request, double now_ms)
{
    const Hub *hub = session->hub;
    const JoinMessage *join = request->message;
    char name[NAME_SIZE];
    if (!join->spectator && name_tidy(join->name, hub->def.limits.name_characters, TEXT_IN(name)))
        hub_note_refusal(hub, REFUSAL_NAME_CUT, session);
    if (room->room != NULL && !ask_room(session, room->room, *request, now_ms))
        return;
    session->attended = request->capabilities.attended;
    session_enter(session);
    viewer_join(session->viewer, room->audience, join);
    room->idle &= !viewer_plays(session->viewer);
}

void join_room(Session *session, const JoinMessage *message, double now_ms)
{
    Hub *hub = session->hub;
    HubRoom *room = hub_room_named(hub, session->room_name);
    JoinMessage join = *message;
    if (room == NULL && !may_be_new(session, &join))
        return;
    /* A tick frees the places whose time has run out while the room slept. */
    if (room != NULL && rooms_wake(room, now_ms))
        rooms_tick(room, now_ms);
    bool is_newcomer = !session->def.inside &&
                       (room == NULL || room->room == NULL || !room_recognises(room->room, &join));
    if (is_newcomer && !admission_check(session, &join, now_ms))
        return;

    Credentials *credentials = viewer_credentials(session->viewer);
    JoinRequest request = {&join,
                           session,
                           capabilities_of(&join, session->def.binary, hub->environment.worlds),
                           session->def.inside,
                           credentials->token,
                           credentials->host_token};
    bool opens = room == NULL, was_outside = session->room == NULL;
    if (opens) {
        join.host_token = NULL;
        if (moderation_allows_room(session, &join))
            room = open_room(session, &request, now_ms);
    }
    if (room == NULL || (!opens && !suits(session, &request, room, is_newcomer)))
        return;
    let_in(session, room, &request, now_ms);
    audience_flush(room->audience);
    if (was_outside && session->room != NULL)
        admission_note(session, opens ? room_image(room->room).options.bots : 0);
}

void leave_room(Session *session, double now_ms)
{
    HubRoom *room = session->room;
    uint32_t guest = session_placement(session).guest;
    session_dismiss(session, now_ms);
    if (room != NULL && room->room != NULL) {
        room_leave(room->room, guest, now_ms);
        audience_flush(room->audience);
    }
}
