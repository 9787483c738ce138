#include "server/admin/service.h"

#include <stdio.h>
#include <string.h>

#include "server/admin/access.h"
#include "server/admin/ban_keeping.h"
#include "server/admin/orders.h"
#include "server/admin/routes.h"
#include "server/admin/word_list.h"
#include "server/base/allocate.h"
#include "server/base/json_print.h"
#include "server/base/log.h"
#include "server/hub/admin_actions.h"

enum {
    SOUND_TOKEN_LENGTH = 16,
    MAX_OFFERED_NAMES = 32,
};

static bool blocks(void *context, const char *text)
{
    const Admin *admin = context;
    return blocked_words_match(&admin->words, text);
}

/* The page makes up the names of rooms, and has no list to check them by. */
static void get_allowed_room(void *admin, HttpRequest *request)
{
    const char *among = http_query(request, "among");
    if (among == NULL) {
        http_respond_error(request, 400, "\"among\" must be names of rooms, with commas between.");
        return;
    }
    char name[ROOM_NAME_SIZE];
    bool found = false;
    for (int tried = 0; tried < MAX_OFFERED_NAMES && *among != '\0' && !found; tried++) {
        char wish[ROOM_NAME_SIZE + 1];
        size_t length = strcspn(among, ",");
        snprintf(wish, sizeof wish, "%.*s", (int)length, among);
        found = room_name_read(wish, name) && !blocks(admin, name);
        among += length + (among[length] == ',');
    }
    cJSON *body = cJSON_CreateObject();
    cJSON_AddItemToObject(body, "room", found ? cJSON_CreateString(name) : cJSON_CreateNull());
    http_respond_json(request, json_print(body));
}

static bool load_words(BlockedWords *words, const char *path)
{
    char problem[256];
    Text text = TEXT_IN(problem);
    if (!word_list_load(words, path, &text)) {
        log_error("cannot read --blocked-words %s: %s", path, problem);
        return false;
    }
    if (words->count == 0)
        log_warn("--blocked-words %s has no words, so it blocks nothing", path);
    else
        log_info("--blocked-words %s has %zu %s", path, words->count,
                 words->count == 1 ? "entry" : "entries");
    return true;
}

static void on_listening(void *context)
{
    ban_keeping_refresh(context);
}

static void join_peers(Admin *admin)
{
    const char *redis = admin->server->settings->redis;
    RedisUrl url;
    if (redis == NULL || redis_url_read(redis, &url) != NULL)
        return;
    admin->peers = peers_open(&(PeersDef){.loop = admin->server->loop,
                                          .url = &url,
                                          .context = admin,
                                          .answer = orders_obey,
                                          .listening = on_listening});
}

static void await_bans(Admin *admin)
{
    uv_timer_init(admin->server->loop, &admin->timer);
    admin->timer.data = admin;
    ban_keeping_refresh(admin);
    while (admin->reading_bans)
        uv_run(admin->server->loop, UV_RUN_ONCE);
}

static bool start(Server *server, void **self)
{
    const Settings *settings = server->settings;
    Admin *admin = allocate(sizeof *admin);
    admin->server = server;
    if (settings->blocked_words != NULL && !load_words(&admin->words, settings->blocked_words)) {
        free(admin);
        return false;
    }
    if (settings->admin_token != NULL) {
        guard_set_token(&admin->guard, settings->admin_token);
        if (strlen(settings->admin_token) < SOUND_TOKEN_LENGTH)
            log_warn(
                "--admin-token is short enough to guess; `openssl rand -hex 16` makes a good one");
    }
    hub_set_moderator(server->hub, &(Moderator){admin, ban_keeping_bar, blocks});
    admin_add_routes(admin);
    access_add_metrics_route(admin);
    http_route(server->routes, "/api/allowed-room", get_allowed_room, admin);
    join_peers(admin);
    await_bans(admin);
    *self = admin;
    return true;
}

static void stop(void *self)
{
    Admin *admin = self;
    Peers *peers = admin->peers;
    admin->peers = NULL; /* an act that ends now must ask them nothing more */
    if (peers != NULL)
        peers_close(peers);
    uv_close((uv_handle_t *)&admin->timer, NULL);
}

static void destroy(void *self)
{
    Admin *admin = self;
    blocked_words_free(&admin->words);
    free(admin);
}

const Service ADMIN_SERVICE = {.start = start, .stop = stop, .destroy = destroy};
