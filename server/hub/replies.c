#include "server/hub/replies.h"

#include "server/base/json_print.h"

cJSON *reply_of_type(const char *type)
{
    cJSON *message = cJSON_CreateObject();
    cJSON_AddStringToObject(message, "type", type);
    return message;
}

void reply_send(Session *session, cJSON *message)
{
    char *text = json_print(message);
    session->transport->send_reliable(session->link, bytes_of_string(text));
    free(text);
}

void reply_welcome(const Hub *hub, Session *session, const char *reason)
{
    const Room *room = session->room;
    cJSON *welcome = reply_of_type("welcome");
    cJSON_AddNumberToObject(welcome, "protocol", PROTOCOL_VERSION);
    cJSON_AddStringToObject(welcome, "room", room->name);
    cJSON_AddStringToObject(welcome, "world", room_world(room));
    cJSON_AddStringToObject(welcome, "mode", room_mode(room));
    cJSON_AddStringToObject(welcome, "role", session->role == ROLE_PLAYER ? "player" : "spectator");
    if (session->role == ROLE_PLAYER) {
        cJSON_AddNumberToObject(welcome, "player", session->seat);
        cJSON_AddStringToObject(welcome, "token", session->token);
    }
    cJSON_AddNumberToObject(welcome, "tick", (double)feed_tick(&room->feed));
    cJSON_AddNumberToObject(welcome, "rate", session->rate);
    cJSON_AddNumberToObject(welcome, "seats", room->seats);
    cJSON_AddStringToObject(welcome, "build", hub->def.build);
    if (room->kind != NULL)
        room->kind->add_to_welcome(session, welcome);
    session->world_version = room->world_version;
    if (reason != NULL)
        cJSON_AddStringToObject(welcome, "reason", reason);
    reply_send(session, welcome);
}

void reply_error(const Hub *hub, Session *session, Refusal reason, const char *code,
                 const char *message)
{
    hub_note_refusal(hub, reason, session);
    cJSON *error = reply_of_type("error");
    cJSON_AddStringToObject(error, "code", code);
    cJSON_AddStringToObject(error, "message", message);
    reply_send(session, error);
}

char *reply_roster(const Room *room)
{
    const Game *game = room->game;
    const WorldBase *base = game->state;
    cJSON *roster = reply_of_type("roster");
    cJSON *players = cJSON_AddArrayToObject(roster, "players");
    for (uint32_t i = 0; i < base->player_count; i++) {
        const SeatHolder *holder = &game->holders[base->players[i].player];
        cJSON *player = cJSON_CreateObject();
        cJSON_AddNumberToObject(player, "player", base->players[i].player);
        cJSON_AddStringToObject(player, "name", holder->name);
        cJSON_AddBoolToObject(player, "bot", holder->occupant == OCCUPANT_BOT);
        cJSON_AddBoolToObject(player, "connected", base->players[i].present);
        cJSON_AddItemToArray(players, player);
    }
    cJSON_AddNumberToObject(roster, "spectators", room_spectators(room));
    cJSON_AddNumberToObject(roster, "seats", room->seats);
    cJSON_AddNumberToObject(roster, "free", room->heads.free);
    if (room->waiting > 0)
        cJSON_AddNumberToObject(roster, "waiting", room->waiting);
    return json_print(roster);
}
