#include "server/site/lobby.h"

static bool query_switch(HttpRequest *request, const char *key)
{
    const char *value = http_query(request, key);
    return value != NULL && !string_equal(value, "0") && !string_equal(value, "false");
}

bool lobby_read_query(HttpRequest *request, LobbyQuery *query)
{
    *query = (LobbyQuery){
        .world = http_query(request, "world"),
        .mode = http_query(request, "mode"),
        .exact = query_switch(request, "exact"),
        .free_only = query_switch(request, "free"),
    };
    return http_query_number(request, "offset", &query->offset) &&
           http_query_number(request, "limit", &query->limit);
}

static void get_rooms(void *hub, HttpRequest *request)
{
    LobbyQuery query;
    if (lobby_read_query(request, &query))
        http_respond(request, &(HttpResponse){.body = hub_lobby_json(hub, query)});
}

static void get_level_sets(void *catalogue, HttpRequest *request)
{
    http_respond_json(request, catalogue_list_json(catalogue));
}

static void get_level_set(void *catalogue, HttpRequest *request)
{
    char *json = catalogue_set_json(catalogue, http_path_rest(request));
    if (json == NULL)
        http_respond_error(request, 404, "There is no such level set.");
    else
        http_respond_json(request, json);
}

void lobby_add_routes(Routes *routes, Hub *hub, Catalogue *catalogue)
{
    http_route(routes, "/api/rooms", get_rooms, hub);
    http_route(routes, "/api/levels", get_level_sets, catalogue);
    http_route(routes, "/api/levels/:name", get_level_set, catalogue);
}
