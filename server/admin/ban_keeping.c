#include "server/admin/ban_keeping.h"

#include <math.h>
#include <stdio.h>

#include "server/admin/orders.h"
#include "server/base/allocate.h"
#include "server/base/clock.h"
#include "server/base/json_print.h"
#include "server/hub/admin_actions.h"
#include "server/storage/store.h"

#define NOTE "bans"

enum {
    RETRY_MS = 1000,
};

static void on_retry(uv_timer_t *timer)
{
    ban_keeping_refresh(timer->data);
}

static void on_read(void *context, const StoreReply *reply)
{
    Admin *admin = context;
    admin->reading_bans = false;
    bool failed = reply->status != STORE_OK;
    if ((failed || admin->bans_stale) && !uv_is_closing((uv_handle_t *)&admin->timer))
        uv_timer_start(&admin->timer, on_retry, RETRY_MS, 0);
    if (failed)
        return;
    cJSON *json = cJSON_ParseWithLength((const char *)reply->file.data, reply->file.size);
    bans_read(&admin->bans, json, admin_now_s());
    cJSON_Delete(json);
    hub_enforce_bans(admin->server->hub, clock_ms());
}

void ban_keeping_refresh(Admin *admin)
{
    admin->bans_stale = admin->reading_bans;
    if (admin->reading_bans)
        return;
    admin->reading_bans = true;
    store_read(admin->server->store, (StoreQuery){.kind = READ_NOTE, .key = NOTE}, on_read, admin);
}

typedef struct BanSharing {
    int awaited; /* of the store and the processes */
    bool whole;
    void (*done)(void *context, bool whole);
    void *context;
} BanSharing;

static void settle(BanSharing *sharing, bool succeeded)
{
    sharing->whole &= succeeded;
    if (--sharing->awaited > 0)
        return;
    sharing->done(sharing->context, sharing->whole);
    free(sharing);
}

static void on_stored(void *sharing, const StoreReply *reply)
{
    settle(sharing, reply->status == STORE_OK);
}

static void on_told(void *sharing, const cJSON *answers, bool whole)
{
    (void)answers;
    settle(sharing, whole);
}

void ban_keeping_share(Admin *admin, void (*done)(void *context, bool whole), void *context)
{
    BanSharing *sharing = allocate(sizeof *sharing);
    *sharing = (BanSharing){.awaited = 2, .whole = true, .done = done, .context = context};
    char *text = json_print(bans_json(&admin->bans, admin_now_s()));
    store_set_note(admin->server->store, NOTE, text, on_stored, sharing);
    free(text);

    cJSON *order = cJSON_CreateObject();
    cJSON_AddStringToObject(order, "act", "bans");
    cJSON_AddItemToObject(order, "bans", bans_json(&admin->bans, admin_now_s()));
    orders_give(admin, order, on_told, sharing);
}

const char *ban_keeping_bar(void *context, const char *address, const char *room)
{
    Admin *admin = context;
    double now_s = admin_now_s();
    if (bans_find(&admin->bans, BAN_ROOM, room, now_s) != NULL)
        return ROOM_CLOSED_BY_OPERATOR;
    const OperatorBan *ban = bans_find(&admin->bans, BAN_ADDRESS, address, now_s);
    if (ban == NULL)
        return NULL;
    double minutes = ceil((ban->until_s - now_s) / 60);
    bool in_hours = minutes > 120;
    snprintf(admin->sentence, sizeof admin->sentence,
             "The server's operator has banned your address, for another %.0f %s.",
             in_hours ? ceil(minutes / 60) : minutes, in_hours ? "h" : "min");
    return admin->sentence;
}
