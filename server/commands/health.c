#include "server/commands/health.h"

#include "common/text.h"
#include "proto/url/url.h"
#include "server/net/address.h"
#include "server/settings.h"

#include <libwebsockets.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define USAGE                                                                            \
    "Usage: carom health [URL]\n\n"                                                      \
    "Exits with 0 if the server at URL is ready, and with 1 if not. Without a URL, it\n" \
    "asks the server that CAROM_HOST, CAROM_PORT or PORT, and CAROM_TLS_CERT describe.\n"

enum {
    TIMEOUT_SECONDS = 4,
};

typedef struct Probe {
    bool done;
    unsigned status;
    char detail[200]; /* the body, or what went wrong */
} Probe;

static int on_event(struct lws *wsi, enum lws_callback_reasons reason, void *user, void *in,
                    size_t size)
{
    Probe *probe = user;
    char buffer[LWS_PRE + 512], *start = buffer + LWS_PRE;
    int capacity = sizeof buffer - LWS_PRE;
    switch (reason) {
    case LWS_CALLBACK_ESTABLISHED_CLIENT_HTTP:
        probe->status = lws_http_client_http_response(wsi);
        probe->done = probe->status != HTTP_STATUS_SERVICE_UNAVAILABLE;
        return 0;
    case LWS_CALLBACK_RECEIVE_CLIENT_HTTP: return lws_http_client_read(wsi, &start, &capacity);
    case LWS_CALLBACK_RECEIVE_CLIENT_HTTP_READ:
    case LWS_CALLBACK_CLIENT_CONNECTION_ERROR:
        if (!probe->done && in != NULL)
            snprintf(probe->detail, sizeof probe->detail, "%.*s", (int)size, (const char *)in);
        probe->done = true;
        return 0;
    case LWS_CALLBACK_COMPLETED_CLIENT_HTTP:
    case LWS_CALLBACK_CLOSED_CLIENT_HTTP: probe->done = true; return 0;
    default: return 0;
    }
}

static void give_up(int number)
{
    (void)number;
    static const char MESSAGE[] = "carom health: the server did not answer in time\n";
    (void)!write(STDERR_FILENO, MESSAGE, sizeof MESSAGE - 1);
    _exit(1);
}

/* Also accepts the lobby's URL, with or without a room in it. */
static void write_health_path(const char *given, char *path, size_t capacity)
{
    size_t length = strcspn(given, "?#"), ending = strlen("/healthz");
    if (length >= ending && strncmp(given + length - ending, "/healthz", ending) == 0)
        length -= ending;
    while (length > 0 && given[length - 1] == '/')
        length--;
    snprintf(path, capacity, "%.*s/healthz", (int)length, given);
}

/* The certificate names the public host, so it cannot match when a server is checked from its own
 * machine. */
static Probe ask(const Url *url, bool is_own)
{
    Address address;
    bool numeric = address_read_host(url->host, &address);
    AddressText bare = address_text(address);
    int trusting = LCCSCF_ALLOW_SELFSIGNED | LCCSCF_ALLOW_INSECURE | LCCSCF_ALLOW_EXPIRED |
                   LCCSCF_SKIP_SERVER_CERT_HOSTNAME_CHECK;
    int tls = LCCSCF_USE_SSL | (is_own || (numeric && address_is_loopback(address)) ? trusting : 0);
    char path[1024];
    write_health_path(url->path, path, sizeof path);

    static const struct lws_protocols PROTOCOLS[] = {{.name = "health", .callback = on_event}, {0}};
    lws_set_log_level(0, NULL);
    unsetenv("http_proxy"); /* which the library would follow, even to loopback */
    struct lws_context *context = lws_create_context(&(struct lws_context_creation_info){
        .options = url->secure ? LWS_SERVER_OPTION_DO_SSL_GLOBAL_INIT : 0,
        .port = CONTEXT_PORT_NO_LISTEN,
        .protocols = PROTOCOLS,
        .uid = -1,
        .gid = -1,
        .fd_limit_per_thread = 16,
    });
    Probe probe = {0};
    struct lws_client_connect_info request = {
        .context = context,
        .address = numeric ? bare.text : url->host,
        .port = url->port,
        .host = url->host,
        .path = path,
        .method = "GET",
        .alpn = "http/1.1",
        .ssl_connection = LCCSCF_HTTP_NO_FOLLOW_REDIRECT | (url->secure ? tls : 0),
        .protocol = PROTOCOLS[0].name,
        .userdata = &probe,
    };
    if (context == NULL)
        return probe;
    if (lws_client_connect_via_info(&request) != NULL) {
        while (!probe.done && lws_service(context, 0) >= 0)
            continue;
    }
    probe.done = true;
    lws_context_destroy(context);
    return probe;
}

static bool read_own_url(Url *url)
{
    Settings settings;
    FlagProblem problem;
    bool valid = settings_read(&settings, (char *[]){NULL}, environ, &problem);
    if (valid) {
        Address host;
        address_read_host(network_host(&settings.network), &host);
        *url = (Url){.secure = settings.network.tls_cert != NULL,
                     .port = (uint16_t)settings.network.port,
                     .path = ""};
        text_copy(url->host, sizeof url->host,
                  address_is_any(host) ? DEFAULT_HOST : address_host_text(host).text);
    } else {
        fprintf(stderr, "carom health: %s\n", problem.message);
    }
    settings_free(&settings);
    return valid;
}

static int report(const Url *url, Probe *probe)
{
    for (char *letter = probe->detail; *letter != '\0'; letter++) {
        if (*letter < ' ' || *letter > '~')
            *letter = '\0';
    }
    if (probe->status == HTTP_STATUS_OK)
        puts("ready");
    else if (probe->status != 0)
        fprintf(stderr, "carom health: %s:%u is not ready: %u %s\n", url->host, url->port,
                probe->status, probe->detail[0] != '<' ? probe->detail : "(a page)");
    else
        fprintf(stderr, "carom health: no answer from %s:%u (%s); is a server running there?\n",
                url->host, url->port, probe->detail[0] != '\0' ? probe->detail : "cannot connect");
    return probe->status == HTTP_STATUS_OK ? 0 : 1;
}

int health_command(int argc, char **argv)
{
    if (argc == 2 && (string_equal(argv[1], "--help") || string_equal(argv[1], "-h"))) {
        fputs(USAGE, stdout);
        return 0;
    }
    Url url;
    if (argc > 2 || (argc == 2 && !url_read(argv[1], &url))) {
        fputs("carom health: give one address such as http://127.0.0.1:8080/, or none\n", stderr);
        return 2;
    }
    if (argc == 1 && !read_own_url(&url))
        return 2;
    signal(SIGALRM, give_up);
    alarm(TIMEOUT_SECONDS);
    Probe probe = ask(&url, argc == 1);
    return report(&url, &probe);
}
