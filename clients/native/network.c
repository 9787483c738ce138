#include "clients/native/network.h"

#include <math.h>
#include <signal.h>

enum {
    FAREWELL_MS = 1500
};

double monotonic_ms(void)
{
    return (double)uv_hrtime() / 1e6;
}

const char *network_start(EventLoop *network, const struct lws_protocols *protocols)
{
    *network = (EventLoop){0};
    if (uv_loop_init(&network->loop) != 0)
        return "Cannot start an event loop. Raise the limit on open files (ulimit -n).";
    uv_timer_init(&network->loop, &network->alarm);
    signal(SIGPIPE, SIG_IGN);
    lws_set_log_level(0, NULL);

    void *loops[] = {&network->loop};
    network->context = lws_create_context(&(struct lws_context_creation_info){
        .port = CONTEXT_PORT_NO_LISTEN,
        .protocols = protocols,
        .options = LWS_SERVER_OPTION_LIBUV | LWS_SERVER_OPTION_DO_SSL_GLOBAL_INIT |
                   LWS_SERVER_OPTION_UV_NO_SIGSEGV_SIGFPE_SPIN,
        .foreign_loops = loops,
        .pcontext = &network->context,
        .gid = -1,
        .uid = -1,
        /* Else the library sends everything to $http_proxy, even what is meant for this machine. */
        .http_proxy_address = "",
        /* Cookies that a proxy sets can outgrow the default. */
        .max_http_header_data = 16384,
    });
    if (!network->context)
        return "libwebsockets cannot run on libuv. Install its plugin (on Debian: "
               "libwebsockets-evlib-uv).";
    return NULL;
}

static void on_alarm(uv_timer_t *alarm)
{
    uv_stop(alarm->loop);
}

void network_run_until(EventLoop *network, double time_ms)
{
    uv_update_time(&network->loop);
    uv_timer_start(&network->alarm, on_alarm, (uint64_t)fmax(0, round(time_ms - monotonic_ms())),
                   0);
    uv_run(&network->loop, UV_RUN_DEFAULT);
}

void network_stop(EventLoop *network)
{
    double deadline_ms = monotonic_ms() + FAREWELL_MS;
    while (network->connections > 0 && monotonic_ms() < deadline_ms)
        network_run_until(network, monotonic_ms() + 5);

    /* On a loop that is not its own, the library needs two calls, with the loop run between. */
    uv_close((uv_handle_t *)&network->alarm, NULL);
    lws_context_destroy(network->context);
    uv_run(&network->loop, UV_RUN_DEFAULT);
    if (network->context)
        lws_context_destroy(network->context);
    uv_loop_close(&network->loop);
}
