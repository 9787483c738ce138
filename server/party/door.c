#include "server/party/door.h"

#include "server/party/heats.h"
#include "server/party/party.h"

const Denial KICKED = {"kicked", "The host has removed you from this party."};

bool door_knows_host(const Party *party, const char *host_token)
{
    Digest given = digest_of(party->door.salt, host_token);
    bool known = digest_matches(&given, &party->door.host_token);
    EACH_GUEST (guest, &party->guests)
        known |= digest_matches(&given, &guest->host_token);
    return known;
}

static bool is_banned(const Door *door, const Digest *token, const Digest *browser)
{
    for (const Ban *ban = door->bans; ban < door->bans + door->ban_count; ban++) {
        if (digest_matches(token, &ban->token) || digest_matches(browser, &ban->browser))
            return true;
    }
    return false;
}

static Guest *guest_of_token(Party *party, const Digest *token)
{
    EACH_GUEST (guest, &party->guests) {
        if (digest_matches(token, &guest->token))
            return guest;
    }
    return NULL;
}

static Guest *guest_of_browser(Party *party, const Digest *browser)
{
    EACH_GUEST (guest, &party->guests) {
        if (digest_matches(browser, &guest->browser))
            return guest;
    }
    return NULL;
}

static bool has_something_to_lose(const Party *party, const Guest *guest)
{
    bool on_show = party->phase == PARTY_RESULTS || party->phase == PARTY_FINISHED;
    return guest_points(guest) > 0 || (guest->seated && (party->ticks_played > 0 || on_show));
}

/* A guest whose place in a full party a newcomer may have, or NULL. */
static Guest *find_ghost(Party *party)
{
    EACH_GUEST (guest, &party->guests) {
        if (!guest_can_play(guest) && !guest->seated && !has_something_to_lose(party, guest))
            return guest;
    }
    return NULL;
}

static Denial check_stranger(Party *party, const Knock *knock, bool host)
{
    const Door *door = &party->door;
    Digest password = digest_of(door->salt, knock->password);
    if (!host && !knock->inside && digest_is_set(&door->password) &&
        !digest_matches(&password, &door->password))
        return deny("bad_password", digest_is_set(&password) ? "That is not this party's password."
                                                             : "This party has a password.");
    if (knock->spectator)
        return (Denial){0};
    if (!host && door->locked)
        return deny("locked", "The host has locked this party. You can still watch.");
    if (party->guests.count == MAX_GUESTS && find_ghost(party) == NULL)
        return deny("room_full", "This party has all the 128 guests that it may. You can watch.");
    return (Denial){0};
}

static Guest *add_guest(Party *party)
{
    if (party->guests.count == MAX_GUESTS)
        guests_remove(&party->guests, find_ghost(party));
    Guest *guest = guests_add(&party->guests, party->options.teams);
    guest->late = true;
    return guest;
}

static void let_in(Party *party, Guest *guest, const Knock *knock, bool host)
{
    if (guest->name[0] == '\0' || (knock->name[0] != '\0' && !guest->renamed))
        guests_name(&party->guests, guest, knock->name, knock->name_characters);
    if (knock->browser[0] != '\0')
        guest->browser = digest_of(party->door.salt, knock->browser);
    guest->hosts = host;
    guest->connected = true;
    guest->away_ticks = 0;
    heats_seat_returner(party, guest);
    party->standings_version += party->phase != PARTY_FINISHED;
    party_recount(party);
}

Admission door_admit(Party *party, const Knock *knock)
{
    Digest token = digest_of(party->door.salt, knock->token);
    Digest browser = digest_of(party->door.salt, knock->browser);
    bool brings_key = door_knows_host(party, knock->host_token);
    Admission admission = {.host = knock->host || brings_key};
    Guest *guest = guest_of_token(party, &token);
    /* A host who was kicked as a guest keeps the party, and can come back as a new guest. */
    if (!admission.host && is_banned(&party->door, &token, guest != NULL ? &token : &browser))
        return (Admission){.denial = KICKED};
    if (knock->host_token[0] != '\0' && !brings_key)
        return (Admission){.denial = deny("not_host", "That is not a host token of this party.")};
    if (guest == NULL && digest_is_set(&token) && !knock->spectator)
        return (Admission){.denial = deny("bad_token", "That token is no guest's in this party. "
                                                       "Join without it for a new one.")};

    if (guest == NULL)
        guest = guests_find(&party->guests, knock->guest);
    admission.took_fresh_token = guest == NULL && !knock->spectator;
    if (guest == NULL)
        guest = guest_of_browser(party, &browser);
    if (guest == NULL)
        admission.denial = check_stranger(party, knock, admission.host);
    if (admission.denial.code != NULL)
        return (Admission){.denial = admission.denial};

    if (!knock->spectator) {
        guest = guest != NULL ? guest : add_guest(party);
        if (admission.took_fresh_token)
            guest->token = digest_of(party->door.salt, knock->fresh_token);
        let_in(party, guest, knock, admission.host);
        admission.guest = guest->number;
    }
    if (knock->guest != admission.guest)
        door_leave(party, knock->guest);
    return admission;
}

void door_drop(Party *party, uint32_t number)
{
    Guest *guest = guests_find(&party->guests, number);
    if (guest != NULL) {
        guest->connected = false;
        party->revision++;
    }
}

void door_leave(Party *party, uint32_t number)
{
    Guest *guest = guests_find(&party->guests, number);
    if (guest == NULL)
        return;
    guest->connected = false;
    guest->away_ticks = BRIEF_ABSENCE_TICKS;
    if (!has_something_to_lose(party, guest) && !digest_is_set(&guest->host_token))
        guests_remove(&party->guests, guest);
    party->standings_version += party->phase != PARTY_FINISHED;
    party_recount(party);
}

void door_kick(Party *party, Guest *guest)
{
    Door *door = &party->door;
    if (door->ban_count == MAX_BANS)
        ARRAY_REMOVE(door->bans, door->ban_count, 0);
    door->bans[door->ban_count++] = (Ban){guest->token, guest->browser};
    guests_remove(&party->guests, guest);
    party->standings_version++;
    party_recount(party);
}
