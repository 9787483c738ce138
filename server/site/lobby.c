#include "server/site/lobby.h"

#include "common/worlds.h"
#include "proto/json/world_json.h"
#include "server/base/json_print.h"
#include "server/room/opening.h"

static bool query_switch(HttpRequest *request, const char *key)
{
    const char *value = http_query(request, key);
    return value != NULL && !string_equal(value, "0") && !string_equal(value, "false");
}

/* If it is wrong, answers the request and returns false. */
static bool read_query(HttpRequest *request, LobbyQuery *query)
{
    *query = (LobbyQuery){
        .world = http_query(request, "world"),
        .mode = http_query(request, "mode"),
        .exact = query_switch(request, "exact"),
        .free_only = query_switch(request, "free"),
        .quick_only = query_switch(request, "quick"),
    };
    return http_query_number(request, "offset", &query->offset) &&
           http_query_number(request, "limit", &query->limit);
}

static void get_rooms(void *hub, HttpRequest *request)
{
    LobbyQuery query;
    if (read_query(request, &query))
        http_respond(request, &(HttpResponse){.body = hub_lobby_json(hub, query)});
}

static void get_worlds(void *context, HttpRequest *request)
{
    (void)context;
    cJSON *body = cJSON_CreateObject();
    cJSON *worlds = cJSON_AddArrayToObject(body, "worlds");
    for (const World *const *world = WORLDS; *world != NULL; world++)
        cJSON_AddItemToArray(worlds, world_json_describe(*world));
    http_respond_json(request, json_print(body));
}

/* What a party of so many minutes would play, for the form that opens one. */
static void get_plan(void *context, HttpRequest *request)
{
    (void)context;
    uint32_t minutes = 0;
    if (!http_query_number(request, "minutes", &minutes))
        return;
    cJSON *body = room_preview_party(minutes, WORLDS);
    if (body == NULL)
        http_respond_error(request, 400, "\"minutes\" must be a whole number from 0 to 60.");
    else
        http_respond_json(request, json_print(body));
}

/* That of the query's world and mode, or else of the first world that takes any. */
static const ContentKind *kind_asked_for(const HttpRequest *request)
{
    const char *name = http_query(request, "world"), *mode = http_query(request, "mode");
    if (name != NULL) {
        const World *world = worlds_find(name, mode != NULL ? mode : "");
        return world != NULL ? world_content_kind(world) : NULL;
    }
    const ContentKind *kind = NULL;
    for (const World *const *world = WORLDS; *world != NULL && kind == NULL; world++)
        kind = world_content_kind(*world);
    return kind;
}

static void get_level_sets(void *catalogue, HttpRequest *request)
{
    http_respond_json(request, catalogue_list_json(catalogue, kind_asked_for(request)));
}

static void get_level_set(void *catalogue, HttpRequest *request)
{
    char *json = catalogue_set_json(catalogue, kind_asked_for(request), http_path_rest(request));
    if (json == NULL)
        http_respond_error(request, 404, "There is no such level set.");
    else
        http_respond_json(request, json);
}

void lobby_add_routes(Routes *routes, Hub *hub, Catalogue *catalogue)
{
    http_route(routes, "/api/rooms", get_rooms, hub);
    http_route(routes, "/api/worlds", get_worlds, NULL);
    http_route(routes, "/api/plan", get_plan, NULL);
    http_route(routes, "/api/levels", get_level_sets, catalogue);
    http_route(routes, "/api/levels/:name", get_level_set, catalogue);
}
