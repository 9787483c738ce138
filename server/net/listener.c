#include "server/net/listener.h"

#include "server/base/log.h"

#include <errno.h>
#include <fcntl.h>
#include <netinet/tcp.h>
#include <string.h>
#include <unistd.h>

enum {
    BACKLOG = 65535, /* the kernel cuts it to net.core.somaxconn */
    /* By default the kernel buffers megabytes for a stalled reader. That would hide the stall, and
     * then deliver minutes of old snapshots. */
    MAX_UNSENT_BYTES = 8192,
    PAUSE_MS = 100,
};

static void set_option(int descriptor, int level, int name, int value)
{
    setsockopt(descriptor, level, name, &value, sizeof value);
}

static const char *advice_for(int error)
{
    switch (error) {
    case EADDRINUSE: return "stop the program that has the port, or choose another with --port";
    case EACCES: return "choose a --port above 1023, or grant CAP_NET_BIND_SERVICE";
    case EAFNOSUPPORT:
    case EADDRNOTAVAIL: return "give --host an address of this machine, or 0.0.0.0 for all of them";
    default: return "check --host and --port";
    }
}

static bool fail(Address host, uint16_t port, int error)
{
    log_error("cannot listen on %s:%u: %s; %s", address_host_text(host).text, port, strerror(error),
              advice_for(error));
    return false;
}

bool listener_bind(Listener *listener, Address host, uint16_t port)
{
    SocketAddress address;
    socklen_t size = address_to_socket(host, port, &address);
    int descriptor = socket(address.any.sa_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (descriptor < 0)
        return fail(host, port, errno);

    set_option(descriptor, SOL_SOCKET, SO_REUSEADDR, 1);
    if (!address_is_v4(host))
        set_option(descriptor, IPPROTO_IPV6, IPV6_V6ONLY, 0);
    /* Every accepted socket inherits these two. */
    set_option(descriptor, IPPROTO_TCP, TCP_NODELAY, 1);
    set_option(descriptor, IPPROTO_TCP, TCP_NOTSENT_LOWAT, MAX_UNSENT_BYTES);

    if (bind(descriptor, &address.any, size) != 0 ||
        getsockname(descriptor, &address.any, &size) != 0) {
        int error = errno;
        close(descriptor);
        return fail(host, port, error);
    }
    in_port_t bound = address_is_v4(host) ? address.v4.sin_port : address.v6.sin6_port;
    *listener = (Listener){.descriptor = descriptor, .spare = -1, .port = ntohs(bound)};
    return true;
}

/* Returns 0 or the error. */
static int accept_one(Listener *listener, bool last)
{
    SocketAddress peer = {0};
    socklen_t size = sizeof peer;
    int descriptor = accept4(listener->descriptor, &peer.any, &size, SOCK_NONBLOCK | SOCK_CLOEXEC);
    if (descriptor < 0)
        return errno;
    listener->def.accepted(listener->def.context, descriptor, address_of_socket(&peer), last);
    return 0;
}

static void keep_spare(Listener *listener)
{
    if (listener->spare < 0)
        listener->spare = fcntl(listener->descriptor, F_DUPFD_CLOEXEC, 0);
}

static int accept_with_spare(Listener *listener)
{
    close(listener->spare);
    listener->spare = -1;
    int error = accept_one(listener, true);
    keep_spare(listener);
    return error;
}

static bool is_shortage(int error)
{
    return error == EMFILE || error == ENFILE || error == ENOBUFS || error == ENOMEM;
}

static void on_readable(uv_poll_t *poll, int status, int events);

static void resume(uv_timer_t *pause)
{
    Listener *listener = pause->data;
    keep_spare(listener);
    uv_poll_start(&listener->poll, UV_READABLE, on_readable);
}

static void on_readable(uv_poll_t *poll, int status, int events)
{
    (void)status, (void)events;
    Listener *listener = poll->data;
    int error = 0;
    for (uint32_t i = 0; i < listener->def.batch && error == 0; i++) {
        error = accept_one(listener, false);
        if (is_shortage(error) && listener->spare >= 0)
            error = accept_with_spare(listener);
    }
    /* The client is still in the queue, so polling on would spin. */
    if (is_shortage(error)) {
        log_warn("cannot accept a connection: %s", strerror(error));
        uv_poll_stop(poll);
        uv_timer_start(&listener->pause, resume, PAUSE_MS, 0);
    }
}

bool listener_start(Listener *listener, uv_loop_t *loop, const ListenerDef *def)
{
    int error = listen(listener->descriptor, BACKLOG) != 0
                    ? errno
                    : -uv_poll_init_socket(loop, &listener->poll, listener->descriptor);
    if (error != 0) {
        log_error("cannot listen on port %u: %s; %s", listener->port, strerror(error),
                  advice_for(error));
        return false;
    }
    uv_timer_init(loop, &listener->pause);
    listener->poll.data = listener->pause.data = listener;
    listener->def = *def;
    listener->started = true;
    resume(&listener->pause);
    return true;
}

void listener_close(Listener *listener)
{
    if (listener->started) {
        uv_close((uv_handle_t *)&listener->poll, NULL);
        uv_close((uv_handle_t *)&listener->pause, NULL);
    }
    if (listener->spare >= 0)
        close(listener->spare);
    if (listener->descriptor >= 0)
        close(listener->descriptor);
    listener->started = false;
    listener->descriptor = listener->spare = -1;
}
