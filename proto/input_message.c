#include "proto/input_message.h"

#include "proto/protocol.h"
#include "proto/record.h"

enum {
    KIND_INPUT = 1,
    KIND_BATCH = 2,
    BATCH_HEAD_SIZE = 8,
    BATCHED_INPUT_SIZE = 25, /* with its buttons */
    BATCH_HAS_PING = 1,
    FLAG_LAUNCH = 1,
    FLAG_PAUSE = 2,
    FLAG_TARGET = 4,
    FLAG_TOUCH = 8,
    FLAG_HOVER = 16,
};

Bytes input_message_write(InputMessage message, uint8_t buffer[MAX_INPUT_MESSAGE])
{
    Input input = message.input;
    unsigned flags = (input.launch ? FLAG_LAUNCH : 0) | (input.pause ? FLAG_PAUSE : 0) |
                     (input.aiming ? FLAG_TARGET : 0) | (input.touching ? FLAG_TOUCH : 0) |
                     (input.hovering ? FLAG_HOVER : 0);
    BitWriter writer = bits_writer(buffer, MAX_INPUT_MESSAGE);
    bits_write(&writer, KIND_INPUT, 8);
    bits_write(&writer, flags, 8);
    bits_write(&writer, (uint8_t)input.move, 8);
    bits_write(&writer, (uint8_t)input.move_y, 8);
    bits_write(&writer, (uint32_t)input.target, 32);
    bits_write(&writer, (uint32_t)input.x, 32);
    bits_write(&writer, (uint32_t)input.y, 32);
    bits_write(&writer, (uint64_t)message.tick, 64);
    if (input.buttons != 0)
        bits_write(&writer, input.buttons, 8);
    return bits_finish(&writer);
}

static double read_position(BitReader *reader)
{
    return fixed_to_double((Fixed)bits_read(reader, 32));
}

const char *input_message_read(Bytes bytes, InputMessage *message)
{
    BitReader reader = {.bytes = bytes};
    if (bits_read(&reader, 8) != KIND_INPUT)
        return "a binary message must be an input, whose first byte is 1, or a batch of them";
    uint64_t flags = bits_read(&reader, 8);
    Input input = {.launch = flags & FLAG_LAUNCH, .pause = flags & FLAG_PAUSE};
    input.move = (int8_t)bits_read(&reader, 8);
    input.move_y = (int8_t)bits_read(&reader, 8);
    double target = read_position(&reader);
    double x = read_position(&reader);
    double y = read_position(&reader);
    uint64_t tick = bits_read(&reader, 64);

    if (reader.failed)
        return "a binary input must have 24 bytes";
    if (input.move < -1 || input.move > 1 || input.move_y < -1 || input.move_y > 1)
        return "\"move\" and \"move_y\" must be -1, 0 or 1";
    if (tick > MAX_TICK)
        return "\"tick\" is out of range";
    /* The byte after those may be left out, and then reads as 0. */
    input.buttons = (uint8_t)(bits_read(&reader, 8) % (1U << MAX_BUTTONS));
    if (flags & FLAG_TARGET)
        input_aim(&input, target);
    if (flags & (FLAG_TOUCH | FLAG_HOVER))
        input_point(&input, vec2(x, y), flags & FLAG_TOUCH);
    *message = (InputMessage){.tick = (int64_t)tick, .input = input};
    return NULL;
}

Bytes input_batch_write(const InputBatch *batch, uint8_t buffer[MAX_BATCH_MESSAGE])
{
    memory_clear(buffer, MAX_BATCH_MESSAGE);
    BitWriter head = bits_writer(buffer, BATCH_HEAD_SIZE);
    bits_write(&head, KIND_BATCH, 8);
    bits_write(&head, batch->has_ping ? BATCH_HAS_PING : 0, 8);
    bits_write(&head, batch->snapshot_ticks, 8);
    bits_write(&head, batch->count, 8);
    bits_write(&head, batch->ping_id, 32);
    size_t size = bits_finish(&head).size;
    for (uint32_t i = 0; i < batch->count; i++, size += BATCHED_INPUT_SIZE)
        input_message_write(batch->inputs[i], buffer + size);
    return (Bytes){buffer, size};
}

bool input_is_batch(Bytes bytes)
{
    return bytes.size > 0 && bytes.data[0] == KIND_BATCH;
}

const char *input_batch_read(Bytes bytes, InputBatch *batch)
{
    BitReader head = {.bytes = bytes};
    bits_read(&head, 8);
    batch->has_ping = bits_read(&head, 8) & BATCH_HAS_PING;
    batch->snapshot_ticks = (uint8_t)bits_read(&head, 8);
    batch->count = (uint8_t)bits_read(&head, 8);
    batch->ping_id = (uint32_t)bits_read(&head, 32);
    if (bytes.size < BATCH_HEAD_SIZE + (size_t)batch->count * BATCHED_INPUT_SIZE)
        return "a batch must have 8 bytes, and 25 more for each input";
    if (batch->count > MAX_BATCH_INPUTS)
        return "a batch may have at most 8 inputs";
    if (batch->snapshot_ticks < 1 || batch->snapshot_ticks > MAX_QUIET_TICKS)
        return "a batch must ask for 1 to 6 ticks in a message";
    const char *fault = NULL;
    for (size_t i = 0; i < batch->count && fault == NULL; i++) {
        Bytes input = {bytes.data + BATCH_HEAD_SIZE + i * BATCHED_INPUT_SIZE, BATCHED_INPUT_SIZE};
        fault = input_message_read(input, &batch->inputs[i]);
    }
    return fault;
}
