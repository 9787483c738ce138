#include "server/net/network.h"

#include "server/base/allocate.h"
#include "server/base/clock.h"
#include "server/base/log.h"
#include "server/net/certificate.h"
#include "server/net/container.h"
#include "server/net/exchange.h"
#include "server/net/transport.h"
#include "server/net/websocket.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    /* Connections taken in one turn of the loop. A TLS handshake costs as much as dozens without.
     */
    ACCEPT_BATCH = 16,
    TLS_ACCEPT_BATCH = 2,
    /* Every WebSocket holds a buffer of this size, and most messages are far smaller. */
    RECEIVE_BUFFER_BYTES = 512,
    FAREWELL_MS = 500,
    /* The library hangs up without a word once its room for headers is full. With this much more,
     * and each header cut to the limit, a request that is too large still reaches us. */
    SPARE_HEADER_BYTES = 8 * 1024,
};

static void forget(Connection *connection)
{
    websocket_end(connection);
    exchange_abandon(connection);
    connection_enter(connection, PHASE_DROPPED);
}

static void close_handles(uv_timer_t *farewell);

static void destroy(Connection *connection)
{
    Network *network = connection->network;
    forget(connection);
    connection_destroy(connection);
    if (network->stopping && network->sockets == 0 &&
        uv_is_active((uv_handle_t *)&network->farewell))
        uv_timer_start(&network->farewell, close_handles, 0, 0);
}

static int handle(Connection *connection, enum lws_callback_reasons reason, void *in, size_t size)
{
    switch (reason) {
    case LWS_CALLBACK_HTTP: return exchange_begin(connection);
    case LWS_CALLBACK_HTTP_WRITEABLE: return exchange_writable(connection);
    case LWS_CALLBACK_HTTP_CONFIRM_UPGRADE: return websocket_confirm_upgrade(connection, in);
    case LWS_CALLBACK_ESTABLISHED: websocket_open(connection); return 0;
    case LWS_CALLBACK_RECEIVE: websocket_receive(connection, (Bytes){in, size}); return 0;
    case LWS_CALLBACK_RECEIVE_PONG: websocket_pong(connection); return 0;
    case LWS_CALLBACK_SERVER_WRITEABLE: transport_flush(connection); return 0;
    case LWS_CALLBACK_WS_PEER_INITIATED_CLOSE: {
        /* The library would echo it, which is wrong if it answers a close frame of ours. */
        bool is_answer = connection->phase != PHASE_OPEN;
        websocket_end(connection);
        return is_answer ? -1 : 0;
    }
    case LWS_CALLBACK_WS_SERVER_DROP_PROTOCOL: websocket_end(connection); return 0;
    case LWS_CALLBACK_CLOSED:
    case LWS_CALLBACK_CLOSED_HTTP: forget(connection); return 0;
    case LWS_CALLBACK_WSI_DESTROY: destroy(connection); return 0;
    case LWS_CALLBACK_RAW_ADOPT: /* what the library makes of CONNECT */
    case LWS_CALLBACK_RAW_RX: return -1;
    default: return 0;
    }
}

/* Whether thousands of these callbacks, each of them slow, can occur in one iteration of the
 * loop. */
static bool comes_in_crowds(enum lws_callback_reasons reason)
{
    return reason == LWS_CALLBACK_HTTP || reason == LWS_CALLBACK_HTTP_WRITEABLE ||
           reason == LWS_CALLBACK_HTTP_CONFIRM_UPGRADE || reason == LWS_CALLBACK_RECEIVE ||
           reason == LWS_CALLBACK_CLOSED || reason == LWS_CALLBACK_WSI_DESTROY;
}

static int on_event(struct lws *wsi, enum lws_callback_reasons reason, void *user, void *in,
                    size_t size)
{
    /* For some reasons `user` is something else, and `wsi` is a stand-in. */
    if (wsi == NULL || user == NULL || user != lws_wsi_user(wsi))
        return 0;
    Connection *connection = user;
    Pacer *pacer = connection->network->def.pacer;
    int result = handle(connection, reason, in, size);
    if (comes_in_crowds(reason))
        pacer_catch_up(pacer, clock_ms());
    return result;
}

