#include "server/sim/state_reader.h"

#include "common/state.h"
#include "common/text.h"
#include "proto/field_table.h"

#include <float.h>
#include <math.h>

/* -1 if it is not among them. */
static int index_of(const char *const *names, const char *name)
{
    for (int i = 0; name != NULL && names[i] != NULL; i++) {
        if (string_equal(names[i], name))
            return i;
    }
    return -1;
}

static bool fail_with_choices(JsonProblem *problem, const JsonPath *path, const char *lead,
                              const char *const *names)
{
    char list[sizeof problem->message];
    Text text = TEXT_IN(list);
    for (size_t i = 0; names[i] != NULL; i++) {
        text_add(&text, i > 0 ? ", " : "");
        text_add(&text, names[i]);
    }
    return json_fail(problem, path, "%s %s", lead, list);
}

bool state_check_keys(const cJSON *json, const char *const *keys, const JsonPath *path,
                      JsonProblem *problem)
{
    if (!cJSON_IsObject(json))
        return json_fail(problem, path, "must be an object");
    for (const cJSON *member = json->child; member != NULL; member = member->next) {
        JsonPath here = {path, member->string, 0};
        if (index_of(keys, member->string) < 0)
            return fail_with_choices(problem, &here, "unknown key; the keys here are", keys);
        if (cJSON_GetObjectItemCaseSensitive(json, member->string) != member)
            return json_fail(problem, &here, "appears twice");
    }
    return true;
}

static bool check_range(const Field *field, const cJSON *json, const JsonPath *path,
                        JsonProblem *problem)
{
    if (cJSON_IsNumber(json) && field_accepts(field, json->valuedouble))
        return true;
    double min, max;
    field_range(field, &min, &max);
    if (max == DBL_MAX)
        return json_fail(problem, path, "must be a finite number");
    bool whole = field->type != FIELD_F64 && field->type != FIELD_FIXED;
    return json_fail(problem, path, "must be a %snumber from %.10g to %.10g", whole ? "whole " : "",
                     min, whole ? floor(max) : max);
}

bool state_read_number(const Field *field, void *owner, const cJSON *json, const JsonPath *path,
                       JsonProblem *problem)
{
    if (field->type == FIELD_BOOL)
        return cJSON_IsBool(json) ? field_set_number(field, owner, cJSON_IsTrue(json))
                                  : json_fail(problem, path, "must be true or false");
    if (field->type == FIELD_ENUM)
        return field_set_number(field, owner, index_of(field->names, cJSON_GetStringValue(json))) ||
               fail_with_choices(problem, path, "must be one of", field->names);
    return check_range(field, json, path, problem) &&
           field_set_number(field, owner, json->valuedouble);
}

bool state_read_required(const Field *field, void *owner, const cJSON *object, const JsonPath *path,
                         JsonProblem *problem)
{
    JsonPath here = {path, field->name, 0};
    const cJSON *json = cJSON_GetObjectItemCaseSensitive(object, field->name);
    return json != NULL ? state_read_number(field, owner, json, &here, problem)
                        : json_fail(problem, &here, "is missing");
}

bool state_read_optional(const Field *field, void *owner, const cJSON *object, const JsonPath *path,
                         JsonProblem *problem)
{
    return cJSON_GetObjectItemCaseSensitive(object, field->name) == NULL ||
           state_read_required(field, owner, object, path, problem);
}

static bool read_text(const Field *field, uint8_t *owner, const cJSON *json, const JsonPath *path,
                      JsonProblem *problem)
{
    Bytes text = cJSON_IsString(json) ? bytes_of_string(json->valuestring) : (Bytes){0};
    if (text.data == NULL || text.size > field->capacity || !utf8_valid(text))
        return json_fail(problem, path, "must be a string of at most %d bytes of UTF-8",
                         field->capacity);
    memory_copy(owner + field->offset, text.data, text.size);
    field_set_count(field, owner, (uint32_t)text.size);
    return true;
}

static bool read_element(const Field *field, uint8_t *element, const cJSON *json,
                         const JsonPath *path, JsonProblem *problem)
{
    if (field->type == FIELD_LIST) {
        state_reset(field->members, element);
        return state_read(field->members, element, json, path, problem);
    }
    if (!check_range(field, json, path, problem))
        return false;
    *element = (uint8_t)json->valuedouble;
    return true;
}

static bool read_array(const Field *field, uint8_t *owner, const cJSON *json, const JsonPath *path,
                       JsonProblem *problem)
{
    if (!cJSON_IsArray(json) || cJSON_GetArraySize(json) > field->capacity)
        return json_fail(problem, path, "must be an array of at most %d elements", field->capacity);
    uint32_t count = 0;
    for (const cJSON *element = json->child; element != NULL; element = element->next, count++) {
        JsonPath here = {path, NULL, (int)count};
        if (!read_element(field, owner + field_element(field, count), element, &here, problem))
            return false;
    }
    field_set_count(field, owner, count);
    return true;
}

static bool read_value(const Field *field, uint8_t *owner, const cJSON *json, const JsonPath *path,
                       JsonProblem *problem)
{
    switch (field->type) {
    case FIELD_OBJECT:
        return state_read(field->members, owner + field->offset, json, path, problem);
    case FIELD_TEXT: return read_text(field, owner, json, path, problem);
    case FIELD_BYTES:
    case FIELD_LIST: return read_array(field, owner, json, path, problem);
    default: return state_read_number(field, owner, json, path, problem);
    }
}

bool state_read(const Field *fields, void *state, const cJSON *json, const JsonPath *path,
                JsonProblem *problem)
{
    const char *keys[MAX_TABLE_FIELDS + 1] = {0};
    for (size_t i = 0; fields[i].name != NULL; i++)
        keys[i] = fields[i].name;
    if (!state_check_keys(json, keys, path, problem))
        return false;

    for (const cJSON *member = json->child; member != NULL; member = member->next) {
        JsonPath here = {path, member->string, 0};
        if (!read_value(field_find(fields, member->string), state, member, &here, problem))
            return false;
    }
    return true;
}
