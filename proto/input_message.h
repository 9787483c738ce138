/* A client's binary messages: one `input`, or a batch of them. */
#pragma once

#include "common/input.h"

typedef struct InputMessage {
    int64_t tick; /* the step that it is meant for, or 0 for the next */
    Input input;
} InputMessage;

enum {
    MAX_INPUT_MESSAGE = 32,
    MAX_BATCH_INPUTS = 8,
    MAX_BATCH_MESSAGE = 8 + MAX_BATCH_INPUTS * MAX_INPUT_MESSAGE,
};

/* Several ticks' inputs, and perhaps a ping, for the cost of one message. */
typedef struct InputBatch {
    uint8_t snapshot_ticks; /* that its sender wants in each message from now on */
    uint8_t count;
    bool has_ping;
    uint32_t ping_id;
    InputMessage inputs[MAX_BATCH_INPUTS]; /* oldest first */
} InputBatch;

Bytes input_message_write(InputMessage message, uint8_t buffer[MAX_INPUT_MESSAGE]);

/* Says what is wrong with the message, or returns NULL. */
const char *input_message_read(Bytes bytes, InputMessage *message);

Bytes input_batch_write(const InputBatch *batch, uint8_t buffer[MAX_BATCH_MESSAGE]);
bool input_is_batch(Bytes bytes);
/* Says what is wrong with the batch, or returns NULL. */
const char *input_batch_read(Bytes bytes, InputBatch *batch);