#define PROTOCOL(protocol_name)                                                                \
    {                                                                                          \
        .name = (protocol_name), .callback = on_event, .rx_buffer_size = RECEIVE_BUFFER_BYTES, \
        .tx_packet_size = OUTBOX_BYTES                                                         \
    }

/* The first protocol also serves HTTP, and WebSocket clients that name no subprotocol. */
static const struct lws_protocols PROTOCOLS[] = {
    PROTOCOL(PROTOCOL_JSON),
    PROTOCOL(PROTOCOL_BINARY),
    {0},
};

/* Most of what the library logs as an error is only a client's bad request. */
static void log_library_line(int level, const char *line)
{
    (void)level;
    log_debug("libwebsockets: %.*s", (int)strcspn(line, "\n"), line);
}

static bool create_context(Network *network)
{
    const NetworkOptions *options = network->def.options;
    /* The library's timeouts that cannot be turned off are set to expire after ours. */
    unsigned timeout_seconds = (unsigned)ceil(options->request_timeout_ms / 1000) + 5;
    static const lws_retry_bo_t NO_IDLE_POLICY = {0};
    /* These headers appear only on the library's own refusals. The library closes the connection,
     * so a browser retries on a new one, whose request line can be repaired unless it uses TLS. */
    static const struct lws_protocol_vhost_options WHY = {
        .name = "x-reason:",
        .value =
            "Ask for a path, write a % in it as %25, and offer no Upgrade but websocket or h2c."};
    static const struct lws_protocol_vhost_options ASK_AGAIN = {
        .next = &WHY, .name = "refresh:", .value = "1"};
    for (size_t header = 0; header < WSI_TOKEN_COUNT; header++)
        network->header_limits.token_limit[header] = MAX_HEADER_BYTES;
    struct lws_context_creation_info info = {
        .headers = options->tls_cert != NULL ? &WHY : &ASK_AGAIN,
        .options = LWS_SERVER_OPTION_LIBUV | LWS_SERVER_OPTION_EXPLICIT_VHOSTS |
                   (options->tls_cert != NULL ? LWS_SERVER_OPTION_DO_SSL_GLOBAL_INIT : 0),
        .foreign_loops = (void *[]){network->def.loop},
        .pcontext = &network->context,
        .port = CONTEXT_PORT_NO_LISTEN_SERVER,
        .protocols = PROTOCOLS,
        .uid = -1,
        .gid = -1,
        .ssl_cert_filepath = options->tls_cert,
        .ssl_private_key_filepath = options->tls_key,
        .alpn = "http/1.1",
        .max_http_header_data = MAX_HEADER_BYTES + SPARE_HEADER_BYTES,
        .token_limits = &network->header_limits,
        .timeout_secs = timeout_seconds,
        .timeout_secs_ah_idle = timeout_seconds,
        .keepalive_timeout = (int)timeout_seconds,
        .retry_and_idle_policy = &NO_IDLE_POLICY,
    };
    lws_set_log_level(LLL_ERR | LLL_WARN, log_library_line);
    network->context = lws_create_context(&info);
    if (network->context == NULL) {
        log_error("cannot start libwebsockets; install its libuv plugin, which on Debian is "
                  "libwebsockets-evlib-uv, or see the cause with --log-level debug");
        return false;
    }
    network->vhost = lws_create_vhost(network->context, &info);
    if (network->vhost == NULL)
        log_error("cannot serve%s; see the cause with --log-level debug",
                  options->tls_cert != NULL ? " --tls-cert, whose key may be too weak" : "");
    return network->vhost != NULL;
}

static void get_without_upgrade(void *context, HttpRequest *request)
{
    (void)context;
    http_respond_error(request, 426,
                       "This address takes WebSockets. A proxy in front must pass on the Upgrade "
                       "and Connection headers.");
}

