/* The binary form of the `input` message. */
#pragma once

#include "common/input.h"

typedef struct InputMessage {
    int64_t tick; /* the step that it is meant for, or 0 for the next */
    Input input;
} InputMessage;

enum {
    MAX_INPUT_MESSAGE = 32,
};

Bytes input_message_write(InputMessage message, uint8_t buffer[MAX_INPUT_MESSAGE]);

/* Says what is wrong with the message, or returns NULL. */
const char *input_message_read(Bytes bytes, InputMessage *message);
