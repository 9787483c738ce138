#include "clients/native/json_reply.h"

#include <stdlib.h>

#include "clients/native/program.h"
#include "common/scalar.h"
#include "common/text.h"

cJSON *json_reply_parse(Bytes text)
{
    if (!utf8_valid(text))
        return NULL;
    /* cJSON may read a byte past the length that it is given. */
    char *terminated = must_have(calloc(text.size + 1, 1));
    memory_copy(terminated, text.data, text.size);
    cJSON *json = cJSON_Parse(terminated);
    free(terminated);
    return json;
}

const char *json_reply_string(const cJSON *object, const char *key)
{
    const cJSON *value = cJSON_GetObjectItemCaseSensitive(object, key);
    return cJSON_IsString(value) ? value->valuestring : "";
}

int json_reply_count(const cJSON *object, const char *key)
{
    const cJSON *value = cJSON_GetObjectItemCaseSensitive(object, key);
    return cJSON_IsNumber(value) ? (int)scalar_clamp(value->valuedouble, 0, 1e9) : 0;
}
