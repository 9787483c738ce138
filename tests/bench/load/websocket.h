/*
 * Just enough of a WebSocket client to load a server on loopback. A library would cost more for
 * each message than the servers do, and then the generator would be what is measured.
 */
#pragma once

#include "common/memory.h"

typedef enum Opcode {
    OPCODE_TEXT = 1,
    OPCODE_BINARY = 2,
    OPCODE_CLOSE = 8,
    OPCODE_PING = 9,
    OPCODE_PONG = 10,
} Opcode;

typedef struct Frame {
    Opcode opcode;
    Bytes payload;
} Frame;

/* Posts JSON and waits for the whole response, which it gives as a string. */
void http_post(int port, const char *path, const char *body, char *response, size_t capacity);

/* Connects and asks for the upgrade, without waiting for the answer. `protocol` may be NULL. */
int websocket_open(int port, const char *path, const char *protocol);

/* These take something off the front of `rest`, or return false if it has not all come yet. */
bool websocket_take_response(Bytes *rest, bool *upgraded);
bool websocket_take_frame(Bytes *rest, Frame *frame);

/* For payloads of up to 255 bytes. Returns the size of the frame. */
size_t websocket_send(int socket, Opcode opcode, Bytes payload);
