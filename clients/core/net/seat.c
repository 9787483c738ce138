#include "clients/core/net/seat.h"

#include "clients/core/net/json.h"
#include "common/scenes.h"
#include "common/sentence.h"

enum {
    REOPENING_MS = 30000,
    CHANGE_SHOWN_MS = 10000,
};

#define KEEP(array, string) text_copy(array, sizeof(array), (string) != NULL ? (string) : "")

void seat_start(Seat *seat, const ClientDef *def)
{
    *seat = (Seat){.player = NO_PLAYER,
                   .guest = NO_GUEST,
                   .team = NO_TEAM,
                   .chosen_team = NO_TEAM,
                   .name_offer = def->name_offer,
                   .claim = def->claim,
                   .watch = def->watch,
                   .fresh = def->fresh,
                   .wait = def->wait,
                   .predicts = !def->no_prediction};
    KEEP(seat->password, def->password);
    KEEP(seat->browser, def->browser);
    KEEP(seat->host_token, def->host_token);
    KEEP(seat->name, def->name);
    KEEP(seat->token, def->token);
    KEEP(seat->world, def->world);
    KEEP(seat->options, def->options);
}

static void add_member(Text *text, const char *key, const char *value)
{
    if (value[0] == '\0')
        return;
    text_add(text, ",");
    json_add_string(text, key);
    text_add(text, ":");
    json_add_string(text, value);
}

static void add_known(Text *text)
{
    text_add(text, ",\"knows\":[\"party\"");
    for (const Scene *const *scene = SCENES; *scene != NULL; scene++) {
        text_add(text, ",\"");
        text_add(text, (*scene)->world->name);
        text_add(text, "/");
        text_add(text, (*scene)->world->mode);
        text_add(text, "\"");
    }
    text_add(text, "]");
}

void seat_ask(Seat *seat, Link *link, double now_ms)
{
    if (seat->watch)
        seat->token[0] = '\0';
    link->patient = seat->watch;
    if (!link_is_open(link))
        return;

    char message[MAX_SENT_TEXT];
    Text text = TEXT_IN(message);
    text_add(&text, "{\"type\":\"join\"");
    add_member(&text, "role", seat->watch ? "spectator" : "player");
    if (seat->name_offer == NAME_AT_ONCE)
        add_member(&text, "name", seat->name);
    else
        text_add(&text, ",\"name_on_request\":true");
    add_member(&text, "token", seat->token);
    add_member(&text, "world", seat->world);
    add_member(&text, "password", seat->password);
    add_member(&text, "browser", seat->browser);
    add_member(&text, "host_token", seat->host_token);
    add_known(&text);
    text_add(&text, seat->wait && !seat->watch ? ",\"wait\":true" : "");
    text_add(&text, seat->wants_overview && seat->watch ? ",\"overview\":true" : "");
    text_add(&text, seat->predicts ? ",\"news\":true" : "");
    text_add(&text, seat->unattended ? ",\"unattended\":true" : "");
    if (seat->options[0] != '\0') {
        text_add(&text, ",\"options\":");
        text_add(&text, seat->options);
    }
    text_add(&text, seat->fresh ? ",\"fresh\":true}" : "}");
    link_send_text(link, message);

    /* If the answer is lost, the retry must accept the room that this join opened. */
    seat->fresh = false;
    seat->unanswered++;
    seat->asked_ms = now_ms;
}

/* A guest between rounds, or someone in the queue, has no seat and still wants to play. */
static bool only_watches(const Seat *seat)
{
    return seat->player == NO_PLAYER && seat->guest == NO_GUEST && !seat->waiting;
}

/* Remembers the room's options, so that a later join reopens it if a restarted server has lost it.
 * A party cannot be reopened like that, and an open room in its place would mislead. */
static void remember_room(Seat *seat, const Welcome *welcome)
{
    if (welcome->party) {
        seat->world[0] = '\0';
        seat->options[0] = '\0';
    } else if (welcome->options[0] != '\0') {
        KEEP(seat->world, welcome->world);
        KEEP(seat->options, welcome->options);
    }
}

static void note_change(Seat *seat, PlaceChange change)
{
    seat->change = change;
    seat->change_until_ms = 0;
}

/* Whether the party no longer knows this guest, as after a `reset`. */
static bool is_forgotten(const Seat *seat, const Welcome *welcome)
{
    bool was_released = welcome->unasked && seat->guest != NO_GUEST;
    return welcome->party && welcome->guest == NO_GUEST && (was_released || seat->claim_refused);
}

static void note_changes(Seat *seat, const Welcome *welcome)
{
    if (seat->claim_refused && seat->claim != CLAIM_PARTY && welcome->token[0] != '\0')
        note_change(seat, seat->claim == CLAIM_SEAT ? PLACE_SEAT_LOST : PLACE_QUEUE_LOST);
    else if (welcome->returned)
        note_change(seat, PLACE_RETURNED);
    else if (welcome->admitted)
        note_change(seat, PLACE_ADMITTED);
    if (welcome->guest != seat->guest)
        seat->team = NO_TEAM;
    seat->is_moving |= welcome->moved;
    seat->claim_refused = false;
    seat->claim = welcome->party ? CLAIM_PARTY : welcome->waiting ? CLAIM_QUEUE : CLAIM_SEAT;
}

void seat_withhold_name(Seat *seat)
{
    if (seat->name_offer == NAME_AT_ONCE)
        seat->name_offer = NAME_ON_REQUEST;
}

/* The host has turned nicknames off, or the server knows no `name_on_request`. */
static bool owes_name(const Seat *seat, const Welcome *welcome)
{
    return seat->name_offer == NAME_ON_REQUEST && seat->name[0] != '\0' && !only_watches(seat) &&
           !json_is_true(json_member(welcome->settings, "nicknames"));
}

