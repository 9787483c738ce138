#include "clients/core/net/seat.h"

#include "clients/core/net/json.h"

enum {
    REOPENING_MS = 30000,
};

#define KEEP(array, string) text_copy(array, sizeof(array), (string) != NULL ? (string) : "")

void seat_start(Seat *seat, const ClientDef *def)
{
    *seat = (Seat){.player = NO_PLAYER, .watch = def->watch, .fresh = def->fresh};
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

void seat_ask(Seat *seat, Link *link, double now_ms)
{
    if (seat->watch)
        seat->token[0] = '\0';
    link->patient = seat->watch;
    if (!link_is_open(link))
        return;

    char message[3 * NAME_SIZE + OPTIONS_SIZE + 512];
    Text text = TEXT_IN(message);
    text_add(&text, "{\"type\":\"join\"");
    add_member(&text, "role", seat->watch ? "spectator" : "player");
    add_member(&text, "name", seat->name);
    add_member(&text, "token", seat->token);
    add_member(&text, "world", seat->world);
    if (seat->options[0] != '\0') {
        text_add(&text, ",\"options\":");
        text_add(&text, seat->options);
    }
    text_add(&text, seat->fresh ? ",\"fresh\":true}" : "}");
    link_send_text(link, message);

    /* If the answer is lost, the room that a second try finds is the one that this try opened. */
    seat->fresh = false;
    seat->unanswered++;
    seat->asked_ms = now_ms;
}

void seat_welcomed(Seat *seat, Link *link, const Welcome *welcome, double now_ms)
{
    link_joined(link, now_ms);
    seat->player = welcome->player;
    KEEP(seat->token, welcome->player != NO_PLAYER ? welcome->token : "");
    KEEP(seat->build, welcome->build);
    /* So that a later join opens the room again, should the server restart and forget it. */
    if (welcome->options[0] != '\0') {
        KEEP(seat->world, welcome->world);
        KEEP(seat->options, welcome->options);
    }

    if (!welcome->idle && seat->unanswered > 0)
        seat->unanswered--;
    if (seat->unanswered == 0)
        seat->watch = welcome->player == NO_PLAYER;
    link->patient = welcome->player == NO_PLAYER;

    const char *code = link->problem.code;
    bool explains_watching = string_equal(code, "room_full") || string_equal(code, "idle");
    if (welcome->idle)
        link_report(link, "idle", "You were away in a full room, so someone else has your seat.");
    else if (welcome->player != NO_PLAYER || !explains_watching)
        link_report(link, "", "");
}

static bool may_pass(const Link *link, const char *code, double now_ms)
{
    /* A restarted server has forgotten the room, but one of its players is about to open it. */
    if (string_equal(code, "no_such_room"))
        return link->was_joined && now_ms - link->failing_since_ms < REOPENING_MS;
    return string_equal(code, "unavailable") || string_equal(code, "server_full");
}

void seat_refused(Seat *seat, Link *link, const Problem *error, double now_ms)
{
    const char *code = error->code;
    if (string_equal(code, "not_a_player"))
        return; /* the answer to an input that was under way, and not to a join */
    seat->unanswered--;

    if (string_equal(code, "bad_token") && seat->token[0] != '\0') {
        seat->token[0] = '\0';
        seat_ask(seat, link, now_ms);
        return;
    }
    link_report(link, code, error->sentence);
    if (seat->unanswered > 0)
        return; /* the user has changed their mind since, and that join decides */
    if (link->phase == PHASE_JOINED) {
        seat->watch = seat->player == NO_PLAYER;
        link->patient = seat->watch;
    } else if (string_equal(code, "room_full") && !seat->watch) {
        seat->watch = true;
        seat_ask(seat, link, now_ms);
    } else if (may_pass(link, code, now_ms)) {
        link_try_again(link, now_ms);
    } else {
        link_fail(link, code, error->sentence);
    }
}
