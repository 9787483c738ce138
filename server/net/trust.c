#include "server/net/trust.h"

#include "proto/url/url.h"

#include <string.h>
#include <strings.h>

#define SEPARATORS ", \t"

Trust trust_of(const NetworkOptions *options)
{
    Trust trust = {.options = options};
    for (size_t i = 0; i < options->trusted_proxies.count; i++) {
        if (subnet_read(options->trusted_proxies.items[i], &trust.proxies[trust.proxy_count]))
            trust.proxy_count++;
    }
    return trust;
}

bool trust_is_proxy(const Trust *trust, Address address)
{
    for (size_t i = 0; i < trust->proxy_count; i++) {
        if (subnet_contains(trust->proxies[i], address))
            return true;
    }
    return false;
}

bool trust_is_shared(const Trust *trust, Address address)
{
    return address_is_loopback(address) || trust_is_proxy(trust, address) ||
           address_set_has(&trust->relays, address) ||
           address_set_has(&trust->unnamed_proxies, address);
}

/* Takes the last item off a list that ends at `*end`. An item too long for `item` comes out as "?".
 */
static bool take_last(const char *list, size_t *end, char *item, size_t capacity)
{
    while (*end > 0 && strchr(SEPARATORS, list[*end - 1]) != NULL)
        --*end;
    size_t length = 0;
    for (; *end > 0 && strchr(SEPARATORS, list[*end - 1]) == NULL; --*end)
        length++;
    snprintf(item, capacity, "%.*s", (int)length, length < capacity ? list + *end : "?");
    return length > 0;
}

/* Some proxies add the client's port. */
static bool read_hop(const char *hop, Address *address)
{
    Url url;
    return address_read(hop, address) ||
           (url_read_authority(hop, false, &url) && address_read_host(url.host, address));
}

/* Each proxy appends the address of its peer. Only the entries that trusted proxies added are
 * reliable, because a client can forge the others. So read from the end. */
static Address follow_proxies(const Trust *trust, const Claims *claims)
{
    Address address = claims->peer, earlier;
    char hop[64];
    size_t end = strlen(claims->forwarded_for);
    while (trust_is_proxy(trust, address) &&
           take_last(claims->forwarded_for, &end, hop, sizeof hop)) {
        if (!read_hop(hop, &earlier))
            break;
        address = earlier;
    }
    return address;
}

/* `ports` is X-Forwarded-Port, which stands in where a proxy left the port out of `host`. */
static bool is_at(const Url *origin, const char *host, const char *ports)
{
    Url url;
    if (url_read_authority(host, origin->secure, &url) && url_same_origin(origin, &url))
        return true;
    char port[8], whole[320];
    for (size_t end = strlen(ports); take_last(ports, &end, port, sizeof port);) {
        snprintf(whole, sizeof whole, "%s:%s", host, port);
        if (url_read_authority(whole, origin->secure, &url) && url_same_origin(origin, &url))
            return true;
    }
    return false;
}

/* An untrusted proxy may have terminated TLS, so the schemes are compared only if ours is known to
 * be https. */
static bool is_own_origin(const Trust *trust, const Claims *claims, const Url *origin)
{
    bool proxied = trust_is_proxy(trust, claims->peer);
    bool secure = proxied && claims->forwarded_proto[0] != '\0'
                      ? strcasecmp(claims->forwarded_proto, "https") == 0
                      : trust->options->tls_cert != NULL;
    if (secure && !origin->secure)
        return false;

    char host[300];
    const char *ports = proxied ? claims->forwarded_port : "";
    size_t end = proxied ? strlen(claims->forwarded_host) : 0;
    while (take_last(claims->forwarded_host, &end, host, sizeof host)) {
        if (is_at(origin, host, ports))
            return true;
    }
    return is_at(origin, claims->host, ports);
}

static bool names_origin(const char *text, const Url *origin)
{
    Url url;
    return text != NULL && url_read(text, &url) && url_same_origin(origin, &url);
}

static bool is_origin_allowed(const Trust *trust, const Claims *claims)
{
    if (claims->origin[0] == '\0')
        return true;
    Url origin;
    bool readable = url_read(claims->origin, &origin) && origin.path[0] == '\0';
    const FlagList *allowed = &trust->options->allowed_origins;
    for (size_t i = 0; i < allowed->count; i++) {
        if (string_equal(allowed->items[i], "*") ||
            (readable && names_origin(allowed->items[i], &origin)))
            return true;
    }
    return readable && (is_own_origin(trust, claims, &origin) ||
                        names_origin(trust->options->public_url, &origin));
}

static bool is_forwarded(const Claims *claims)
{
    return claims->forwarded_for[0] != '\0' || claims->forwarded_host[0] != '\0' ||
           claims->forwarded_proto[0] != '\0' || claims->names_a_client;
}

/* Another name may lead to loopback too: through a tunnel, or by a hostile site's DNS. */
static bool is_local(const Claims *claims)
{
    Url url;
    Address named;
    return address_is_loopback(claims->peer) && !is_forwarded(claims) &&
           url_read_authority(claims->host, false, &url) && address_read_host(url.host, &named) &&
           (address_is_loopback(named) || address_is_any(named));
}

bool trust_add_framers(const Trust *trust, Text *text)
{
    const FlagList *allowed = &trust->options->allowed_origins;
    if (allowed->count == 0)
        text_add(text, " 'none'");
    for (size_t i = 0; i < allowed->count; i++) {
        char source[300] = " *";
        Url url;
        if (url_read(allowed->items[i], &url))
            snprintf(source, sizeof source, " %s://%s:%u", url.scheme, url.host, url.port);
        if (text->length + strlen(source) >= text->capacity)
            return false;
        text_add(text, source);
    }
    return true;
}

Requester trust_identify(const Trust *trust, const Claims *claims)
{
    Address peer = claims->peer;
    bool local = is_local(claims), nearby = address_is_private(peer);
    bool passed_on =
        is_forwarded(claims) || (address_is_loopback(peer) && !local && claims->host[0] != '\0');
    return (Requester){
        .address = follow_proxies(trust, claims),
        .local = local,
        .internal = nearby && !passed_on && !address_set_has(&trust->relays, peer),
        .unnamed_proxy = nearby && passed_on && !trust_is_proxy(trust, peer),
        .origin_allowed = is_origin_allowed(trust, claims),
    };
}
