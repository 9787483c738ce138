/*
 * Guests' names, as a JSON array of {"guest":7,"name":"Ada"}.
 *
 * Stored results and standings name a guest only in objects that begin like that, and a recording
 * holds only ids. So a name can be replaced in the store without knowing what else a text holds.
 */
#pragma once

#include <cJSON.h>
#include <stdbool.h>
#include <stdint.h>

enum {
    MAX_LISTED_NAMES = 2048, /* past these, the oldest gives way */
};

void name_list_set(cJSON *list, uint32_t guest, const char *name);
/* NULL if it has no such guest. */
const char *name_list_find(const cJSON *list, uint32_t guest);

/* Gives the list's names to those guests, wherever `json` names them. True if any was different. */
bool name_list_apply(const cJSON *list, cJSON *json);
/* The same for a text. The caller frees what it gives, which is NULL if nothing was different. */
char *name_list_rewrite(const cJSON *list, const char *text);
/* The same in place of a text from malloc, which may be NULL. */
void name_list_update(const cJSON *list, const char **text);
