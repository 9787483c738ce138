#include "server/admin/access.h"

#include <stdio.h>

#include "server/admin/orders.h"
#include "server/base/clock.h"
#include "server/base/log.h"
#include "server/site/status.h"

static void ignore_answers(void *context, const cJSON *answers, bool whole)
{
    (void)context, (void)answers, (void)whole;
}

/* The operator's next request may come to any process of a cluster. */
static void sign_in(Admin *admin, const char *session)
{
    cJSON *order = cJSON_CreateObject();
    cJSON_AddStringToObject(order, "act", "sign_in");
    cJSON_AddStringToObject(order, "session", session);
    orders_give(admin, order, ignore_answers, NULL);
}

bool access_is_operator(Admin *admin, HttpRequest *request)
{
    if (http_is_foreign(request)) {
        http_respond_error(request, 403, "Another site's page may not use this.");
        return false;
    }
    Address address = http_address(request);
    const char *session = http_session(request);
    TokenVerdict verdict =
        guard_check(&admin->guard, address, http_authorization(request), session, clock_ms());
    if (verdict == TOKEN_MISSING) {
        http_respond_error(request, 401, "Send the header \"Authorization: Bearer TOKEN\".");
    } else if (verdict == TOKEN_WRONG) {
        log_warn("%s gave a wrong --admin-token", address_text(address).text);
        http_respond_error(request, 401, "That is not this server's admin token.");
    } else if (verdict == TOKEN_UNHEARD) {
        http_respond_error(request, 429, "Too many wrong tokens. Wait five seconds.");
    } else if (guard_sign_in(&admin->guard, session)) {
        sign_in(admin, session);
    }
    return verdict == TOKEN_RIGHT;
}

/* Behind a proxy that the server cannot tell from a client, the operator has its address too. */
bool access_confirms_ban(HttpRequest *request, const char *household)
{
    Address banned;
    address_read(household, &banned);
    bool is_own = address_equal(banned, address_household(http_address(request)));
    const char *everyone = http_query(request, "everyone");
    if ((everyone != NULL && string_equal(everyone, "1")) ||
        !(is_own || http_is_shared_address(request, banned)))
        return true;
    char message[256];
    snprintf(message, sizeof message,
             "%s is %s, so banning it may turn every player out. To ban it all the same, add "
             "everyone=1.",
             household, is_own ? "your own address" : "the address of this machine or of a proxy");
    http_respond_error(request, 409, message);
    return false;
}

/* Nothing that came through a proxy is internal. A proxy's own rule for the path is easily got
 * round, as each reads escapes and dots its own way. */
static void get_metrics(void *context, HttpRequest *request)
{
    Admin *admin = context;
    bool may_be_operator =
        admin->server->settings->admin_token != NULL && http_authorization(request)[0] != '\0';
    if (http_is_internal(request) || (may_be_operator && access_is_operator(admin, request)))
        status_send_metrics(admin->server->metrics, request);
    else if (!may_be_operator)
        http_respond_error(request, 404,
                           "Read the metrics from the server's own port and a private address, or "
                           "send the --admin-token as \"Authorization: Bearer TOKEN\".");
}

void access_add_metrics_route(Admin *admin)
{
    http_route(admin->server->routes, "/metrics", get_metrics, admin);
}
