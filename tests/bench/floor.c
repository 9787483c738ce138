/*
 * The least that a WebSocket game server could cost: no game, no library, and one send() of a
 * fixed frame to each client at 60 Hz. What clients send is read, and thrown away but for a fixed
 * answer to each ping. The handshake is only good enough for the load generator.
 *
 * With an argument N, each send() holds N ticks, and goes to every Nth client in turn.
 */
#include <arpa/inet.h>
#include <err.h>
#include <errno.h>
#include <netinet/tcp.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/epoll.h>
#include <sys/timerfd.h>
#include <unistd.h>

#include "tests/bench/load/plan.h"

enum {
    MAX_DESCRIPTORS = 65536,
    EVENT_BATCH = 1024,
    MAX_TICKS = 5, /* in a message, whose size then fits in a byte */
};

typedef struct Floor {
    int poller, listener, timer;
    int descriptor_end;
    int ticks, turn;
    bool upgraded[MAX_DESCRIPTORS];
} Floor;

static void watch(const Floor *floor, int descriptor)
{
    struct epoll_event event = {.events = EPOLLIN, .data.fd = descriptor};
    if (epoll_ctl(floor->poller, EPOLL_CTL_ADD, descriptor, &event) < 0)
        err(1, "epoll_ctl");
}

static int listen_on_loopback(void)
{
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    socklen_t size = sizeof address;
    int listener = socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK, 0);
    if (listener < 0 || bind(listener, (struct sockaddr *)&address, size) < 0 ||
        listen(listener, SOMAXCONN) < 0 ||
        getsockname(listener, (struct sockaddr *)&address, &size) < 0)
        err(1, "listen");
    printf("listening on http://127.0.0.1:%d\n", ntohs(address.sin_port));
    fflush(stdout);
    return listener;
}

static int start_timer(void)
{
    struct timespec period = {.tv_nsec = 1000000000 / 60};
    int timer = timerfd_create(CLOCK_MONOTONIC, TFD_NONBLOCK);
    if (timer < 0 || timerfd_settime(timer, 0, &(struct itimerspec){period, period}, NULL) < 0)
        err(1, "timer");
    return timer;
}

static void accept_client(Floor *floor)
{
    int client = accept4(floor->listener, NULL, NULL, SOCK_NONBLOCK);
    if (client < 0 || client >= MAX_DESCRIPTORS)
        err(1, "accept");
    setsockopt(client, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    watch(floor, client);
    if (client >= floor->descriptor_end)
        floor->descriptor_end = client + 1;
}

/* A ping is the only text that the generator sends, and all of its frames here are short. */
static void answer_pings(int client, const uint8_t *frames, ssize_t size)
{
    static const char pong[] = "\x81\x2a{\"type\":\"pong\",\"id\":1000,\"now\":10000.0000}";
    for (ssize_t at = 0; at + 1 < size; at += 6 + (frames[at + 1] & 0x7f)) {
        if (frames[at] == 0x81)
            send(client, pong, sizeof pong - 1, MSG_NOSIGNAL);
    }
}

static void read_client(Floor *floor, int client)
{
    static const char answer[] = "HTTP/1.1 101 Switching Protocols\r\n\r\n";
    uint8_t received[4096];
    ssize_t size = recv(client, received, sizeof received, 0);
    if (size == 0 || (size < 0 && errno != EAGAIN)) {
        floor->upgraded[client] = false;
        close(client);
    } else if (size > 0 && !floor->upgraded[client]) {
        floor->upgraded[client] = send(client, answer, sizeof answer - 1, MSG_NOSIGNAL) > 0;
    } else {
        answer_pings(client, received, size);
    }
}

static void broadcast(Floor *floor)
{
    size_t size = (size_t)floor->ticks * PLAIN_SNAPSHOT_SIZE;
    bool is_short = size < 126;
    uint8_t frame[4 + MAX_TICKS * PLAIN_SNAPSHOT_SIZE] = {0x82, is_short ? size : 126, 0, size};
    uint64_t expirations;
    if (read(floor->timer, &expirations, sizeof expirations) < 0)
        return;
    floor->turn = (floor->turn + 1) % floor->ticks;
    for (int client = floor->turn; client < floor->descriptor_end; client += floor->ticks) {
        if (floor->upgraded[client])
            send(client, frame, (is_short ? 2 : 4) + size, MSG_NOSIGNAL);
    }
}

int main(int argument_count, char **arguments)
{
    static Floor floor;
    floor.ticks = argument_count > 1 ? (int)strtol(arguments[1], NULL, 10) : 1;
    if (floor.ticks < 1 || floor.ticks > MAX_TICKS)
        errx(2, "a message holds 1 to %d ticks", MAX_TICKS);
    floor.poller = epoll_create1(0);
    floor.listener = listen_on_loopback();
    floor.timer = start_timer();
    watch(&floor, floor.listener);
    watch(&floor, floor.timer);

    for (;;) {
        struct epoll_event events[EVENT_BATCH];
        int count = epoll_wait(floor.poller, events, EVENT_BATCH, -1);
        for (int i = 0; i < count; i++) {
            if (events[i].data.fd == floor.timer)
                broadcast(&floor);
            else if (events[i].data.fd == floor.listener)
                accept_client(&floor);
            else
                read_client(&floor, events[i].data.fd);
        }
    }
}
