#include "server/admin/orders.h"

#include "proto/json/json_keys.h"
#include "server/base/allocate.h"
#include "server/base/clock.h"
#include "server/hub/admin_actions.h"
#include "server/hub/observer.h"

static const char *text_of(const cJSON *order, const char *key)
{
    const char *text = json_member_text(order, key);
    return text != NULL ? text : "";
}

static bool remove_guest(Hub *hub, const cJSON *order)
{
    double guest = cJSON_GetNumberValue(json_member(order, "guest"));
    return guest >= 0 && guest <= UINT32_MAX &&
           hub_remove_guest(hub, text_of(order, "room"), (uint32_t)guest,
                            cJSON_GetStringValue(json_member(order, "name")), clock_ms());
}

static void close_room(Hub *hub, const char *name, cJSON *answer)
{
    const Room *room = hub_find_room(hub, name);
    char series[PARTY_ID_SIZE] = "";
    if (room != NULL && room_run(room) != NULL)
        text_copy(series, PARTY_ID_SIZE, room_run(room)->series);
    if (series[0] != '\0')
        cJSON_AddStringToObject(answer, "series", series);
    cJSON_AddBoolToObject(answer, "done", hub_close_room(hub, name, clock_ms()));
}

cJSON *orders_obey(void *context, const cJSON *order)
{
    Admin *admin = context;
    Hub *hub = admin->server->hub;
    const char *act = text_of(order, "act");
    cJSON *answer = cJSON_CreateObject();
    if (string_equal(act, "rooms")) {
        cJSON *rooms = cJSON_AddArrayToObject(answer, "rooms");
        cJSON_AddNumberToObject(answer, "total",
                                hub_describe_rooms(hub, text_of(order, "find"), rooms));
    } else if (string_equal(act, "close")) {
        close_room(hub, text_of(order, "room"), answer);
    } else if (string_equal(act, "delete")) {
        cJSON_AddBoolToObject(answer, "done", hub_delete_results(hub, text_of(order, "id")));
    } else if (string_equal(act, "remove")) {
        cJSON_AddBoolToObject(answer, "done", remove_guest(hub, order));
    } else if (string_equal(act, "bans")) {
        bans_read(&admin->bans, json_member(order, "bans"), admin_now_s());
        hub_enforce_bans(hub, clock_ms());
    } else if (string_equal(act, "sign_in")) {
        guard_sign_in(&admin->guard, text_of(order, "session"));
    }
    return answer;
}

typedef struct GivenOrder {
    cJSON *own_answer;
    PeersCallback *done;
    void *context;
} GivenOrder;

static void gather(void *context, const cJSON *others, bool whole)
{
    GivenOrder *given = context;
    cJSON *answers = others != NULL ? cJSON_Duplicate(others, true) : cJSON_CreateArray();
    cJSON_AddItemToArray(answers, given->own_answer);
    given->done(given->context, answers, whole);
    cJSON_Delete(answers);
    free(given);
}

void orders_give(Admin *admin, cJSON *order, PeersCallback *done, void *context)
{
    GivenOrder *given = allocate(sizeof *given);
    *given = (GivenOrder){orders_obey(admin, order), done, context};
    if (admin->peers != NULL)
        peers_ask(admin->peers, order, gather, given);
    else
        gather(given, NULL, admin->server->settings->redis == NULL);
    cJSON_Delete(order);
}
