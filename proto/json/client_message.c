#include "proto/json/client_message.h"

#include <stdlib.h>
#include <string.h>

#include "common/text.h"
#include "proto/json/input_json.h"
#include "proto/player_name.h"
#include "proto/record.h"

/* The first fault sticks, so that a message is read straight through and checked once. */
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

static bool copy_string(KeyReader *reader, const char *key, Text into, const char *fault)
{
    const char *string = read_string(reader, key, fault);
    text_add(&into, string != NULL ? string : "");
    return string != NULL;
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

static void read_join(KeyReader *reader, JoinMessage *join, Text sentence)
{
    static const char *const ROLES[] = {"player", "spectator", NULL};
    join->spectator = read_choice(reader, "role", ROLES, 0, "\"role\" must be player or spectator");
    int usual_rate = join->spectator ? DEFAULT_SPECTATOR_RATE : TICKS_PER_SECOND;
    join->rate = (uint32_t)read_whole(reader, "rate", (Range){1, TICKS_PER_SECOND, usual_rate},
                                      "\"rate\" must be a whole number from 1 to 60");
    join->fresh = read_switch(reader, "fresh", false, "\"fresh\" must be true or false");
    join->has_world =
        copy_string(reader, "world", TEXT_IN(join->world), "\"world\" must be a string");
    join->has_token =
        copy_string(reader, "token", TEXT_IN(join->token), "\"token\" must be a string");

    const char *name = read_string(reader, "name", "\"name\" must be a string");
    player_name_clean(name != NULL ? name : "", MAX_NAME_CHARACTERS + 1, TEXT_IN(join->name));

    reader->object = member(reader, "options", cJSON_IsObject, "\"options\" must be an object");
    copy_string(reader, "mode", TEXT_IN(join->mode), "the option \"mode\" must be a string");
    if (reader->fault == NULL && !room_options_read(reader->object, &join->options, sentence))
        reader->fault = sentence.data;
}

static const char *read_object(const cJSON *object, ClientMessage *message)
{
    static const char *const TYPES[] = {"join", "input", "leave", "ping", NULL};
    static const char BAD_TYPE[] = "\"type\" must be join, input, leave or ping";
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
        message->ping_id =
            (uint32_t)read_whole(&reader, "id", (Range){0, UINT32_MAX, 0},
                                 "\"id\" must be a whole number from 0 to 4294967295");
        break;
    case MESSAGE_LEAVE: break;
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

const char *client_message_read(Bytes bytes, ClientMessage *message)
{
    cJSON *root = parse(bytes);
    const char *fault = root == NULL           ? "the message is not valid JSON"
                        : cJSON_IsObject(root) ? read_object(root, message)
                                               : "a message must be a JSON object";
    cJSON_Delete(root);
    return fault;
}
