/* Reads the keys of a JSON object, which may be NULL. A key that is null counts as left out. */
#pragma once

#include <cJSON.h>
#include <stddef.h>

/* NULL for a key that is left out. */
static inline const cJSON *json_member(const cJSON *object, const char *key)
{
    const cJSON *value = cJSON_GetObjectItemCaseSensitive(object, key);
    return cJSON_IsNull(value) ? NULL : value;
}

/* NULL unless the key holds a string. */
static inline const char *json_member_text(const cJSON *object, const char *key)
{
    return cJSON_GetStringValue(json_member(object, key));
}
