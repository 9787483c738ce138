#include "server/room/joining.h"

#include "common/sentence.h"
#include "server/room/access.h"
#include "server/room/moderation.h"
#include "server/room/nicknames.h"
#include "server/room/seating.h"

static bool is_given(const char *text)
{
    return text != NULL && text[0] != '\0';
}

static Guest *guest_of_token(const Room *room, const char *token)
{
    Digest digest = access_token_digest(room, token);
    return guests_find_by_token(&room->guests, &digest);
}

static Guest *guest_of_browser(const Room *room, const char *browser)
{
    Digest digest = access_digest(room, browser);
    return guests_find_by_browser(&room->guests, &digest);
}

static Guest *holder_of_token(const Room *room, const char *token)
{
    Guest *guest = guest_of_token(room, token);
    return guest != NULL && guest->left && room->policy->leaving_voids_token ? NULL : guest;
}

bool room_knows_host(const Room *room, const char *host_token)
{
    Digest given = access_digest(room, host_token);
    bool known = false;
    for (uint32_t i = 0; i < room->access.host_count; i++)
        known |= digest_matches(&given, &room->access.hosts[i].token);
    return known;
}

bool room_recognises(const Room *room, const JoinMessage *join)
{
    const Guest *guest = holder_of_token(room, join->token);
    guest = guest != NULL ? guest : guest_of_browser(room, join->browser);
    return (guest != NULL && !guest->removed && !join->spectator) ||
           room_knows_host(room, join->host_token);
}

Denial room_deny_token(void)
{
    return deny("bad_token",
                N_("That place is no longer kept. Join without the token for a new one."));
}

Denial room_check_name_offer(const Room *room, const JoinMessage *join)
{
    if (join->name_on_request && !join->spectator && !room->guest_options.nicknames)
        return deny("name_wanted", N_("This room has no nicknames. Join again with a name."));
    return (Denial){0};
}

/* Who a join says that it is, and the token that they keep, or NULL if they need a new one. */
typedef struct JoinIdentity {
    Guest *guest;
    const char *token;
} JoinIdentity;

static JoinIdentity identify(const Room *room, const JoinRequest *request, uint32_t present_guest)
{
    const JoinMessage *join = request->message;
    Guest *guest = holder_of_token(room, join->token);
    if (guest != NULL)
        return (JoinIdentity){guest, join->token};
    if (present_guest != 0 && join->token == NULL)
        return (JoinIdentity){guests_find(&room->guests, present_guest), request->token};
    /* With no browser's id, a connection that has left is known by the token that it had. */
    if (!is_given(join->browser) && join->token == NULL)
        return (JoinIdentity){guest_of_token(room, request->token), NULL};
    return (JoinIdentity){guest_of_browser(room, join->browser), NULL};
}

static Denial check_stranger(const Room *room, const JoinRequest *request)
{
    const Access *access = &room->access;
    const char *password = request->message->password;
    if (!request->inside && digest_is_set(&access->password) && !access_is_password(room, password))
        return deny("bad_password", is_given(password) ? N_("That is not this party's password.")
                                                       : N_("This party has a password."));
    if (access->locked && !request->message->spectator)
        return deny("locked", N_("The host has locked this party. You can still watch."));
    return (Denial){0};
}

static Denial check(const Room *room, const JoinRequest *request, const Guest *guest, bool is_host)
{
    const JoinMessage *join = request->message;
    Denial denial = room_check_name_offer(room, join);
    if (denial.code != NULL)
        return denial;
    if (guest != NULL && guest->removed && !is_host)
        return deny("kicked", N_("The host has removed you from this party."));
    if (is_given(join->host_token) && room->access.host_count > 0 &&
        !room_knows_host(room, join->host_token))
        return deny("not_host", N_("That is not a host token of this party."));
    if (guest == NULL && join->token != NULL && !join->spectator)
        return room_deny_token();
    return guest == NULL && !is_host ? check_stranger(room, request) : (Denial){0};
}

static void note_drop(Room *room, const Guest *guest)
{
    if (room->policy->dropping != NULL && guest->connection != NULL)
        room->policy->dropping(room, guest);
}

