#include "server/hub/party/reception.h"

#include "server/base/allocate.h"
#include "server/base/names.h"
#include "server/hub/knowledge.h"
#include "server/hub/party/dealer.h"
#include "server/hub/password_guard.h"
#include "server/hub/replies.h"
#include "server/hub/room.h"
#include "server/hub/session.h"
#include "server/party/door.h"

enum {
    MAX_WRONG_PASSWORDS = 5,
};

bool reception_check_client(Hub *hub, Session *session, const PartyPlan *plan, bool watches)
{
    for (const Round *round = plan->rounds; round < plan->rounds + plan->count; round++) {
        if (!session_check_world(hub, session, round->world, watches))
            return false;
    }
    /* Such a client takes a waiting guest's welcome for a refusal, and forgets its token. */
    if (session->binary && !session->knows.parties && !watches) {
        reply_error(
            hub, session, REFUSAL_BAD_MESSAGE, "unsupported",
            "This client cannot play in a party. Update it, or open the room in a browser.");
        return false;
    }
    return true;
}

static void end_attendance(Session *session)
{
    if (session->attendance != NULL)
        list_remove(&session->attendance->node);
    free(session->attendance);
    session->attendance = NULL;
}

static Attendance *attendance_of(Hosting *hosting, Session *session)
{
    if (session->attendance == NULL) {
        session->attendance = allocate(sizeof *session->attendance);
        session->attendance->session = session;
        list_init(&session->attendance->node);
        list_append(&hosting->attendances, &session->attendance->node);
    }
    return session->attendance;
}

static void make_spectator(Hub *hub, Room *room, Session *session, uint32_t rate)
{
    end_attendance(session);
    if (session->seat != NO_SEAT)
        room->seated[session->seat] = NULL;
    session->seat = NO_SEAT;
    room_admit(hub, room, session, ROLE_SPECTATOR, rate);
    reply_welcome(hub, session, NULL);
}

/* The guest stays connected, so their older session goes as if it had been nobody's. */
static void replace_older_session(Hub *hub, Room *room, const Session *newer, uint32_t guest,
                                  double now_ms)
{
    LIST_EACH (node, &room->hosting->attendances) {
        Session *session = ATTENDANCE_OF(node)->session;
        if (guest != 0 && ATTENDANCE_OF(node)->guest == guest && session != newer) {
            end_attendance(session);
            session_close(hub, session, CLOSE_REPLACED,
                          "the seat was taken back on another connection", now_ms);
        }
    }
}

static void refuse(Hub *hub, Session *session, const Knock *knock, const Denial *denial,
                   double now_ms)
{
    Refusal reason =
        string_equal(denial->code, "room_full") ? REFUSAL_ROOM_FULL : REFUSAL_BAD_MESSAGE;
    reply_error(hub, session, reason, denial->code, denial->sentence);
    if (!string_equal(denial->code, "bad_password") || knock->password[0] == '\0')
        return;
    password_guard_note_wrong(hub->password_guard, session->room_name, session->address,
                              knock->password, now_ms);
    if (++session->wrong_passwords == MAX_WRONG_PASSWORDS)
        session_close(hub, session, CLOSE_POLICY, "too many wrong passwords", now_ms);
}

static void attend(Hub *hub, Room *room, Session *session, const Knock *knock,
                   const Admission *admission, uint32_t rate)
{
    Attendance *attendance = attendance_of(room->hosting, session);
    if (admission->took_fresh_token)
        text_copy(session->token, sizeof session->token, knock->fresh_token);
    else if (knock->token[0] != '\0' && !knock->spectator)
        text_copy(session->token, sizeof session->token, knock->token);
    if (knock->host_token[0] != '\0')
        text_copy(attendance->host_token, sizeof attendance->host_token, knock->host_token);
    attendance->guest = admission->guest;
    attendance->rate = rate;
    attendance->owed_revision = room->hosting->party->revision;
    attendance->informed = false;
    dealer_place(hub, room, attendance, NULL);
}

static const char *or_empty(const char *text)
{
    return text != NULL ? text : "";
}

