/* A client's message, read as JSON and as binary. */
#include <stdlib.h>

#include "common/text.h"
#include "proto/json/client_message.h"
#include "server/base/names.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static bool is_same(const void *taken, NameKey key)
{
    return key == *(const NameKey *)taken;
}

static void check_name(const char *wish)
{
    char name[NAME_SIZE];
    name_tidy(wish, MAX_NAME_CHARACTERS, TEXT_IN(name));
    NameKey key = name_key(name);
    if (name_make_distinct(name, sizeof name, MAX_NAME_CHARACTERS, is_same, &key) == key ||
        !utf8_valid(bytes_of_string(name)))
        abort();
}

static void check(const ClientMessage *message)
{
    if (message->type == MESSAGE_JOIN)
        check_name(message->join.name);
    if (message->type != MESSAGE_INPUT)
        return;
    uint8_t buffer[MAX_INPUT_MESSAGE];
    InputMessage again;
    if (input_message_read(input_message_write(message->input, buffer), &again) != NULL ||
        !input_equal(again.input, message->input.input) || again.tick != message->input.tick)
        abort();
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    ClientMessage message = {.type = MESSAGE_INPUT};
    if (input_message_read((Bytes){data, size}, &message.input) == NULL)
        check(&message);
    InputBatch batch;
    bool is_batch = input_batch_read((Bytes){data, size}, &batch) == NULL;
    for (uint32_t i = 0; is_batch && i < batch.count; i++)
        check(&(ClientMessage){.type = MESSAGE_INPUT, .input = batch.inputs[i]});
    client_message_read((Bytes){data, size}, &message);
    if (message.fault == NULL)
        check(&message);
    client_message_free(&message);
    return 0;
}
