/* What holds for every entry of WORLDS, under seeded play. */
#include "tests/unit/test.h"

#include "common/state.h"
#include "common/worlds.h"
#include "proto/decoder.h"
#include "proto/json/state_json.h"
#include "server/sim/state_reader.h"
#include "tests/unit/crowd.h"

static const uint32_t SEATS[] = {1, 4, MAX_PLAYERS};

static Crowd crowd;
static AnyState other;

static void assert_valid(const void *state)
{
    const char *fault = world_check(crowd.world, state);
    if (fault != NULL)
        fail_msg("%s %s, %u seats, tick %u: %s", crowd.world->name, crowd.world->mode, crowd.seats,
                 crowd.state.base.tick, fault);
}

static void assert_same_as_crowd(const void *state)
{
    const Field *fault = state_difference(crowd.world->fields, &crowd.state, state);
    if (fault != NULL)
        fail_msg("%s %s, %u seats, tick %u: \"%s\" differs", crowd.world->name, crowd.world->mode,
                 crowd.seats, crowd.state.base.tick, fault->name);
}

static void for_each_crowd(uint32_t seed, void (*run)(void))
{
    for (const World *const *world = WORLDS; *world != NULL; world++) {
        for (size_t i = 0; i < COUNT_OF(SEATS); i++) {
            crowd_start(&crowd, *world, seed + SEATS[i], SEATS[i]);
            run();
        }
    }
}

static void stay_valid(void)
{
    for (int tick = 0; tick < 6000; tick++) {
        crowd_step(&crowd);
        assert_valid(&crowd.state);
    }
}

TEST(no_state_is_nan_or_out_of_bounds)
{
    for_each_crowd(100, stay_valid);
}

static void cross_the_wrap(void)
{
    crowd.state.base.tick = UINT32_MAX - 500;
    for (int tick = 0; tick < 1000; tick++) {
        crowd_step(&crowd);
        assert_valid(&crowd.state);
    }
}

TEST(a_world_goes_on_when_its_clock_wraps)
{
    for_each_crowd(200, cross_the_wrap);
}

static Decoded feed(Decoder *decoder, Bytes bytes)
{
    Record record;
    assert_true(record_take(&bytes, &record));
    return decoder_read(decoder, record, WORLDS);
}

static void decode_each_tick(void)
{
    static uint8_t buffer[MAX_RECORD_SIZE];
    static AnyState images[HISTORY_IMAGES];
    static Decoder decoder;
    History history = history_create(crowd.world->fields, crowd.world->state_size, images);
    assert_int_equal(feed(&decoder, table_write(crowd.world, buffer)), DECODED_TABLE);
    for (int tick = 0; tick < 1500; tick++) {
        crowd_step(&crowd);
        Bytes record = history_write_delta(&history, &crowd.state, buffer);
        if (tick % 700 == 0)
            record = history_write_keyframe(&history, buffer);
        assert_int_equal(feed(&decoder, record), DECODED_STATE);
        assert_true(decoder_state(&decoder, &other));
        assert_same_as_crowd(&other);
    }
}

TEST(decoding_gives_back_the_exact_state)
{
    for_each_crowd(300, decode_each_tick);
}

static void read_json_back(void)
{
    static char json[256 * 1024];
    for (int tick = 1; tick <= 1500; tick++) {
        crowd_step(&crowd);
        if (tick % 50 != 0)
            continue;
        Text text = TEXT_IN(json);
        state_json_write(crowd.world->fields, &crowd.state, &text);
        cJSON *parsed = cJSON_Parse(json);
        JsonProblem problem;
        memory_clear(&other, sizeof other);
        if (!state_read(crowd.world->fields, &other, parsed, NULL, &problem))
            fail_msg("%s: %s", crowd.world->name, problem.message);
        cJSON_Delete(parsed);
        assert_same_as_crowd(&other);
    }
}

TEST(json_gives_back_the_exact_state)
{
    for_each_crowd(400, read_json_back);
}

/* Prediction rests on this. A member that the table forgot would hold rubbish in the copy. */
static void step_a_copy(void)
{
    const World *world = crowd.world;
    for (int tick = 0; tick < 1500; tick++) {
        crowd_act(&crowd);
        __builtin_memset(&other, 1, world->state_size);
        assert_null(state_convert(world->fields, &other, world->fields, &crowd.state));
        world_step(world, &other, world_default_content(world));
        world_step(world, &crowd.state, world_default_content(world));
        assert_same_as_crowd(&other);
    }
}

TEST(the_field_table_holds_all_that_a_step_depends_on)
{
    for_each_crowd(500, step_a_copy);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_state_is_nan_or_out_of_bounds),
        cmocka_unit_test(a_world_goes_on_when_its_clock_wraps),
        cmocka_unit_test(decoding_gives_back_the_exact_state),
        cmocka_unit_test(json_gives_back_the_exact_state),
        cmocka_unit_test(the_field_table_holds_all_that_a_step_depends_on),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
