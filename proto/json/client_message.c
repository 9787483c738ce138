#include "proto/json/client_message.h"

#include <stdlib.h>
#include <string.h>

#include "common/text.h"
#include "proto/json/input_json.h"
#include "proto/json/room_options.h"
#include "proto/record.h"

/* The first error is kept, so that a message can be read straight through and checked once. */
typedef struct KeyReader {
    const cJSON *object;
    const char *fault;
} KeyReader;

/* NULL for a key that is left out or null, and for a value that `is_right` rejects. */
static const cJSON *member(KeyReader *reader, const char *key,
                           cJSON_bool (*is_right)(const cJSON *), const char *fault)
{
    const cJSON *value = cJSON_GetObjectItemCaseSensitive(reader->object, key);
    if (value == NULL || cJSON_IsNull(value))
        return NULL;
    if (is_right(value))
        return value;
    if (reader->fault == NULL)
        reader->fault = fault;
    return NULL;
}

static const char *read_string(KeyReader *reader, const char *key, const char *fault)
{
    return cJSON_GetStringValue(member(reader, key, cJSON_IsString, fault));
}

static bool read_switch(KeyReader *reader, const char *key, bool otherwise, const char *fault)
{
    const cJSON *value = member(reader, key, cJSON_IsBool, fault);
    return value != NULL ? cJSON_IsTrue(value) : otherwise;
}

typedef struct Range {
    int64_t min, max, otherwise;
} Range;

static int64_t read_whole(KeyReader *reader, const char *key, Range range, const char *fault)
{
    const cJSON *value = member(reader, key, cJSON_IsNumber, fault);
    if (value == NULL)
        return range.otherwise;
    double number = value->valuedouble;
    if (number >= (double)range.min && number <= (double)range.max &&
        number == (double)(int64_t)number)
        return (int64_t)number;
    if (reader->fault == NULL)
        reader->fault = fault;
    return range.otherwise;
}

/* The index of the value among `names`, which ends in NULL. */
static int read_choice(KeyReader *reader, const char *key, const char *const *names, int otherwise,
                       const char *fault)
{
    const char *string = read_string(reader, key, fault);
    for (int i = 0; string != NULL && names[i] != NULL; i++) {
        if (strcmp(string, names[i]) == 0)
            return i;
    }
    if (string != NULL && reader->fault == NULL)
        reader->fault = fault;
    return otherwise;
}

static cJSON_bool is_list_of_strings(const cJSON *value)
{
    for (const cJSON *item = value->child; item != NULL; item = item->next) {
        if (!cJSON_IsString(item))
            return false;
    }
    return cJSON_IsArray(value);
}

static cJSON_bool is_browser_id(const cJSON *value)
{
    return cJSON_IsString(value) && strlen(value->valuestring) <= MAX_BROWSER_ID;
}

static void read_options(KeyReader *reader, JoinMessage *join, Text sentence)
{
    join->options = member(reader, "options", cJSON_IsObject, "\"options\" must be an object");
    reader->object = join->options;
    const char *mode = read_string(reader, "mode", "the option \"mode\" must be a string");
    join->mode = mode != NULL ? mode : "";
    join->hosted =
        read_switch(reader, "hosted", false, "the option \"hosted\" must be true or false");
    RoomOptions options;
    if (reader->fault == NULL && !room_options_read(join->options, NULL, &options, sentence))
        reader->fault = sentence.data;
}

static void read_join(KeyReader *reader, JoinMessage *join, Text sentence)
{
    static const char *const ROLES[] = {"player", "spectator", NULL};
    join->spectator = read_choice(reader, "role", ROLES, 0, "\"role\" must be player or spectator");
    int usual_rate = join->spectator ? DEFAULT_SPECTATOR_RATE : TICKS_PER_SECOND;
    join->rate = (uint32_t)read_whole(reader, "rate", (Range){1, TICKS_PER_SECOND, usual_rate},
                                      "\"rate\" must be a whole number from 1 to 60");
    join->fresh = read_switch(reader, "fresh", false, "\"fresh\" must be true or false");
    join->wait = read_switch(reader, "wait", false, "\"wait\" must be true or false");
    join->overview = read_switch(reader, "overview", false, "\"overview\" must be true or false");
    join->news = read_switch(reader, "news", false, "\"news\" must be true or false");
    join->unattended =
        read_switch(reader, "unattended", false, "\"unattended\" must be true or false");
    join->name_on_request =
        read_switch(reader, "name_on_request", false, "\"name_on_request\" must be true or false");
    join->world = read_string(reader, "world", "\"world\" must be a string");
    join->token = read_string(reader, "token", "\"token\" must be a string");
    join->host_token = read_string(reader, "host_token", "\"host_token\" must be a string");
    join->password = read_string(reader, "password", "\"password\" must be a string");
    join->browser = cJSON_GetStringValue(member(
        reader, "browser", is_browser_id, "\"browser\" must be a string of at most 64 bytes"));
    join->knows =
        member(reader, "knows", is_list_of_strings, "\"knows\" must be a list of strings");
    const char *name = read_string(reader, "name", "\"name\" must be a string");
    join->name = name != NULL ? name : "";
    read_options(reader, join, sentence);
}

