#pragma once

#include <cJSON.h>
#include <stdlib.h>

#include "server/base/allocate.h"

/* On one line, for the caller to free. Deletes `json`. Like allocate, it aborts without memory. */
static inline char *json_print(cJSON *json)
{
    char *text = cJSON_PrintUnformatted(json);
    cJSON_Delete(json);
    if (text == NULL)
        out_of_memory();
    return text;
}
