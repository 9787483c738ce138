#include "server/net/address.h"

#include <arpa/inet.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum {
    V4_OFFSET = 12,
};

static const Address V4_ANY = {{[10] = 0xff, [11] = 0xff}};

bool address_read(const char *text, Address *address)
{
    *address = V4_ANY;
    return inet_pton(AF_INET, text, &address->bytes[V4_OFFSET]) == 1 ||
           inet_pton(AF_INET6, text, address->bytes) == 1;
}

/* Parses an address from the first `length` bytes of a text. */
static bool read_front(const char *text, size_t length, Address *address)
{
    char front[INET6_ADDRSTRLEN];
    if (length >= sizeof front)
        return false;
    memcpy(front, text, length);
    front[length] = '\0';
    return address_read(front, address);
}

bool address_read_host(const char *text, Address *address)
{
    size_t length = strlen(text);
    if (length > 2 && text[0] == '[' && text[length - 1] == ']')
        return read_front(text + 1, length - 2, address);
    return address_read(strcasecmp(text, "localhost") == 0 ? "127.0.0.1" : text, address);
}

AddressText address_text(Address address)
{
    AddressText result;
    if (address_is_v4(address))
        inet_ntop(AF_INET, &address.bytes[V4_OFFSET], result.text, sizeof result.text);
    else
        inet_ntop(AF_INET6, address.bytes, result.text, sizeof result.text);
    return result;
}

AddressText address_host_text(Address address)
{
    AddressText bare = address_text(address), bracketed;
    snprintf(bracketed.text, sizeof bracketed.text, "[%.45s]", bare.text);
    return address_is_v4(address) ? bare : bracketed;
}

Address address_of_socket(const SocketAddress *socket)
{
    Address address = V4_ANY;
    if (socket->any.sa_family == AF_INET)
        memcpy(&address.bytes[V4_OFFSET], &socket->v4.sin_addr, sizeof socket->v4.sin_addr);
    else
        memcpy(address.bytes, &socket->v6.sin6_addr, sizeof address.bytes);
    return address;
}

socklen_t address_to_socket(Address address, uint16_t port, SocketAddress *socket)
{
    if (address_is_v4(address)) {
        socket->v4 = (struct sockaddr_in){.sin_family = AF_INET, .sin_port = htons(port)};
        memcpy(&socket->v4.sin_addr, &address.bytes[V4_OFFSET], sizeof socket->v4.sin_addr);
        return sizeof socket->v4;
    }
    socket->v6 = (struct sockaddr_in6){.sin6_family = AF_INET6, .sin6_port = htons(port)};
    memcpy(&socket->v6.sin6_addr, address.bytes, sizeof address.bytes);
    return sizeof socket->v6;
}

bool address_equal(Address a, Address b)
{
    return memcmp(a.bytes, b.bytes, sizeof a.bytes) == 0;
}

bool address_is_v4(Address address)
{
    return memcmp(address.bytes, V4_ANY.bytes, V4_OFFSET) == 0;
}

bool address_is_loopback(Address address)
{
    if (address_is_v4(address))
        return address.bytes[V4_OFFSET] == 127;
    return memcmp(address.bytes, &in6addr_loopback, sizeof address.bytes) == 0;
}

bool address_is_private(Address address)
{
    static const char *const RANGES[] = {"10.0.0.0/8",     "172.16.0.0/12", "192.168.0.0/16",
                                         "169.254.0.0/16", "fc00::/7",      "fe80::/10"};
    for (size_t i = 0; i < COUNT_OF(RANGES); i++) {
        Subnet range;
        if (subnet_read(RANGES[i], &range) && subnet_contains(range, address))
            return true;
    }
    return address_is_loopback(address);
}

bool address_is_any(Address address)
{
    return memcmp(address.bytes, V4_ANY.bytes, sizeof address.bytes) == 0 ||
           memcmp(address.bytes, &in6addr_any, sizeof address.bytes) == 0;
}

Address address_household(Address address)
{
    if (!address_is_v4(address) && !address_is_loopback(address))
        memset(&address.bytes[8], 0, 8);
    return address;
}

bool address_set_has(const AddressSet *set, Address address)
{
    for (size_t i = 0; i < set->count; i++) {
        if (address_equal(set->all[i], address))
            return true;
    }
    return false;
}

bool address_set_add(AddressSet *set, Address address)
{
    if (set->count == MAX_SET_ADDRESSES || address_set_has(set, address))
        return false;
    set->all[set->count++] = address;
    return true;
}

bool subnet_read(const char *text, Subnet *subnet)
{
    size_t length = strcspn(text, "/");
    subnet->bits = 128;
    if (text[length] == '\0')
        return address_read_host(text, &subnet->base);
    if (!read_front(text, length, &subnet->base))
        return false;

    const char *digits = text + length + 1;
    size_t digit_count = strspn(digits, "0123456789");
    if (digit_count < 1 || digit_count > 3 || digits[digit_count] != '\0')
        return false;
    bool written_as_v4 = memchr(text, ':', length) == NULL;
    subnet->bits = (uint32_t)strtoul(digits, NULL, 10) + (written_as_v4 ? 8 * V4_OFFSET : 0);
    return subnet->bits <= 128;
}

bool subnet_contains(Subnet subnet, Address address)
{
    size_t whole = subnet.bits / 8, rest = subnet.bits % 8;
    return memcmp(subnet.base.bytes, address.bytes, whole) == 0 &&
           (rest == 0 || (subnet.base.bytes[whole] ^ address.bytes[whole]) >> (8 - rest) == 0);
}