static uint32_t read_needed(KeyReader *reader, const char *key, Range range, const char *fault)
{
    int64_t number = read_whole(reader, key, (Range){range.min, range.max, -1}, fault);
    if (number < 0)
        reader->fault = fault;
    return (uint32_t)number;
}

static const char *read_object(const cJSON *object, ClientMessage *message)
{
    static const char *const TYPES[] = {"join",  "input", "leave", "ping", "again", "command",
                                        "cheer", "vote",  "ready", "team", NULL};
    static const char BAD_TYPE[] =
        "\"type\" must be join, input, leave, ping, again, command, cheer, vote, ready or team";
    KeyReader reader = {.object = object};
    int type = read_choice(&reader, "type", TYPES, -1, BAD_TYPE);
    if (type < 0)
        return BAD_TYPE;

    message->type = (ClientMessageType)type;
    switch (message->type) {
    case MESSAGE_JOIN: read_join(&reader, &message->join, TEXT_IN(message->sentence)); break;
    case MESSAGE_INPUT:
        reader.fault = input_json_read(object, &message->input.input);
        message->input.tick = read_whole(&reader, "tick", (Range){0, MAX_TICK, 0},
                                         "\"tick\" must be a whole number, and not negative");
        break;
    case MESSAGE_PING:
        message->ping.id =
            (uint32_t)read_whole(&reader, "id", (Range){0, UINT32_MAX, 0},
                                 "\"id\" must be a whole number from 0 to 4294967295");
        message->ping.may_ride =
            read_switch(&reader, "ride", false, "\"ride\" must be true or false");
        break;
    case MESSAGE_CHEER:
        message->cheer.kind = read_needed(&reader, "cheer", (Range){.max = 5},
                                          "\"cheer\" must be a whole number from 0 to 5");
        message->cheer.seat = (int)read_whole(&reader, "player", (Range){0, MAX_SEATS - 1, -1},
                                              "\"player\" must be a whole number from 0 to 31");
        break;
    case MESSAGE_VOTE:
        message->round = read_needed(&reader, "round", (Range){.min = 1, .max = 20},
                                     "\"round\" must be a whole number from 1 to 20");
        break;
    case MESSAGE_TEAM:
        message->team = read_needed(&reader, "team", (Range){.max = MAX_TEAMS - 1},
                                    "\"team\" must be a whole number from 0 to 3");
        break;
    case MESSAGE_READY:
    case MESSAGE_AGAIN:
        message->for_all = read_switch(&reader, "all", false, "\"all\" must be true or false");
        break;
    case MESSAGE_BATCH:
    case MESSAGE_LEAVE:
    case MESSAGE_COMMAND: break;
    }
    return reader.fault;
}

/* cJSON would end a string at \u0000, and so take "breakout\u0000!" for "breakout". */
static void defuse_escaped_nuls(char *json)
{
    for (char *escape = strchr(json, '\\'); escape != NULL && escape[1] != '\0';
         escape = strchr(escape + 2, '\\')) {
        if (strncmp(escape, "\\u0000", 6) == 0)
            escape[5] = '1';
    }
}

static cJSON *parse(Bytes bytes)
{
    if (bytes.size == 0 || memchr(bytes.data, '\0', bytes.size) != NULL)
        return NULL;
    char *json = strndup((const char *)bytes.data, bytes.size);
    if (json == NULL)
        return NULL;
    defuse_escaped_nuls(json);
    cJSON *root = cJSON_ParseWithOpts(json, NULL, true);
    free(json);
    return root;
}

void client_message_read(Bytes bytes, ClientMessage *message)
{
    cJSON *root = parse(bytes);
    message->json = root;
    message->fault = root == NULL           ? "the message is not valid JSON"
                     : cJSON_IsObject(root) ? read_object(root, message)
                                            : "a message must be a JSON object";
}

void client_message_free(ClientMessage *message)
{
    cJSON_Delete(message->json);
    message->json = NULL;
}
