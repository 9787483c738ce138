#include "server/admin/acts.h"

#include <stdio.h>

#include "server/admin/access.h"
#include "server/admin/ban_keeping.h"
#include "server/admin/orders.h"
#include "server/base/allocate.h"
#include "server/base/json_print.h"
#include "server/base/log.h"
#include "server/room/definitions.h"
#include "server/storage/download.h"

#define UNHEARD "A process of the cluster did not answer. Try again."

enum {
    /* Longer than any client tries to open a room again that it has lost. */
    CLOSED_ROOM_MINUTES = 10,
    USUAL_BAN_MINUTES = 60,
    MAX_BAN_MINUTES = 366 * 24 * 60,
};

/* An act that is waiting for the store or the cluster. */
typedef struct PendingAct {
    Admin *admin;
    HttpRequest *request;
    cJSON *facts;               /* for the log, once it is done */
    bool room_found;            /* whose results are being deleted */
    char series[PARTY_ID_SIZE]; /* of the party that is being closed, or "" */
} PendingAct;

static PendingAct *begin(Admin *admin, HttpRequest *request, const char *act)
{
    PendingAct *pending = allocate(sizeof *pending);
    *pending = (PendingAct){.admin = admin, .request = request, .facts = cJSON_CreateObject()};
    cJSON_AddStringToObject(pending->facts, "act", act);
    return pending;
}

static void log_done(PendingAct *pending)
{
    cJSON_AddStringToObject(pending->facts, "by",
                            address_text(http_address(pending->request)).text);
    log_audit("operator", pending->facts);
    pending->facts = NULL;
}

static void fail(PendingAct *pending, int status, const char *message)
{
    http_respond_error(pending->request, status, message);
    cJSON_Delete(pending->facts);
    free(pending);
}

static void succeed(PendingAct *pending)
{
    log_done(pending);
    http_respond(pending->request, &(HttpResponse){.body = bytes_of_string("{\"done\":true}")});
    free(pending);
}

static void on_erased(void *context, const StoreReply *reply)
{
    PendingAct *pending = context;
    char message[512];
    if (reply->status != STORE_OK) {
        snprintf(message, sizeof message, "The store could not delete the results: %s",
                 reply->problem);
        fail(pending, 503, message);
    } else if (reply->count == 0 && !pending->room_found) {
        fail(pending, 404, "There is no such result.");
    } else {
        succeed(pending);
    }
}

/* Each of these readers answers the request if it fails. */

static bool read_room(HttpRequest *request, char room[ROOM_NAME_SIZE])
{
    const char *text = http_query(request, "room");
    if (text != NULL && room_name_read(text, room))
        return true;
    http_respond_error(request, 400, "\"room\" must be a room's name.");
    return false;
}

static bool read_address(HttpRequest *request, AddressText *household)
{
    const char *text = http_query(request, "address");
    Address address;
    if (text == NULL || !address_read_host(text, &address)) {
        http_respond_error(request, 400, "\"address\" must be an IP address, such as 192.0.2.7.");
        return false;
    }
    *household = address_text(address_household(address));
    return true;
}

/* Rooms and guests. */

static bool was_done(const cJSON *answers)
{
    bool done = false;
    for (const cJSON *answer = answers->child; answer != NULL; answer = answer->next)
        done |= cJSON_IsTrue(cJSON_GetObjectItemCaseSensitive(answer, "done"));
    return done;
}

static void send_rooms(void *request, const cJSON *answers, bool whole)
{
    cJSON *body = cJSON_CreateObject();
    cJSON *rooms = cJSON_AddArrayToObject(body, "rooms");
    double total = 0;
    for (const cJSON *answer = answers->child; answer != NULL; answer = answer->next) {
        const cJSON *own = cJSON_GetObjectItemCaseSensitive(answer, "rooms");
        for (const cJSON *room = own != NULL ? own->child : NULL; room != NULL; room = room->next)
            cJSON_AddItemToArray(rooms, cJSON_Duplicate(room, true));
        total += cJSON_GetNumberValue(cJSON_GetObjectItemCaseSensitive(answer, "total"));
    }
    cJSON_AddNumberToObject(body, "total", total);
    cJSON_AddBoolToObject(body, "whole", whole);
    http_respond_json(request, json_print(body));
}

void acts_list_rooms(Admin *admin, HttpRequest *request)
{
    const char *find = http_query(request, "find");
    cJSON *order = cJSON_CreateObject();
    cJSON_AddStringToObject(order, "act", "rooms");
    cJSON_AddStringToObject(order, "find", find != NULL ? find : "");
    orders_give(admin, order, send_rooms, request);
}

/* The room's last write erases them too, but the operator is told only once they are gone. */
static void on_name_barred(void *context, bool whole)
{
    (void)whole;
    PendingAct *pending = context;
    if (pending->series[0] != '\0')
        store_erase(pending->admin->server->store, pending->series, on_erased, pending);
    else
        succeed(pending);
}

static void on_closed(void *context, const cJSON *answers, bool whole)
{
    PendingAct *pending = context;
    if (!was_done(answers)) {
        fail(pending, whole ? 404 : 503, whole ? "There is no such room." : UNHEARD);
        return;
    }
    pending->room_found = true;
    for (const cJSON *answer = answers->child; answer != NULL; answer = answer->next) {
        const cJSON *series = cJSON_GetObjectItemCaseSensitive(answer, "series");
        if (cJSON_IsString(series))
            text_copy(pending->series, sizeof pending->series, series->valuestring);
    }
    const char *room = cJSON_GetObjectItemCaseSensitive(pending->facts, "room")->valuestring;
    double now_s = admin_now_s();
    bans_set(&pending->admin->bans, BAN_ROOM, room, now_s + 60 * CLOSED_ROOM_MINUTES, now_s);
    ban_keeping_share(pending->admin, on_name_barred, pending);
}

