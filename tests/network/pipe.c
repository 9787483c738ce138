#include "tests/network/pipe.h"

#include <math.h>
#include <stdlib.h>

#include "server/base/allocate.h"

Packet *pipe_send(Pipe *pipe, PacketKind kind, Bytes bytes, double arrival_ms)
{
    Packet *packet = allocate(sizeof *packet + bytes.size);
    *packet = (Packet){.arrival_ms = arrival_ms, .kind = kind, .size = bytes.size};
    if (bytes.size > 0)
        memory_copy(packet->data, bytes.data, bytes.size);
    if (pipe->first == NULL)
        pipe->first = packet;
    else
        pipe->last->next = packet;
    pipe->last = packet;
    pipe->size += bytes.size;
    return packet;
}

double pipe_next_ms(const Pipe *pipe)
{
    return pipe->first != NULL ? fmax(pipe->first->arrival_ms, pipe->held_until_ms) : INFINITY;
}

Packet *pipe_take(Pipe *pipe)
{
    Packet *packet = pipe->first;
    pipe->first = packet->next;
    pipe->size -= packet->size;
    return packet;
}

void pipe_clear(Pipe *pipe)
{
    while (pipe->first != NULL)
        free(pipe_take(pipe));
}
