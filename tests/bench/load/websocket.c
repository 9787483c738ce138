#include "tests/bench/load/websocket.h"

#include <arpa/inet.h>
#include <err.h>
#include <netinet/tcp.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum {
    MAX_SHORT_PAYLOAD = 125,
    MAX_PAYLOAD = 511,
    MASK_SIZE = 4,
};

static int connect_to_loopback(int port)
{
    struct sockaddr_in address = {
        .sin_family = AF_INET, .sin_port = htons(port), .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    int link = socket(AF_INET, SOCK_STREAM, 0);
    if (link < 0 || connect(link, (struct sockaddr *)&address, sizeof address) < 0)
        err(1, "cannot connect to port %d", port);
    setsockopt(link, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    setsockopt(link, SOL_SOCKET, SO_RCVTIMEO, &(struct timeval){.tv_sec = 30},
               sizeof(struct timeval));
    /* Closing resets, so that one run leaves no ports in TIME_WAIT for the next. */
    setsockopt(link, SOL_SOCKET, SO_LINGER, &(struct linger){.l_onoff = 1}, sizeof(struct linger));
    return link;
}

void http_post(int port, const char *path, const char *body, char *response, size_t capacity)
{
    int link = connect_to_loopback(port);
    dprintf(link,
            "POST %s HTTP/1.1\r\nHost: 127.0.0.1:%d\r\nConnection: close\r\n"
            "Content-Type: application/json\r\nContent-Length: %zu\r\n\r\n%s",
            path, port, strlen(body), body);
    ssize_t size = recv(link, response, capacity - 1, MSG_WAITALL);
    if (size < 0)
        err(1, "POST %s", path);
    response[size] = '\0';
    close(link);
}

int websocket_open(int port, const char *path, const char *protocol)
{
    int link = connect_to_loopback(port);
    dprintf(link,
            "GET %s HTTP/1.1\r\nHost: 127.0.0.1:%d\r\nUpgrade: websocket\r\n"
            "Connection: Upgrade\r\nSec-WebSocket-Key: Y2Fyb20gYmVuY2htYXJrcw==\r\n"
            "Sec-WebSocket-Version: 13%s%s\r\n\r\n",
            path, port, protocol ? "\r\nSec-WebSocket-Protocol: " : "", protocol ? protocol : "");
    return link;
}

static void skip(Bytes *rest, size_t size)
{
    *rest = (Bytes){rest->data + size, rest->size - size};
}

bool websocket_take_response(Bytes *rest, bool *upgraded)
{
    const uint8_t *end = memmem(rest->data, rest->size, "\r\n\r\n", 4);
    if (!end)
        return false;
    *upgraded = rest->size >= 12 && memory_equal(rest->data, "HTTP/1.1 101", 12);
    skip(rest, (size_t)(end - rest->data) + 4);
    return true;
}

bool websocket_take_frame(Bytes *rest, Frame *frame)
{
    if (rest->size < 2)
        return false;
    if (!(rest->data[0] & 0x80))
        errx(1, "the server sent a fragment, which none of the measured ones is known to do");
    size_t size = rest->data[1] & 0x7f;
    size_t header = size == 127 ? 10 : size == 126 ? 4 : 2;
    if (rest->size < header)
        return false;
    for (size_t i = 2; i < header; i++)
        size = (i == 2 ? 0 : size << 8) | rest->data[i];
    if (rest->size - header < size)
        return false;
    *frame = (Frame){rest->data[0] & 0x0f, {rest->data + header, size}};
    skip(rest, header + size);
    return true;
}

size_t websocket_send(int socket, Opcode opcode, Bytes payload)
{
    if (payload.size > MAX_PAYLOAD)
        errx(1, "a message of %zu bytes is too long to send", payload.size);
    bool is_short = payload.size <= MAX_SHORT_PAYLOAD;
    uint8_t frame[4 + MASK_SIZE + MAX_PAYLOAD] = {0x80 | opcode,
                                                  0x80 | (is_short ? payload.size : 126),
                                                  payload.size >> 8, (uint8_t)payload.size};
    /* A mask of zeroes would let some servers skip unmasking, which browsers never do. */
    uint8_t *mask = frame + (is_short ? 2 : 4);
    memory_copy(mask, (uint8_t[]){0x5a, 0xc3, 0x17, 0x9e}, MASK_SIZE);
    for (size_t i = 0; i < payload.size; i++)
        mask[MASK_SIZE + i] = payload.data[i] ^ mask[i % MASK_SIZE];
    /* A link that has failed shows on the reading side, where it is counted. */
    size_t size = (size_t)(mask - frame) + MASK_SIZE + payload.size;
    send(socket, frame, size, MSG_NOSIGNAL | MSG_DONTWAIT);
    return size;
}
