/* The commands that wait for the front end to carry them out. */
#pragma once

#include "clients/core/types/connection.h"

enum {
    MAX_COMMANDS = 32,
    OUTBOX_SIZE = 3 * MAX_SENT_TEXT,
};

typedef struct Outbox {
    uint32_t count, taken;
    size_t size;
    Command commands[MAX_COMMANDS];
    uint8_t bytes[OUTBOX_SIZE];
} Outbox;

void outbox_clear(Outbox *outbox);
/* Copies the message. If the front end has stopped taking commands and it does not fit, it is
 * dropped. */
void outbox_add(Outbox *outbox, CommandKind kind, Bytes message);
bool outbox_take(Outbox *outbox, Command *command);
