/* One direction of a TCP connection: packets may be delayed, but all arrive in order. */
#pragma once

#include "common/memory.h"

typedef enum PacketKind {
    PACKET_OPEN,
    PACKET_TEXT,
    PACKET_BINARY,
    PACKET_PING, /* the WebSocket's own, and its answer */
    PACKET_CLOSE,
} PacketKind;

typedef struct Packet {
    struct Packet *next;
    double arrival_ms;
    double lost_ms; /* when it was sent, while nothing after it can show that it was lost; else 0 */
    PacketKind kind;
    int close_code;
    size_t size;
    uint8_t data[];
} Packet;

typedef struct Pipe {
    Packet *first, *last;
    size_t size;          /* of all that is under way */
    double held_until_ms; /* nothing arrives before this */
} Pipe;

Packet *pipe_send(Pipe *pipe, PacketKind kind, Bytes bytes, double arrival_ms);
/* Infinity for an empty pipe. */
double pipe_next_ms(const Pipe *pipe);
/* The caller frees it. */
Packet *pipe_take(Pipe *pipe);
void pipe_clear(Pipe *pipe);
