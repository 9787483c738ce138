#include "proto/decoder.h"

#include "common/state.h"

static bool read_table(Decoder *decoder, Bytes body, const World *const *worlds)
{
    FieldTable *table = &decoder->table;
    decoder->world = NULL;
    decoder->has_state = false;
    if (!field_table_read(table, body))
        return false;

    const World *world = world_find(worlds, table->world, table->mode);
    decoder->world = world;
    decoder->same_fields =
        world != NULL && world_is_loaded(world) && field_tables_match(table->fields, world->fields);
    decoder->history = decoder->same_fields
                           ? history_create(world->fields, world->state_size, decoder->images)
                           : history_create(table->fields, table->state_size, decoder->images);
    return true;
}

Decoded decoder_read(Decoder *decoder, Record record, const World *const *worlds)
{
    History *history = &decoder->history;
    switch (record.kind) {
    case RECORD_NOTE: return DECODED_NOTHING;
    case RECORD_TABLE:
        decoder->has_table = read_table(decoder, record.body, worlds);
        return decoder->has_table ? DECODED_TABLE : DECODED_ERROR;
    case RECORD_KEYFRAME:
        decoder->has_state = decoder->has_table && history_read_keyframe(history, record.body);
        break;
    case RECORD_DELTA:
        decoder->has_state = decoder->has_state && history_read_delta(history, record.body);
        break;
    }
    return decoder->has_state ? DECODED_STATE : DECODED_ERROR;
}

bool decoder_state(const Decoder *decoder, void *state)
{
    return decoder_convert(decoder, history_state(&decoder->history), state);
}

bool decoder_convert(const Decoder *decoder, const void *decoded, void *state)
{
    const World *world = decoder->world;
    if (world == NULL || !world_is_loaded(world) || !decoder->has_state)
        return false;
    if (decoder->same_fields) {
        memory_copy(state, decoded, world->state_size);
    } else {
        memory_clear(state, world->state_size);
        if (state_convert(world->fields, state, decoder->table.fields, decoded) != NULL)
            return false;
    }
    return world_check(world, state) == NULL;
}

bool decoder_can_predict(const Decoder *decoder)
{
    return decoder->world != NULL && decoder->table.rules == decoder->world->rules;
}
