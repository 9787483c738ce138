#include "server/audience/welcome.h"

#include "server/audience/state.h"
#include "server/base/json_print.h"
#include "server/room/room.h"

static cJSON *message_of_type(const char *type)
{
    cJSON *message = cJSON_CreateObject();
    cJSON_AddStringToObject(message, "type", type);
    return message;
}

void viewer_send_text(const Viewer *viewer, Bytes message)
{
    viewer->def.transport->send_reliable(viewer->def.link, message);
}

void viewer_send(const Viewer *viewer, cJSON *message)
{
    char *text = json_print(message);
    viewer_send_text(viewer, bytes_of_string(text));
    free(text);
}

void viewer_send_error(const Viewer *viewer, const char *code, const char *sentence)
{
    cJSON *error = message_of_type("error");
    cJSON_AddStringToObject(error, "code", code);
    cJSON_AddStringToObject(error, "message", sentence);
    viewer_send(viewer, error);
}

void viewer_send_queue_place(const Viewer *viewer, uint32_t place)
{
    cJSON *message = message_of_type("queue");
    cJSON_AddNumberToObject(message, "place", place);
    viewer_send(viewer, message);
}

void viewer_send_welcome(Viewer *viewer, const char *reason)
{
    const Audience *audience = viewer->audience;
    const Credentials *credentials = &viewer->credentials;
    cJSON *welcome = message_of_type("welcome");
    cJSON_AddNumberToObject(welcome, "protocol", PROTOCOL_VERSION);
    if (audience->room != NULL)
        room_describe(audience->room, welcome);
    for (cJSON *key = audience->room_keys ? audience->room_keys->child : NULL; key; key = key->next)
        cJSON_AddItemReferenceToObject(welcome, key->string, key);
    cJSON_AddStringToObject(welcome, "role", viewer->plays ? "player" : "spectator");
    if (credentials->placement.guest != 0) {
        room_describe_guest(audience->room, credentials->placement.guest, welcome);
        cJSON_AddStringToObject(welcome, "token", credentials->token);
    }
    if (credentials->host_token[0] != '\0')
        cJSON_AddStringToObject(welcome, "host_token", credentials->host_token);
    cJSON_AddNumberToObject(welcome, "tick", (double)feed_tick(&audience->first.feed));
    cJSON_AddNumberToObject(welcome, "rate", viewer->rate);
    if (viewer->plays && viewer->def.binary)
        cJSON_AddNumberToObject(welcome, "crowd", CROWDED_TABLE);
    cJSON_AddStringToObject(welcome, "build", audience->broadcaster->build);
    if (viewer->overview != NULL)
        cJSON_AddTrueToObject(welcome, "overview");
    if (reason != NULL)
        cJSON_AddStringToObject(welcome, "reason", reason);
    viewer->world = audience->room != NULL ? room_world(audience->room) : audience->world;
    viewer_send(viewer, welcome);
}