void seat_welcomed(Seat *seat, Link *link, const Welcome *welcome, double now_ms)
{
    link_joined(link, now_ms);
    bool forgotten = is_forgotten(seat, welcome);
    bool party_has_gone = seat->claim_refused && seat->claim == CLAIM_PARTY && !welcome->party;
    note_changes(seat, welcome);
    seat->player = welcome->player;
    seat->guest = welcome->guest;
    seat->in_party = welcome->party;
    seat->has_overview = welcome->overview;
    seat->waiting = welcome->waiting;
    seat->chosen_team = welcome->chosen_team;
    if (!welcome->waiting)
        seat->queue_place = 0;
    KEEP(seat->token, only_watches(seat) ? "" : welcome->token);
    KEEP(seat->host_token, welcome->host_token);
    KEEP(seat->build, welcome->build);
    remember_room(seat, welcome);

    if (!welcome->unasked && seat->unanswered > 0)
        seat->unanswered--;
    if (seat->unanswered == 0)
        seat->watch = only_watches(seat);
    link->patient = welcome->player == NO_PLAYER;

    const char *code = link->problem.code;
    bool explains_watching = string_equal(code, "room_full") || string_equal(code, "idle");
    bool stays_forgotten = string_equal(code, "forgotten") && only_watches(seat);
    if (welcome->idle)
        link_report(link, "idle",
                    N_("You were away in a full room, so someone else has your seat."));
    else if (forgotten || stays_forgotten)
        link_report(link, "forgotten", N_("The party has a new guest list."));
    else if (welcome->player != NO_PLAYER || !explains_watching)
        link_report(link, "", "");

    if (party_has_gone && seat->watch) {
        seat->watch = false;
        seat_ask(seat, link, now_ms);
    } else if (owes_name(seat, welcome)) {
        seat->name_offer = NAME_AT_ONCE;
        seat_ask(seat, link, now_ms);
    }
}

static int own_team(const Frame *frame)
{
    const Participant *you = &frame->room->party.you;
    if (frame->in_party)
        return you->guest == frame->guest && you->guest != NO_GUEST ? you->team : NO_TEAM;
    for (uint32_t i = 0; i < frame->standing_count; i++) {
        if (frame->standings[i].player == frame->me)
            return frame->standings[i].team;
    }
    return NO_TEAM;
}

/* A move is told once the new team shows. In a party the welcome of a deal may replace that of a
 * move, so there any change counts. The time runs from the first frame, which a locked phone draws
 * only when it wakes. */
void seat_report(Seat *seat, Frame *frame, double now_ms)
{
    frame->team = own_team(frame);
    bool has_moved = seat->team != NO_TEAM && frame->team != NO_TEAM && frame->team != seat->team;
    if (has_moved && frame->team != seat->chosen_team && (seat->is_moving || seat->in_party))
        note_change(seat, PLACE_NEW_TEAM);
    seat->is_moving &= !has_moved;
    seat->team = frame->team;

    if (seat->change_until_ms == 0)
        seat->change_until_ms = now_ms + CHANGE_SHOWN_MS;
    frame->place_change = now_ms < seat->change_until_ms ? seat->change : PLACE_UNCHANGED;
}

static bool may_pass(const Link *link, const char *code, double now_ms)
{
    /* A restarted server has forgotten the room, but one of its players is about to open it. */
    if (string_equal(code, "no_such_room"))
        return link->was_joined && now_ms - link->failing_since_ms < REOPENING_MS;
    return string_equal(code, "unavailable") || string_equal(code, "server_full");
}

/* Otherwise the error answers an input or a command that was in flight. */
static bool answers_a_join(const Seat *seat, const char *code)
{
    if (string_equal(code, "not_host"))
        return seat->host_token[0] != '\0';
    return !string_equal(code, "not_a_player") && !string_equal(code, "bad_command");
}

/* Forgets a token that the room does not know, and says whether there was one. */
static bool drop_stale_token(Seat *seat, const char *code)
{
    char *token = string_equal(code, "bad_token")  ? seat->token
                  : string_equal(code, "not_host") ? seat->host_token
                                                   : NULL;
    if (token == NULL || token[0] == '\0')
        return false;
    token[0] = '\0';
    return true;
}

void seat_refused(Seat *seat, Link *link, const Problem *error, double now_ms)
{
    const char *code = error->code;
    if (!answers_a_join(seat, code))
        return;
    seat->unanswered--;

    if (string_equal(code, "name_wanted") && seat->name_offer != NAME_UNCHOSEN) {
        seat->name_offer = NAME_AT_ONCE;
        seat_ask(seat, link, now_ms);
        return;
    }
    if (drop_stale_token(seat, code)) {
        seat->claim_refused |= string_equal(code, "bad_token");
        seat->watch |= seat->claim_refused && seat->claim == CLAIM_PARTY && !seat->unattended;
        seat_ask(seat, link, now_ms);
        return;
    }
    link_report(link, code, error->sentence);
    if (seat->unanswered > 0)
        return; /* the user has changed their mind since, and that join decides */
    if (link->phase == PHASE_JOINED) {
        seat->watch = only_watches(seat);
        link->patient = seat->player == NO_PLAYER;
    } else if (string_equal(code, "room_full") && !seat->watch) {
        seat->watch = true;
        seat_ask(seat, link, now_ms);
    } else if (may_pass(link, code, now_ms)) {
        link_try_again(link, now_ms);
    } else {
        link_fail(link, code, error->sentence);
    }
}
