#include "clients/core/net/messages.h"

#include "proto/record.h"

static double read_number(Json object, const char *key, double max, double otherwise)
{
    return json_as_number(json_member(object, key), 0, max, otherwise);
}

static void read_welcome(Json root, Welcome *welcome)
{
    bool plays = json_is_string(json_member(root, "role"), "player");
    welcome->player =
        plays ? (int)read_number(root, "player", MAX_SEATS - 1, NO_PLAYER) : NO_PLAYER;
    welcome->guest = (int)read_number(root, "guest", INT32_MAX, NO_GUEST);
    Json reason = json_member(root, "reason");
    welcome->unasked = json_exists(reason);
    welcome->paused = json_is_true(json_member(root, "paused"));
    welcome->waiting = json_is_true(json_member(root, "waiting"));
    welcome->party = json_is_true(json_member(root, "party"));
    welcome->overview = json_is_true(json_member(root, "overview"));
    welcome->idle = json_is_string(reason, "idle");
    welcome->moved = json_is_string(reason, "team");
    welcome->returned = json_is_string(reason, "returned");
    welcome->admitted = json_is_string(reason, "admitted");
    welcome->tick = read_number(root, "tick", MAX_TICK, 0);
    welcome->crowd = (uint32_t)read_number(root, "crowd", MAX_SEATS, 0);
    welcome->rate =
        json_as_number(json_member(root, "rate"), 1, TICKS_PER_SECOND, TICKS_PER_SECOND);
    JSON_READ_STRING(root, "token", welcome->token);
    JSON_READ_STRING(root, "host_token", welcome->host_token);
    JSON_READ_STRING(root, "world", welcome->world);
    JSON_READ_STRING(root, "build", welcome->build);

    welcome->chosen_team = (int)read_number(root, "chosen_team", MAX_TEAMS - 1, NO_TEAM);
    welcome->settings = json_member(root, "options");
    Bytes options = json_object_text(welcome->settings);
    Text text = TEXT_IN(welcome->options);
    if (options.size > 0 && options.size < OPTIONS_SIZE && utf8_valid(options))
        text_add_bytes(&text, options);
}

static void read_roster(Json root, SeatList *roster)
{
    memory_clear(roster, sizeof *roster);
    roster->spectators = (uint32_t)read_number(root, "spectators", UINT32_MAX, 0);
    roster->seats = (uint32_t)read_number(root, "seats", MAX_SEATS, 0);
    roster->free_seats = (uint32_t)read_number(root, "free", MAX_SEATS, 0);
    roster->unstarted = json_is_true(json_member(root, "unstarted"));
    roster->heat = (uint32_t)read_number(root, "heat", UINT32_MAX, 1);
    Json players = json_member(root, "players");
    Json element = json_first(players);
    for (; json_exists(element); element = json_next(players, element)) {
        int player = (int)read_number(element, "player", MAX_SEATS - 1, NO_PLAYER);
        if (player == NO_PLAYER)
            continue;
        RosterEntry *entry = &roster->players[player];
        entry->seated = true;
        entry->bot = json_is_true(json_member(element, "bot"));
        entry->connected = json_is_true(json_member(element, "connected"));
        entry->ready = json_is_true(json_member(element, "ready"));
        JSON_READ_STRING(element, "name", entry->name);
        if (entry->bot)
            roster_translate_bot(entry->name);
    }
}

static void read_pong(Json root, Pong *pong)
{
    Json input = json_member(root, "input");
    pong->id = (uint32_t)read_number(root, "id", UINT32_MAX, 0);
    pong->now = read_number(root, "now", MAX_TICK, -1);
    pong->input_tick = (int64_t)read_number(input, "tick", MAX_TICK, 0);
    pong->held_ms = read_number(root, "held", UINT32_MAX, 0);
    pong->input_early = json_as_number(json_member(input, "early"), -MAX_TICK, MAX_TICK, 0);
}

static MessageKind type_of(Json root)
{
    static const char *const NAMES[] = {
        [MESSAGE_WELCOME] = "welcome",
        [MESSAGE_ROSTER] = "roster",
        [MESSAGE_PONG] = "pong",
        [MESSAGE_RESULT] = "result",
        [MESSAGE_QUEUE] = "queue",
        [MESSAGE_ERROR] = "error",
        [MESSAGE_PARTY] = "party",
        [MESSAGE_OUTCOME] = "outcome",
        [MESSAGE_OUTCOME_OVER] = "outcome_over",
    };
    Json name = json_member(root, "type");
    for (unsigned type = MESSAGE_WELCOME; type < COUNT_OF(NAMES); type++) {
        if (json_is_string(name, NAMES[type]))
            return (MessageKind)type;
    }
    return MESSAGE_UNKNOWN;
}

void server_message_parse(JsonDocument *document, Bytes text, ServerMessage *message)
{
    Json root = json_parse(document, text);
    message->type = type_of(root);
    switch (message->type) {
    case MESSAGE_UNKNOWN:
    case MESSAGE_OUTCOME_OVER: break;
    case MESSAGE_PARTY:
    case MESSAGE_OUTCOME: message->json = root; break;
    case MESSAGE_WELCOME: read_welcome(root, &message->welcome); break;
    case MESSAGE_ROSTER: read_roster(root, &message->roster); break;
    case MESSAGE_PONG: read_pong(root, &message->pong); break;
    case MESSAGE_RESULT: JSON_READ_STRING(root, "replay", message->replay); break;
    case MESSAGE_QUEUE:
        message->queue_place = (uint32_t)read_number(root, "place", INT32_MAX, 0);
        break;
    case MESSAGE_ERROR:
        JSON_READ_STRING(root, "code", message->error.code);
        JSON_READ_STRING(root, "message", message->error.sentence);
        break;
    }
}
