/* The stream, on a made-up state that has every type of field and changes in every way. */
#include <stdlib.h>

#include "common/random.h"
#include "common/state.h"
#include "common/worlds.h"
#include "proto/decoder.h"
#include "proto/input_message.h"
#include "tests/support/test.h"

typedef struct Service {
    int32_t size;
} Service;

typedef struct Thing {
    uint32_t id;
    double x, y;
    uint32_t part_count;
    Service parts[3];
} Thing;

typedef struct Sample {
    bool flag;
    uint8_t kind;
    int8_t small;
    Fixed fixed;
    Service only;
    uint32_t cell_count, thing_count;
    uint8_t cells[40];
    Thing things[12];
} Sample;

static const char *const KINDS[] = {"one", "two", NULL};
static const Field PART_FIELDS[] = {
    NUMBER_FIELD("size", Service, size, .guess = GUESS_LINE),
    END_OF_FIELDS,
};
static const Field THING_FIELDS[] = {
    NUMBER_FIELD("id", Thing, id),
    NUMBER_FIELD("x", Thing, x, .guess = GUESS_LINE),
    NUMBER_FIELD("y", Thing, y, .guess = GUESS_CURVE),
    LIST_FIELD("parts", Thing, parts, part_count, PART_FIELDS),
    END_OF_FIELDS,
};
static const Field SAMPLE_FIELDS[] = {
    NUMBER_FIELD("flag", Sample, flag),
    ENUM_FIELD("kind", Sample, kind, KINDS),
    NUMBER_FIELD("small", Sample, small, .guess = GUESS_CURVE),
    FIXED_FIELD("fixed", Sample, fixed),
    OBJECT_FIELD("only", Sample, only, PART_FIELDS),
    BYTES_FIELD("cells", Sample, cells, cell_count),
    LIST_FIELD("things", Sample, things, thing_count, THING_FIELDS),
    END_OF_FIELDS,
};
static const World SAMPLE_WORLD = {
    .name = "sample", .mode = "", .rules = 7, .fields = SAMPLE_FIELDS};

static uint8_t buffer[MAX_RECORD_SIZE];
static uint32_t draws;

static uint32_t below(uint32_t limit)
{
    return (uint32_t)(random_draw(1, 0, draws++) * limit);
}

static void disturb(Sample *sample)
{
    Thing *thing = &sample->things[below(COUNT_OF(sample->things))];
    uint32_t index = below(sample->thing_count);
    switch (below(12)) {
    case 0: sample->flag = !sample->flag; break;
    case 1: sample->kind = (uint8_t)below(2); break;
    case 2: sample->small = (int8_t)below(256); break;
    case 3: sample->fixed = (Fixed)below(100000) - 50000; break;
    case 4: sample->only.size = (int32_t)below(UINT32_MAX); break;
    case 5: sample->cell_count = below(sizeof sample->cells + 1); break;
    case 6: sample->cells[below(sizeof sample->cells)] = (uint8_t)below(256); break;
    case 7: thing->part_count = below(COUNT_OF(thing->parts) + 1); break;
    case 8: thing->parts[below(COUNT_OF(thing->parts))].size = -(int32_t)below(1000); break;
    case 9: thing->x = below(2) ? -0.0 : -1e300 / (below(1000) + 1); break;
    case 10:
        if (sample->thing_count > 0)
            ARRAY_REMOVE(sample->things, sample->thing_count, index);
        break;
    default:
        if (sample->thing_count < COUNT_OF(sample->things)) {
            ARRAY_INSERT(sample->things, sample->thing_count, index);
            sample->things[index] = (Thing){.id = draws, .x = below(1000) / 7.0};
        }
    }
}

static Decoded feed(Decoder *decoder, Bytes bytes)
{
    Record record;
    assert_true(record_take(&bytes, &record));
    assert_int_equal(bytes.size, 0);
    return decoder_read(decoder, record, WORLDS);
}

