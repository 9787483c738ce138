/* What the lobby shows of a level set. */
#pragma once

#include "common/memory.h"

#include <cjson/cJSON.h>

/* {"name", "source", "authors", "credit", "levels", "playable"}: the last are counts. */
cJSON *set_summary_create(const char *name, const char *source, Bytes content);

/* Adds "preview": the first levels as rows of symbols, and "palette": each symbol's colour. */
void set_summary_add_preview(cJSON *summary, Bytes content);
