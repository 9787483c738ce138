#include "server/sim/expectation.h"

#include "proto/json/state_json.h"

#include <math.h>

typedef struct Description {
    char words[96];
} Description;

static Description describe(const cJSON *value)
{
    Description description;
    Text text = TEXT_IN(description.words);
    if (cJSON_IsNumber(value)) {
        state_json_write_number(value->valuedouble, &text);
    } else if (cJSON_IsString(value)) {
        state_json_write_string(bytes_of_string(value->valuestring), &text);
    } else if (cJSON_IsArray(value)) {
        text_add(&text, "an array of ");
        text_add_integer(&text, cJSON_GetArraySize(value));
    } else if (cJSON_IsBool(value)) {
        text_add(&text, cJSON_IsTrue(value) ? "true" : "false");
    } else {
        text_add(&text, cJSON_IsObject(value) ? "an object" : "null");
    }
    return description;
}

/* Without looking inside arrays and objects. */
static bool look_alike(const cJSON *expected, const cJSON *actual, double tolerance)
{
    if (cJSON_IsNumber(expected) && cJSON_IsNumber(actual))
        return fabs(expected->valuedouble - actual->valuedouble) <= tolerance;
    if (cJSON_IsArray(expected) && cJSON_IsArray(actual))
        return cJSON_GetArraySize(expected) == cJSON_GetArraySize(actual);
    return cJSON_IsObject(expected) ? cJSON_IsObject(actual)
                                    : cJSON_Compare(expected, actual, true);
}

bool expectation_met(const cJSON *expected, const cJSON *actual, double tolerance,
                     const JsonPath *path, JsonProblem *problem)
{
    if (actual == NULL)
        return json_fail(problem, path, "this world has no such field");
    if (!look_alike(expected, actual, tolerance))
        return json_fail(problem, path, "expected %s, but it is %s", describe(expected).words,
                         describe(actual).words);

    int index = 0;
    for (const cJSON *part = expected->child; part != NULL; part = part->next, index++) {
        JsonPath here = {path, part->string, index};
        const cJSON *counterpart = part->string != NULL
                                       ? cJSON_GetObjectItemCaseSensitive(actual, part->string)
                                       : cJSON_GetArrayItem(actual, index);
        if (!expectation_met(part, counterpart, tolerance, &here, problem))
            return false;
    }
    return true;
}
