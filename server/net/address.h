/* IP addresses of both families in one form, and ranges of them. */
#pragma once

#include "common/memory.h"

#include <netinet/in.h>

/* IPv4 is held as ::ffff:a.b.c.d, which is also how a socket for both families reports it. */
typedef struct Address {
    uint8_t bytes[16];
} Address;

typedef struct AddressText {
    char text[INET6_ADDRSTRLEN + 2];
} AddressText;

typedef union SocketAddress {
    struct sockaddr any;
    struct sockaddr_in v4;
    struct sockaddr_in6 v6;
} SocketAddress;

bool address_read(const char *text, Address *address);
/* Also takes "localhost", and IPv6 in brackets. */
bool address_read_host(const char *text, Address *address);

AddressText address_text(Address address);
/* As it stands in a URL, with IPv6 in brackets. */
AddressText address_host_text(Address address);

Address address_of_socket(const SocketAddress *socket);
/* Returns the size of what it filled. */
socklen_t address_to_socket(Address address, uint16_t port, SocketAddress *socket);

bool address_equal(Address a, Address b);
bool address_is_v4(Address address);
bool address_is_loopback(Address address);
/* Loopback, link-local, or of a range that the internet does not route. */
bool address_is_private(Address address);
/* 0.0.0.0 or ::. */
bool address_is_any(Address address);

/* The key for the per-address limits. It is the /64 for IPv6, because one subscriber has a whole
 * /64. */
Address address_household(Address address);

enum {
    MAX_SET_ADDRESSES = 16,
};

/* All zeroes is empty. */
typedef struct AddressSet {
    size_t count;
    Address all[MAX_SET_ADDRESSES];
} AddressSet;

bool address_set_has(const AddressSet *set, Address address);
/* False if it is there already, or the set is full. */
bool address_set_add(AddressSet *set, Address address);

typedef struct Subnet {
    Address base;
    uint32_t bits; /* of the 128 */
} Subnet;

/* "10.0.0.0/8", "fd00::/8", or a single address. */
bool subnet_read(const char *text, Subnet *subnet);
bool subnet_contains(Subnet subnet, Address address);
