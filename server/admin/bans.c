#include "server/admin/bans.h"

#include "common/text.h"

static const char *const KIND_KEYS[] = {[BAN_ADDRESS] = "address", [BAN_ROOM] = "room"};

_Static_assert((int)ROOM_NAME_SIZE <= (int)ADDRESS_SIZE, "a room's name must fit a ban's subject");

static bool concerns(const OperatorBan *ban, BanKind kind, const char *subject)
{
    return ban->kind == kind && string_equal(ban->subject, subject);
}

const OperatorBan *bans_find(const BanList *list, BanKind kind, const char *subject, double now_s)
{
    for (const OperatorBan *ban = list->all; ban < list->all + list->count; ban++) {
        if (concerns(ban, kind, subject) && ban->until_s > now_s)
            return ban;
    }
    return NULL;
}

bool bans_set(BanList *list, BanKind kind, const char *subject, double until_s, double now_s)
{
    for (uint32_t i = list->count; i-- > 0;) {
        if (list->all[i].until_s <= now_s || concerns(&list->all[i], kind, subject))
            ARRAY_REMOVE(list->all, list->count, i);
    }
    if (until_s <= now_s)
        return true;
    if (list->count == MAX_OPERATOR_BANS)
        return false;
    OperatorBan *ban = &list->all[list->count++];
    *ban = (OperatorBan){.kind = kind, .until_s = until_s};
    text_copy(ban->subject, sizeof ban->subject, subject);
    return true;
}

cJSON *bans_json(const BanList *list, double now_s)
{
    cJSON *array = cJSON_CreateArray();
    for (const OperatorBan *ban = list->all; ban < list->all + list->count; ban++) {
        if (ban->until_s <= now_s)
            continue;
        cJSON *json = cJSON_CreateObject();
        cJSON_AddStringToObject(json, KIND_KEYS[ban->kind], ban->subject);
        cJSON_AddNumberToObject(json, "until", ban->until_s);
        cJSON_AddItemToArray(array, json);
    }
    return array;
}

void bans_read(BanList *list, const cJSON *json, double now_s)
{
    list->count = 0;
    const cJSON *item;
    cJSON_ArrayForEach(item, json)
    {
        double until_s = cJSON_GetNumberValue(cJSON_GetObjectItemCaseSensitive(item, "until"));
        for (BanKind kind = BAN_ADDRESS; kind <= BAN_ROOM && until_s < UINT32_MAX; kind++) {
            const cJSON *subject = cJSON_GetObjectItemCaseSensitive(item, KIND_KEYS[kind]);
            if (cJSON_IsString(subject))
                bans_set(list, kind, subject->valuestring, until_s, now_s);
        }
    }
}
