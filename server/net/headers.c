#include "server/net/headers.h"

#include "server/base/log.h"

#include <string.h>

/* A header that is too long must not pass for one that is missing. */
#define TOO_LONG "?"

static const char *copy_known(struct lws *wsi, enum lws_token_indexes header, char *buffer,
                              int capacity)
{
    if (lws_hdr_total_length(wsi, header) <= 0)
        return "";
    return lws_hdr_copy(wsi, buffer, capacity, header) > 0 ? buffer : TOO_LONG;
}

/* For a header that the library does not know. Its name is in lower case, with the colon. */
static const char *copy_other(struct lws *wsi, const char *name, char *buffer, int capacity)
{
    int length = (int)strlen(name);
    if (lws_hdr_custom_length(wsi, name, length) <= 0)
        return "";
    return lws_hdr_custom_copy(wsi, buffer, capacity, name, length) > 0 ? buffer : TOO_LONG;
}

const char *headers_get(const Connection *connection, enum lws_token_indexes header)
{
    return copy_known(connection->wsi, header, connection->network->header, MAX_HEADER_BYTES);
}

const char *headers_get_other(const Connection *connection, const char *name)
{
    return copy_other(connection->wsi, name, connection->network->header, MAX_HEADER_BYTES);
}

bool headers_are_too_large(const Connection *connection)
{
    int total = 0;
    for (int header = 0; header < WSI_TOKEN_COUNT; header++)
        total += lws_hdr_total_length(connection->wsi, (enum lws_token_indexes)header);
    return total >= MAX_HEADER_BYTES;
}

Requester headers_requester(const Connection *connection)
{
    struct lws *wsi = connection->wsi;
    char host[300], origin[300], forwarded_host[600], forwarded_proto[16], forwarded_port[64];
    Claims claims = {
        .peer = connection->address,
        .host = copy_known(wsi, WSI_TOKEN_HOST, host, sizeof host),
        .origin = copy_known(wsi, WSI_TOKEN_ORIGIN, origin, sizeof origin),
        .forwarded_for = headers_get(connection, WSI_TOKEN_X_FORWARDED_FOR),
        .forwarded_host =
            copy_other(wsi, "x-forwarded-host:", forwarded_host, sizeof forwarded_host),
        .forwarded_proto =
            copy_other(wsi, "x-forwarded-proto:", forwarded_proto, sizeof forwarded_proto),
        .forwarded_port =
            copy_other(wsi, "x-forwarded-port:", forwarded_port, sizeof forwarded_port),
        .names_a_client = lws_hdr_total_length(wsi, WSI_TOKEN_HTTP_X_REAL_IP) > 0 ||
                          lws_hdr_custom_length(wsi, "forwarded:", (int)strlen("forwarded:")) > 0,
    };
    Trust *trust = &connection->network->trust;
    Requester requester = trust_identify(trust, &claims);
    if (requester.unnamed_proxy && address_set_add(&trust->unnamed_proxies, claims.peer)) {
        AddressText proxy = address_text(claims.peer);
        log_warn("%s seems to be a proxy, so all its clients share one address's limits and bans; "
                 "if it is yours, have it send X-Forwarded-For and start with --trusted-proxy %s",
                 proxy.text, proxy.text);
    }
    return requester;
}