static void assert_holds(const Decoder *decoder, const Sample *expected)
{
    Sample got = {0};
    assert_null(state_convert(SAMPLE_FIELDS, &got, decoder->table.fields,
                              history_state(&decoder->history)));
    const Field *fault = state_difference(SAMPLE_FIELDS, &got, expected);
    if (fault != NULL)
        fail_msg("\"%s\" differs at tick %lld", fault->name, (long long)decoder->history.tick);
}

static Decoder *decoder_at(const History *history)
{
    Decoder *decoder = calloc(1, sizeof *decoder);
    assert_int_equal(feed(decoder, field_table_write(&SAMPLE_WORLD, buffer)), DECODED_TABLE);
    assert_int_equal(feed(decoder, history_write_keyframe(history, buffer)), DECODED_STATE);
    return decoder;
}

TEST(readers_hold_the_exact_state_wherever_they_joined)
{
    Sample sample = {0}, images[HISTORY_IMAGES];
    History history = history_create(SAMPLE_FIELDS, sizeof sample, images);
    Decoder *early = decoder_at(&history);
    Decoder *late = decoder_at(&history);
    for (int tick = 1; tick <= 20000; tick++) {
        for (uint32_t changes = below(5); changes > 0; changes--)
            disturb(&sample);
        for (uint32_t i = 0; i < sample.thing_count; i++)
            sample.things[i].y += 0.06 * tick;
        Bytes delta = history_write_delta(&history, &sample, buffer);
        assert_int_equal(feed(early, delta), DECODED_STATE);
        assert_int_equal(feed(late, delta), DECODED_STATE);
        assert_holds(early, &sample);
        assert_holds(late, &sample);
        assert_int_equal(late->history.tick, tick);
        if (tick % 97 == 0)
            assert_int_equal(feed(late, history_write_keyframe(&history, buffer)), DECODED_STATE);
    }
    free(early);
    free(late);
}

TEST(steady_motion_is_free_and_removing_the_first_element_nearly_so)
{
    Sample sample = {.thing_count = 12}, images[HISTORY_IMAGES];
    History history = history_create(SAMPLE_FIELDS, sizeof sample, images);
    for (int tick = 0; tick < 10; tick++) {
        for (uint32_t i = 0; i < sample.thing_count; i++)
            sample.things[i] = (Thing){.id = i, .x = 64 + tick * (i / 8.0), .y = 256 + tick * tick};
        if (tick == 9)
            ARRAY_REMOVE(sample.things, sample.thing_count, 0);
        size_t size = history_write_delta(&history, &sample, buffer).size;
        if (tick > 2)
            assert_int_equal(size, tick == 9 ? 3 : 2);
    }
}

TEST(a_delta_without_a_keyframe_and_a_cut_record_are_errors)
{
    Sample sample = {.fixed = 12345}, images[HISTORY_IMAGES];
    History history = history_create(SAMPLE_FIELDS, sizeof sample, images);
    Decoder *decoder = decoder_at(&history);
    Bytes delta = history_write_delta(&history, &sample, buffer);
    Record record;
    assert_false(record_take(&(Bytes){delta.data, delta.size - 1}, &record));
    assert_true(record_take(&delta, &record));

    Record cut = {RECORD_DELTA, {record.body.data, record.body.size - 1}};
    assert_int_equal(decoder_read(decoder, cut, WORLDS), DECODED_ERROR);
    assert_int_equal(decoder_read(decoder, record, WORLDS), DECODED_ERROR);
    assert_int_equal(feed(decoder, history_write_keyframe(&history, buffer)), DECODED_STATE);
    assert_holds(decoder, &sample);
    free(decoder);
}

