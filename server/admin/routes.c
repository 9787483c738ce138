#include "server/admin/routes.h"

#include <stdio.h>

#include "server/admin/access.h"
#include "server/admin/acts.h"
#include "server/admin/listings.h"
#include "server/site/page.h"

#define NOTHING "There is nothing at this address."

static const struct {
    const char *name;
    bool changes; /* something, so it takes POST */
    void (*act)(Admin *admin, HttpRequest *request);
} ACTS[] = {
    {"rooms", false, acts_list_rooms},
    {"close", true, acts_close_room},
    {"remove", true, acts_remove_guest},
    {"bans", false, acts_list_bans},
    {"ban", true, acts_ban},
    {"unban", true, acts_unban},
    {"results", false, listings_send_results},
    {"parties", false, listings_send_parties},
    {"delete", true, acts_delete_result},
    {"backup", false, acts_send_backup},
};

static void answer_api(void *admin, HttpRequest *request)
{
    if (!access_is_operator(admin, request))
        return;
    size_t i = 0;
    while (i < COUNT_OF(ACTS) && !string_equal(ACTS[i].name, http_path_rest(request)))
        i++;
    if (i == COUNT_OF(ACTS))
        http_respond_error(request, 404, NOTHING);
    else if (ACTS[i].changes != http_is_post(request))
        http_respond_error(request, 405, ACTS[i].changes ? "Use POST." : "Use GET.");
    else
        ACTS[i].act(admin, request);
}

static void get_page(void *context, HttpRequest *request)
{
    (void)context;
    http_forbid_framing(request);
    page_send_file(request, "admin/admin.html");
}

static void get_page_file(void *context, HttpRequest *request)
{
    (void)context;
    http_forbid_framing(request);
    char name[64];
    snprintf(name, sizeof name, "admin/%s", http_path_rest(request));
    if (http_path_rest(request)[0] == '\0')
        http_respond(request,
                     &(HttpResponse){.status = 302, .type = HTTP_TEXT, .location = "../admin"});
    else
        page_send_file(request, name);
}

static void answer_nothing(void *context, HttpRequest *request)
{
    (void)context;
    http_respond_error(request, 404, NOTHING);
}

void admin_add_routes(Admin *admin)
{
    Routes *routes = admin->server->routes;
    bool offered = admin->server->settings->admin_token != NULL;
    http_route(routes, "/admin", offered ? get_page : answer_nothing, NULL);
    http_route(routes, "/admin/:file", offered ? get_page_file : answer_nothing, NULL);
    http_private_route(routes, "/api/admin/:act", offered ? answer_api : answer_nothing, admin);
}
