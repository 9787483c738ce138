#include "server/site/invitation.h"

#include "common/version.h"
#include "server/base/json_print.h"
#include "server/hub/hub.h"
#include "server/net/container.h"
#include "server/site/page.h"

#include <cjson/cJSON.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <qrencode.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_ADDRESSES = 8,
    LINK_SIZE = 80,
    MAX_QR_TEXT_BYTES = 512,
    MAX_QR_WIDTH = 177,
};

typedef struct Links {
    size_t count;
    char links[MAX_ADDRESSES][LINK_SIZE];
} Links;

static Address host_of(const Invitation *invitation)
{
    Address host;
    address_read_host(network_host(invitation->options), &host);
    return host;
}

static const char *scheme_of(const Invitation *invitation)
{
    return invitation->options->tls_cert != NULL ? "https" : "http";
}

static void add_link(Links *links, const Invitation *invitation, Address address)
{
    if (links->count < MAX_ADDRESSES)
        snprintf(links->links[links->count++], LINK_SIZE, "%s://%s:%u/", scheme_of(invitation),
                 address_host_text(address).text, invitation->port);
}

static bool leads_to_other_devices(const struct ifaddrs *interface)
{
    /* These lead only to containers and virtual machines on this one. */
    static const char *const BRIDGES[] = {"docker", "br-", "veth", "virbr", "podman", "cni"};
    for (size_t i = 0; i < COUNT_OF(BRIDGES); i++) {
        if (strncmp(interface->ifa_name, BRIDGES[i], strlen(BRIDGES[i])) == 0)
            return false;
    }
    return (interface->ifa_flags & (IFF_RUNNING | IFF_LOOPBACK)) == IFF_RUNNING;
}

static void add_interfaces(Links *links, const Invitation *invitation, int family)
{
    struct ifaddrs *all = NULL;
    if (getifaddrs(&all) != 0)
        return;
    for (const struct ifaddrs *interface = all; interface != NULL;
         interface = interface->ifa_next) {
        const SocketAddress *socket = (const SocketAddress *)interface->ifa_addr;
        if (socket == NULL || socket->any.sa_family != family || !leads_to_other_devices(interface))
            continue;
        /* Browsers cannot open a link-local address. */
        if (family == AF_INET || !IN6_IS_ADDR_LINKLOCAL(&socket->v6.sin6_addr))
            add_link(links, invitation, address_of_socket(socket));
    }
    freeifaddrs(all);
}

/* Looked up anew each time, as a laptop moves between networks. */
static Links links_for_others(const Invitation *invitation)
{
    Links links = {0};
    Address host = host_of(invitation);
    if (address_is_loopback(host))
        return links;
    if (!address_is_any(host)) {
        add_link(&links, invitation, host);
    } else if (!container_is_here()) {
        add_interfaces(&links, invitation, AF_INET);
        if (!address_is_v4(host))
            add_interfaces(&links, invitation, AF_INET6);
    }
    return links;
}

static void print_advice(const Invitation *invitation, FILE *file)
{
    Links links = links_for_others(invitation);
    if (invitation->options->public_url != NULL) {
        fprintf(file, "Others can play at %s\n", invitation->options->public_url);
    } else if (address_is_loopback(host_of(invitation))) {
        fputs("Open that address in a browser to play. Only this machine can reach it: to let\n"
              "others in, start with --host 0.0.0.0 or CAROM_HOST=0.0.0.0.\n",
              file);
    } else if (links.count > 0) {
        fputs("Others on your network can play at:\n", file);
        for (size_t i = 0; i < links.count; i++)
            fprintf(file, "  %s\n", links.links[i]);
    } else if (container_is_here()) {
        fputs("This is a container, so others play at its host's address and published port.\n"
              "Set CAROM_PUBLIC_URL to that, and invite links will use it.\n",
              file);
    } else {
        fputs("This machine is on no network yet, so nobody else can reach it.\n", file);
    }
}

void invitation_print(const Invitation *invitation, FILE *file)
{
    fprintf(file, "listening on %s://%s:%u\n", scheme_of(invitation),
            address_host_text(host_of(invitation)).text, invitation->port);
    print_advice(invitation, file);
    fflush(file);
}

/* With the final slash, so that a relative link resolves beneath it. */
static cJSON *public_url_json(const char *url)
{
    char *folder = NULL;
    if (url == NULL || asprintf(&folder, "%s%s", url, url[strlen(url) - 1] == '/' ? "" : "/") < 0)
        return cJSON_CreateNull();
    cJSON *json = cJSON_CreateString(folder);
    free(folder);
    return json;
}

static void add_if_room_name(cJSON *names, const char *path)
{
    char name[ROOM_NAME_SIZE];
    if (room_name_read(path, name) && string_equal(name, path))
        cJSON_AddItemToArray(names, cJSON_CreateString(name));
}

/* The names for which /NAME is a route or a file, and so does not lead to the room. */
static cJSON *route_names_json(const Routes *routes)
{
    cJSON *names = cJSON_CreateArray();
    for (size_t i = 0; i < routes->count; i++)
        add_if_room_name(names, routes->routes[i].path + 1);
    for (const PageFile *file = PAGE_FILES; file->name != NULL; file++)
        add_if_room_name(names, file->name);
    return names;
}

static void get_server(void *context, HttpRequest *request)
{
    const Invitation *invitation = context;
    bool local = http_is_local(request);
    cJSON *body = cJSON_CreateObject();
    cJSON_AddStringToObject(body, "version", CAROM_VERSION);
    cJSON_AddStringToObject(body, "build", PAGE_BUILD);
    cJSON_AddItemToObject(body, "public_url", public_url_json(invitation->options->public_url));
    cJSON_AddBoolToObject(body, "local_only", local && address_is_loopback(host_of(invitation)));
    cJSON_AddItemToObject(body, "route_names", route_names_json(invitation->routes));

    /* Anyone else has an address that works already, and need not learn the others. */
    Links links = local ? links_for_others(invitation) : (Links){0};
    cJSON *addresses = cJSON_AddArrayToObject(body, "addresses");
    for (size_t i = 0; i < links.count; i++)
        cJSON_AddItemToArray(addresses, cJSON_CreateString(links.links[i]));
    http_respond_json(request, json_print(body));
}

static void get_qr(void *context, HttpRequest *request)
{
    (void)context;
    const char *text = http_query(request, "text");
    bool fits = text != NULL && text[0] != '\0' && strlen(text) <= MAX_QR_TEXT_BYTES;
    QRcode *code = fits ? QRcode_encodeString8bit(text, 0, QR_ECLEVEL_M) : NULL;
    if (code == NULL) {
        http_respond_error(request, 400, "\"text\" must have 1 to 512 bytes.");
        return;
    }
    cJSON *body = cJSON_CreateObject();
    cJSON_AddNumberToObject(body, "size", code->width);
    cJSON *rows = cJSON_AddArrayToObject(body, "rows");
    for (int y = 0; y < code->width; y++) {
        char row[MAX_QR_WIDTH + 1] = "";
        for (int x = 0; x < code->width; x++)
            row[x] = code->data[y * code->width + x] & 1 ? '1' : '0';
        cJSON_AddItemToArray(rows, cJSON_CreateString(row));
    }
    QRcode_free(code);
    http_respond_json(request, json_print(body));
}

void invitation_add_routes(Routes *routes, Invitation *invitation)
{
    http_route(routes, "/api/server", get_server, invitation);
    http_route(routes, "/api/qr", get_qr, NULL);
}