TEST(every_code_reads_back_at_its_extremes)
{
    static const int64_t CHANGES[] = {1, -1, 2, 3, -5, 1 << 20, INT64_MAX, INT64_MIN};
    BitWriter writer = bits_writer(buffer, sizeof buffer);
    for (size_t i = 0; i < COUNT_OF(CHANGES); i++)
        bits_write_change(&writer, CHANGES[i]);
    bits_write_count(&writer, UINT32_MAX - 1);
    bits_write_varint(&writer, UINT64_MAX);
    bits_write_bytes(&writer, bytes_of_string("end"));

    BitReader reader = {.bytes = bits_finish(&writer)};
    for (size_t i = 0; i < COUNT_OF(CHANGES); i++)
        assert_int_equal(bits_read_change(&reader), CHANGES[i]);
    assert_int_equal(bits_read_count(&reader), UINT32_MAX - 1);
    assert_int_equal(bits_read_varint(&reader), UINT64_MAX);
    assert_memory_equal(bits_read_bytes(&reader).data, "end", 3);
    assert_false(reader.failed);
    bits_read(&reader, 1);
    assert_true(reader.failed);
}

TEST(a_binary_input_reads_back_and_a_bad_one_is_named)
{
    InputMessage sent = {.tick = 1234567890123, .input = {.move = -1, .launch = true}}, got;
    input_aim(&sent.input, -3.25);
    input_point(&sent.input, vec2(7.5, -100), true);
    uint8_t bytes[MAX_INPUT_MESSAGE];
    Bytes message = input_message_write(sent, bytes);
    assert_null(input_message_read(message, &got));
    assert_true(input_equal(got.input, sent.input));
    assert_int_equal(got.tick, sent.tick);

    assert_string_equal(input_message_read((Bytes){bytes, message.size - 1}, &got),
                        "a binary input must have 24 bytes");
    bytes[2] = 2;
    assert_string_equal(input_message_read(message, &got),
                        "\"move\" and \"move_y\" must be -1, 0 or 1");
}

TEST(a_batch_reads_back_and_a_bad_one_is_named)
{
    InputBatch sent = {.snapshot_ticks = 3, .count = 2, .has_ping = true, .ping_id = 70000}, got;
    sent.inputs[0] = (InputMessage){.tick = 7, .input.move = 1};
    sent.inputs[1] = (InputMessage){.tick = 9, .input.buttons = 2};
    uint8_t bytes[MAX_BATCH_MESSAGE];
    Bytes message = input_batch_write(&sent, bytes);
    assert_true(input_is_batch(message));
    assert_null(input_batch_read(message, &got));
    assert_true(got.snapshot_ticks == 3 && got.count == 2 && got.has_ping && got.ping_id == 70000);
    for (int i = 0; i < 2; i++) {
        assert_true(input_equal(got.inputs[i].input, sent.inputs[i].input));
        assert_int_equal(got.inputs[i].tick, sent.inputs[i].tick);
    }

    for (size_t size = 1; size < message.size; size++)
        assert_string_equal(input_batch_read((Bytes){bytes, size}, &got),
                            "a batch must have 8 bytes, and 25 more for each input");
    bytes[8 + 25 + 2] = 2;
    assert_string_equal(input_batch_read(message, &got),
                        "\"move\" and \"move_y\" must be -1, 0 or 1");
    bytes[2] = 0;
    assert_string_equal(input_batch_read(message, &got),
                        "a batch must ask for 1 to 6 ticks in a message");
    bytes[3] = MAX_BATCH_INPUTS + 1;
    assert_string_equal(input_batch_read((Bytes){bytes, sizeof bytes}, &got),
                        "a batch may have at most 8 inputs");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(readers_hold_the_exact_state_wherever_they_joined),
        cmocka_unit_test(steady_motion_is_free_and_removing_the_first_element_nearly_so),
        cmocka_unit_test(a_delta_without_a_keyframe_and_a_cut_record_are_errors),
        cmocka_unit_test(every_code_reads_back_at_its_extremes),
        cmocka_unit_test(a_binary_input_reads_back_and_a_bad_one_is_named),
        cmocka_unit_test(a_batch_reads_back_and_a_bad_one_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
