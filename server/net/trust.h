/* Who a request is from, and whether its page may use this server, going by its headers. */
#pragma once

#include "common/text.h"
#include "server/net/address.h"
#include "server/net/options.h"

typedef struct Trust {
    const NetworkOptions *options;
    size_t proxy_count;
    Subnet proxies[MAX_FLAG_ITEMS];
    AddressSet relays;          /* see container_relays */
    AddressSet unnamed_proxies; /* that were seen to pass requests on, and are not trusted */
} Trust;

/* What is known of a request. A header that it lacks is "". */
typedef struct Claims {
    Address peer;
    const char *host, *origin;
    const char *forwarded_for, *forwarded_host, *forwarded_proto, *forwarded_port;
    /* It has Forwarded or X-Real-IP, which reveal a proxy but are not trusted. */
    bool names_a_client;
} Claims;

typedef struct Requester {
    Address address;
    bool local;         /* on this machine and through no proxy, so no limit on one address holds */
    bool internal;      /* local, or in a private network and through no proxy or relay */
    bool unnamed_proxy; /* `address` is that of a proxy nearby, which hides the client */
    bool origin_allowed; /* also if it names no origin */
} Requester;

/* `options` must outlive it. */
Trust trust_of(const NetworkOptions *options);
bool trust_is_proxy(const Trust *trust, Address address);
/* Whether the clients of a proxy or a relay may all have this address, as far as is known. */
bool trust_is_shared(const Trust *trust, Address address);
/* Adds the sites that may frame the page, as a content security policy lists them. False if they
 * did not all fit. */
bool trust_add_framers(const Trust *trust, Text *text);
Requester trust_identify(const Trust *trust, const Claims *claims);
