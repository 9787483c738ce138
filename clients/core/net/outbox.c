#include "clients/core/net/outbox.h"

void outbox_clear(Outbox *outbox)
{
    outbox->count = 0;
    outbox->taken = 0;
    outbox->size = 0;
}

void outbox_add(Outbox *outbox, CommandKind kind, Bytes message)
{
    if (outbox->count == MAX_COMMANDS || message.size > OUTBOX_SIZE - outbox->size)
        return;
    uint8_t *copy = outbox->bytes + outbox->size;
    if (message.size > 0)
        memory_copy(copy, message.data, message.size);
    outbox->size += message.size;
    outbox->commands[outbox->count++] = (Command){kind, {copy, message.size}};
}

bool outbox_take(Outbox *outbox, Command *command)
{
    if (outbox->count == 0)
        return false;
    *command = outbox->commands[outbox->taken++];
    if (outbox->taken == outbox->count)
        outbox_clear(outbox);
    return true;
}
