#include "server/net/container.h"

#include <ifaddrs.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

bool container_is_here(void)
{
    return access("/.dockerenv", F_OK) == 0 || access("/run/.containerenv", F_OK) == 0 ||
           getenv("KUBERNETES_SERVICE_HOST") != NULL;
}

static void add_relay(AddressSet *relays, Address address)
{
    if (address_is_private(address) && !address_is_loopback(address))
        address_set_add(relays, address);
}

/* The third column, as the number that its bytes make on this processor. */
static bool read_gateway_v4(const char *route, Address *gateway)
{
    char hex[9];
    if (sscanf(route, "%*s %*s %8[0-9A-F]", hex) != 1)
        return false;
    *gateway = address_of_socket(&(SocketAddress){
        .v4 = {.sin_family = AF_INET, .sin_addr.s_addr = (in_addr_t)strtoul(hex, NULL, 16)}});
    return true;
}

/* The fifth column, byte by byte. */
static bool read_gateway_v6(const char *route, Address *gateway)
{
    char hex[33] = "";
    if (sscanf(route, "%*s %*s %*s %*s %32[0-9a-f]", hex) != 1)
        return false;
    for (size_t i = 0; i < sizeof gateway->bytes; i++)
        gateway->bytes[i] = (uint8_t)strtoul((char[]){hex[2 * i], hex[2 * i + 1], '\0'}, NULL, 16);
    return true;
}

static void add_gateways(AddressSet *relays, const char *table,
                         bool (*read_gateway)(const char *route, Address *gateway))
{
    FILE *file = fopen(table, "re");
    if (file == NULL)
        return;
    Address gateway;
    for (char route[256]; fgets(route, sizeof route, file) != NULL;) {
        if (read_gateway(route, &gateway))
            add_relay(relays, gateway);
    }
    fclose(file);
}

static void add_own_addresses(AddressSet *relays)
{
    struct ifaddrs *all = NULL;
    if (getifaddrs(&all) != 0)
        return;
    for (const struct ifaddrs *each = all; each != NULL; each = each->ifa_next) {
        const SocketAddress *socket = (const SocketAddress *)each->ifa_addr;
        if (socket != NULL &&
            (socket->any.sa_family == AF_INET || socket->any.sa_family == AF_INET6))
            add_relay(relays, address_of_socket(socket));
    }
    freeifaddrs(all);
}

AddressSet container_relays(void)
{
    AddressSet relays = {0};
    if (container_is_here()) {
        add_gateways(&relays, "/proc/net/route", read_gateway_v4);
        add_gateways(&relays, "/proc/net/ipv6_route", read_gateway_v6);
        add_own_addresses(&relays);
    }
    return relays;
}
