/* Reads a server's JSON leniently: whatever is missing or of the wrong type counts as empty. */
#pragma once

#include <cJSON.h>

#include "common/memory.h"

/* NULL unless `text` is JSON in valid UTF-8. The rest take NULL for an empty object. */
cJSON *json_reply_parse(Bytes text);
const char *json_reply_string(const cJSON *object, const char *key);
/* A whole number from 0 to a billion. */
int json_reply_count(const cJSON *object, const char *key);