Network *network_create(const NetworkDef *def)
{
    const NetworkOptions *options = def->options;
    if (options->tls_cert != NULL && !certificate_check(options->tls_cert, options->tls_key))
        return NULL;
    Address host;
    address_read_host(network_host(options), &host);
    Network *network = allocate(sizeof *network);
    if (!listener_bind(&network->listener, host, (uint16_t)options->port)) {
        free(network);
        return NULL;
    }
    network->def = *def;
    network->is_secure = options->tls_cert != NULL;
    network->trust = trust_of(options);
    network->trust.relays = container_relays();
    Text framers = TEXT_IN(network->framers);
    if (!trust_add_framers(&network->trust, &framers))
        log_warn("only the first 2 KiB of the sites in --allow-origin may frame the page");
    network->capacity = capacity_claim(options->max_connections);
    uv_random(NULL, NULL, network->http_counts.salt, sizeof network->http_counts.salt, 0, NULL);
    memcpy(network->websocket_counts.salt, network->http_counts.salt,
           sizeof network->http_counts.salt);
    list_init(&network->timed);
    uv_timer_init(def->loop, &network->sweep);
    uv_timer_init(def->loop, &network->farewell);
    network->sweep.data = network->farewell.data = network;
    http_route(def->routes, WEBSOCKET_PATH ":room", get_without_upgrade, NULL);
    return network;
}

bool network_listen(Network *network)
{
    ListenerDef def = {
        .batch = network->is_secure ? TLS_ACCEPT_BATCH : ACCEPT_BATCH,
        .context = network,
        .accepted = connection_accept,
    };
    return create_context(network) && listener_start(&network->listener, network->def.loop, &def);
}

uint16_t network_port(const Network *network)
{
    return network->listener.port;
}

void network_reload_certificate(Network *network)
{
    const char *certificate = network->def.options->tls_cert;
    const char *key = network->def.options->tls_key;
    if (network->stopping)
        return;
    if (!certificate_check(certificate, key)) {
        log_warn("keeping the old certificate");
        return;
    }
    lws_tls_cert_updated(network->context, certificate, key, NULL, 0, NULL, 0);
    log_info("reloaded the certificate");
}

void network_refuse_newcomers(Network *network)
{
    network->refusing = true;
}

static void close_handles(uv_timer_t *farewell)
{
    Network *network = farewell->data;
    uv_close((uv_handle_t *)&network->sweep, NULL);
    uv_close((uv_handle_t *)&network->farewell, NULL);
    if (network->context != NULL)
        lws_context_destroy(network->context);
}

void network_stop(Network *network)
{
    network->refusing = network->stopping = true;
    listener_close(&network->listener);
    connection_drop_unasking(network);
    uv_timer_start(&network->farewell, close_handles, network->sockets > 0 ? FAREWELL_MS : 0, 0);
}

void network_destroy(Network *network)
{
    /* On a loop that is not its own, the library needs a second call once its handles are closed.
     */
    if (network->context != NULL)
        lws_context_destroy(network->context);
    free(network);
}

void network_write_metrics(void *context, MetricsPage *page)
{
    const Network *network = context;
    metrics_gauge(page, "carom_connections", "Open WebSockets.", network->websockets);
    metrics_gauge(page, "carom_max_connections", "The most WebSockets that may be open.",
                  network->capacity.websockets);
    metrics_gauge(page, "carom_http_connections", "Open sockets that are not WebSockets.",
                  network->sockets - network->websockets);
    metrics_counter(page, "carom_opened_connections_total", "WebSockets opened.",
                    (double)network->connections_total);
    metrics_counter(page, "carom_http_requests_total", "HTTP requests, but for those upgraded.",
                    (double)network->requests_total);
    metrics_counter(page, "carom_sent_bytes_total", "Bytes of frames and HTTP responses sent.",
                    (double)network->sent_bytes);
    metrics_counter(page, "carom_received_bytes_total", "Bytes of messages received.",
                    (double)network->received_bytes);
}