void reception_join(Hub *hub, Room *room, Session *session, const JoinMessage *join, double now_ms)
{
    Party *party = room->hosting->party;
    if (!reception_check_client(hub, session, &party->options.plan, join->spectator))
        return;
    char name[NAME_SIZE];
    char fresh_token[TOKEN_SIZE] = "";
    if (name_tidy(join->name, hub->def.limits.name_characters, TEXT_IN(name)))
        hub_note_refusal(hub, REFUSAL_NAME_CUT, session);
    if (!join->spectator)
        hub_make_token(hub, fresh_token);
    const Attendance *was = session->attendance;
    Knock knock = {.spectator = join->spectator,
                   .name = name,
                   .name_characters = hub->def.limits.name_characters,
                   .token = or_empty(join->token),
                   .host_token = or_empty(join->host_token),
                   .password = or_empty(join->password),
                   .browser = or_empty(join->browser),
                   .fresh_token = fresh_token,
                   .inside = session->room != NULL,
                   .host = was != NULL && attendance_hosts(was),
                   .guest = was != NULL ? was->guest : 0};
    /* The door does not see a password that comes too soon, so only those who need none get in. */
    bool too_soon =
        knock.password[0] != '\0' &&
        password_guard_wait_ms(hub->password_guard, room->name, session->address, now_ms) > 0;
    if (too_soon)
        knock.password = "";
    Admission admission = door_admit(party, &knock);
    if (too_soon && admission.denial.code != NULL &&
        string_equal(admission.denial.code, "bad_password")) {
        reply_error(hub, session, REFUSAL_PASSWORD_GUESSES, "rate_limited",
                    "Too many wrong passwords have come from your network. "
                    "Wait a few seconds, and try again.");
        return;
    }
    if (admission.denial.code != NULL) {
        refuse(hub, session, &knock, &admission.denial, now_ms);
        return;
    }
    replace_older_session(hub, room, session, admission.guest, now_ms);
    if (admission.guest != 0 || knock.guest != 0 || admission.host)
        dealer_follow_seats(room);
    if (admission.guest != 0 || admission.host)
        attend(hub, room, session, &knock, &admission, join->rate);
    else
        make_spectator(hub, room, session, join->rate);
}

void reception_part(Hub *hub, Session *session, bool left, double now_ms)
{
    (void)hub, (void)now_ms;
    if (session->attendance == NULL)
        return;
    Room *room = session->room;
    if (left)
        door_leave(room->hosting->party, session->attendance->guest);
    else
        door_drop(room->hosting->party, session->attendance->guest);
    end_attendance(session);
    dealer_follow_seats(room);
}

void reception_add_to_welcome(const Session *session, cJSON *welcome)
{
    const Attendance *attendance = session->attendance;
    cJSON_AddTrueToObject(welcome, "party");
    room_options_write(&session->room->game->options, cJSON_AddObjectToObject(welcome, "options"));
    if (attendance == NULL)
        return;
    if (attendance->guest != 0)
        cJSON_AddNumberToObject(welcome, "guest", attendance->guest);
    if (attendance->guest != 0 && session->role != ROLE_PLAYER)
        cJSON_AddStringToObject(welcome, "token", session->token);
    if (attendance_hosts(attendance))
        cJSON_AddStringToObject(welcome, "host_token", attendance->host_token);
}

static void set_host_token(Hub *hub, Room *room, Attendance *attendance, const char *host_token)
{
    text_copy(attendance->host_token, sizeof attendance->host_token, host_token);
    Guest *guest = guests_find(&room->hosting->party->guests, attendance->guest);
    if (guest == NULL) {
        make_spectator(hub, room, attendance->session, attendance->rate);
        return;
    }
    guest->hosts = attendance_hosts(attendance);
    dealer_place(hub, room, attendance, guest->hosts ? "promoted" : "demoted");
}

void reception_follow_command(Hub *hub, Room *room, uint32_t promoted, const char *host_token,
                              double now_ms)
{
    Party *party = room->hosting->party;
    LIST_EACH (node, &room->hosting->attendances) {
        Attendance *attendance = ATTENDANCE_OF(node);
        if (attendance->guest != 0 && guests_find(&party->guests, attendance->guest) == NULL) {
            reply_error(hub, attendance->session, REFUSAL_BAD_MESSAGE, KICKED.code,
                        KICKED.sentence);
            session_close(hub, attendance->session, CLOSE_KICKED, "kicked", now_ms);
        } else if (promoted != 0 && attendance->guest == promoted) {
            set_host_token(hub, room, attendance, host_token);
        } else if (attendance_hosts(attendance) &&
                   !door_knows_host(party, attendance->host_token)) {
            set_host_token(hub, room, attendance, "");
        }
    }
}