void acts_close_room(Admin *admin, HttpRequest *request)
{
    char room[ROOM_NAME_SIZE];
    if (!read_room(request, room))
        return;
    PendingAct *pending = begin(admin, request, "close");
    cJSON_AddStringToObject(pending->facts, "room", room);
    orders_give(admin, cJSON_Duplicate(pending->facts, true), on_closed, pending);
}

static void on_removed(void *pending, const cJSON *answers, bool whole)
{
    if (was_done(answers))
        succeed(pending);
    else
        fail(pending, whole ? 404 : 503, whole ? "There is no such guest in that room." : UNHEARD);
}

void acts_remove_guest(Admin *admin, HttpRequest *request)
{
    char room[ROOM_NAME_SIZE];
    uint32_t guest = UINT32_MAX;
    if (!read_room(request, room) || !http_query_number(request, "guest", &guest))
        return;
    if (guest == UINT32_MAX) {
        http_respond_error(request, 400, "\"guest\" must be a guest's number.");
        return;
    }
    PendingAct *pending = begin(admin, request, "remove");
    cJSON_AddStringToObject(pending->facts, "room", room);
    cJSON_AddNumberToObject(pending->facts, "guest", guest);
    /* The name stays out of the log, from which nothing can be deleted. */
    cJSON *order = cJSON_Duplicate(pending->facts, true);
    if (http_query(request, "name") != NULL)
        cJSON_AddStringToObject(order, "name", http_query(request, "name"));
    orders_give(admin, order, on_removed, pending);
}

/* Bans. */

void acts_list_bans(Admin *admin, HttpRequest *request)
{
    cJSON *body = cJSON_CreateObject();
    cJSON_AddItemToObject(body, "bans", bans_json(&admin->bans, admin_now_s()));
    http_respond_json(request, json_print(body));
}

static void on_bans_shared(void *pending, bool whole)
{
    if (whole) {
        succeed(pending);
        return;
    }
    log_done(pending);
    fail(pending, 503,
         "It holds here for now, but the store or another process missed it. Try again.");
}

void acts_ban(Admin *admin, HttpRequest *request)
{
    AddressText address;
    uint32_t minutes = USUAL_BAN_MINUTES;
    if (!read_address(request, &address) || !http_query_number(request, "minutes", &minutes) ||
        !access_confirms_ban(request, address.text))
        return;
    double now_s = admin_now_s();
    if (minutes < 1 || minutes > MAX_BAN_MINUTES) {
        http_respond_error(request, 400, "\"minutes\" must be from 1 to 527040, which is a year.");
    } else if (!bans_set(&admin->bans, BAN_ADDRESS, address.text, now_s + 60.0 * minutes, now_s)) {
        http_respond_error(request, 400, "There are 1024 bans, which is the most. Lift one first.");
    } else {
        PendingAct *pending = begin(admin, request, "ban");
        cJSON_AddStringToObject(pending->facts, "address", address.text);
        cJSON_AddNumberToObject(pending->facts, "minutes", minutes);
        ban_keeping_share(admin, on_bans_shared, pending);
    }
}

void acts_unban(Admin *admin, HttpRequest *request)
{
    char room[ROOM_NAME_SIZE];
    AddressText address;
    bool is_room = http_query(request, "room") != NULL;
    if (!(is_room ? read_room(request, room) : read_address(request, &address)))
        return;
    const char *subject = is_room ? room : address.text;
    bans_set(&admin->bans, is_room ? BAN_ROOM : BAN_ADDRESS, subject, 0, admin_now_s());
    PendingAct *pending = begin(admin, request, "unban");
    cJSON_AddStringToObject(pending->facts, is_room ? "room" : "address", subject);
    ban_keeping_share(admin, on_bans_shared, pending);
}

/* What is stored. */

static void erase_from_store(void *context, const cJSON *answers, bool whole)
{
    /* A process that was not heard learns of it from the store, with its next write. */
    (void)whole;
    PendingAct *pending = context;
    pending->room_found = was_done(answers);
    store_erase(pending->admin->server->store,
                cJSON_GetObjectItemCaseSensitive(pending->facts, "id")->valuestring, on_erased,
                pending);
}

void acts_delete_result(Admin *admin, HttpRequest *request)
{
    const char *id = http_query(request, "id");
    size_t digits = id != NULL ? strspn(id, "0123456789abcdef") : 0;
    if (digits != REPLAY_ID_SIZE - 1 || id[digits] != '\0') {
        http_respond_error(request, 400, "\"id\" must be the 32 hex digits of a game or a party.");
        return;
    }
    PendingAct *pending = begin(admin, request, "delete");
    cJSON_AddStringToObject(pending->facts, "id", id);
    orders_give(admin, cJSON_Duplicate(pending->facts, true), erase_from_store, pending);
}

void acts_send_backup(Admin *admin, HttpRequest *request)
{
    PendingAct *pending = begin(admin, request, "backup");
    log_done(pending);
    free(pending);
    backup_download(admin->server->store, request);
}
