#include "server/storage/name_list.h"

#include "common/text.h"
#include "server/base/json_print.h"

static double guest_of(const cJSON *entry)
{
    return cJSON_GetNumberValue(cJSON_GetObjectItemCaseSensitive(entry, "guest"));
}

static const char *name_of(const cJSON *entry)
{
    return cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(entry, "name"));
}

static cJSON *find(const cJSON *list, double guest)
{
    cJSON *entry = list != NULL && guest > 0 ? list->child : NULL;
    while (entry != NULL && guest_of(entry) != guest)
        entry = entry->next;
    return entry;
}

/* False if it had that name already, or has none. */
static bool rename_entry(cJSON *entry, const char *name)
{
    if (name == NULL || name_of(entry) == NULL || string_equal(name, name_of(entry)))
        return false;
    return cJSON_ReplaceItemInObjectCaseSensitive(entry, "name", cJSON_CreateString(name));
}

void name_list_set(cJSON *list, uint32_t guest, const char *name)
{
    cJSON *entry = find(list, guest);
    if (entry != NULL) {
        rename_entry(entry, name);
        return;
    }
    if (cJSON_GetArraySize(list) == MAX_LISTED_NAMES)
        cJSON_DeleteItemFromArray(list, 0);
    entry = cJSON_CreateObject();
    cJSON_AddNumberToObject(entry, "guest", guest);
    cJSON_AddStringToObject(entry, "name", name);
    cJSON_AddItemToArray(list, entry);
}

const char *name_list_find(const cJSON *list, uint32_t guest)
{
    return name_of(find(list, guest));
}

bool name_list_apply(const cJSON *list, cJSON *json)
{
    bool changed = rename_entry(json, name_of(find(list, guest_of(json))));
    for (cJSON *part = json != NULL ? json->child : NULL; part != NULL; part = part->next)
        changed |= name_list_apply(list, part);
    return changed;
}

char *name_list_rewrite(const cJSON *list, const char *text)
{
    cJSON *json = cJSON_Parse(text);
    if (name_list_apply(list, json))
        return json_print(json);
    cJSON_Delete(json);
    return NULL;
}

void name_list_update(const cJSON *list, const char **text)
{
    char *rewritten = name_list_rewrite(list, *text);
    if (rewritten == NULL)
        return;
    free((char *)*text);
    *text = rewritten;
}
