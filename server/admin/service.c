#include "server/admin/service.h"

#include <string.h>

#include "server/admin/access.h"
#include "server/admin/ban_keeping.h"
#include "server/admin/orders.h"
#include "server/admin/routes.h"
#include "server/base/allocate.h"
#include "server/base/log.h"
#include "server/hub/order.h"

enum {
    SOUND_TOKEN_LENGTH = 16,
};

static bool blocks(void *context, const char *text)
{
    const Admin *admin = context;
    return blocked_words_match(&admin->words, text);
}

static bool load_words(BlockedWords *words, const char *path)
{
    char problem[256];
    Text text = TEXT_IN(problem);
    if (!blocked_words_load(words, path, &text)) {
        log_error("cannot read --blocked-words %s: %s", path, problem);
        return false;
    }
    if (words->count == 0)
        log_warn("--blocked-words %s has no words, so it blocks nothing", path);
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
    order_set_doorkeeper(server->hub, &(Doorkeeper){admin, ban_keeping_bar, blocks});
    admin_add_routes(admin);
    access_add_metrics_route(admin);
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