static void take_name(Room *room, Guest *guest, const char *wish)
{
    char name[NAME_SIZE];
    uint32_t max_characters = room->environment->limits.name_characters;
    name_tidy(wish, max_characters, TEXT_IN(name));
    bool nicknames = room->guest_options.nicknames;
    if (guest->name[0] != '\0' && (name[0] == '\0' || guest->renamed || nicknames))
        return;
    if (nicknames)
        nickname_of_guest(room, guest, name);
    guests_name(&room->guests, guest, name, max_characters);
    if (guest->seat != NO_SEAT)
        table_touch_roster(table_of(room, guest));
    if (room->policy->renamed != NULL)
        room->policy->renamed(room, guest, guest->name, false);
}

static void let_in(Room *room, JoinIdentity identity, const JoinRequest *request, bool is_host)
{
    Guest *guest = identity.guest;
    const JoinMessage *join = request->message;
    if (guest->connection != request->connection) {
        note_drop(room, guest);
        room_dismiss(room, guest, NULL, CLOSE_REPLACED);
    }
    if (identity.token == NULL) {
        access_make_token(room, request->token);
        guest->token = access_token_digest(room, request->token);
    } else if (identity.token != request->token) {
        text_copy(request->token, TOKEN_SIZE, identity.token);
    }
    /* One browser is one guest, so any other who had it gives it up. */
    Guest *earlier = guest_of_browser(room, join->browser);
    if (earlier != NULL)
        earlier->browser = (Digest){0};
    if (is_given(join->browser))
        guest->browser = access_digest(room, join->browser);
    guests_index(&room->guests, guest);
    guest->capabilities = request->capabilities;
    guest->hosts = is_host;
    guest->left = false;
    bool is_new = guest->name[0] == '\0';
    take_name(room, guest, join->name);
    room_connect(room, guest, request->connection);
    room->policy->arrived(room, guest, is_new);
}

Denial room_join(Room *room, const JoinRequest *request, Placement *placement, double now_ms)
{
    const JoinMessage *join = request->message;
    room->now_ms = now_ms;
    bool brings_key = room_knows_host(room, join->host_token);
    bool is_host = brings_key || room_knows_host(room, request->host_token);
    uint32_t was = placement->guest;
    JoinIdentity identity = identify(room, request, was);
    Denial denial = room->policy->check_client(room, request->capabilities, join->spectator);
    if (denial.code == NULL)
        denial = check(room, request, identity.guest, is_host);
    /* A host who was removed as a guest keeps the room, and comes back as a new guest. */
    if (identity.guest != NULL && identity.guest->removed)
        identity = (JoinIdentity){0};
    uint32_t id = identity.guest != NULL ? identity.guest->id : 0;
    if (denial.code == NULL && !join->spectator)
        denial = room->policy->admit(room, identity.guest, join);
    if (denial.code != NULL)
        return denial;

    if (brings_key)
        text_copy(request->host_token, TOKEN_SIZE, join->host_token);
    if (was != id || join->spectator)
        room_leave(room, was, now_ms);
    identity.guest = guests_find(&room->guests, id);
    *placement = NOT_PLACED;
    if (!join->spectator) {
        if (identity.guest == NULL)
            identity = (JoinIdentity){guests_add(&room->guests), NULL};
        id = identity.guest->id;
        let_in(room, identity, request, is_host);
        *placement = guest_placement(guests_find(&room->guests, id));
        room_note_change(room);
    } else if (room->policy->watching_frees_seat && identity.guest != NULL &&
               identity.guest->connection == NULL) {
        room_leave(room, id, now_ms);
    }
    return denial;
}

void room_drop(Room *room, uint32_t id, double now_ms)
{
    Guest *guest = guests_find(&room->guests, id);
    if (guest == NULL)
        return;
    room->now_ms = now_ms;
    note_drop(room, guest);
    room_connect(room, guest, NULL);
    room->revision++;
}

void room_leave(Room *room, uint32_t id, double now_ms)
{
    Guest *guest = guests_find(&room->guests, id);
    if (guest == NULL)
        return;
    room->now_ms = now_ms;
    room_connect(room, guest, NULL);
    guest->left = true;
    room->policy->departed(room, guest);
    room_note_change(room);
}

void room_remove(Room *room, uint32_t guest, const char *sentence, double now_ms)
{
    room->now_ms = now_ms;
    moderation_remove(room, guests_find(&room->guests, guest), sentence);
}
