/* A replay that `carom sim` saves holds the run's own states. */
#include "server/sim/replay_writer.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "common/state.h"
#include "common/worlds.h"
#include "proto/replay.h"
#include "server/sim/scenario_parse.h"
#include "tests/support/test.h"

enum {
    TICKS = 400,
};

static Scenario *scenario_of(const World *world)
{
    char text[128];
    snprintf(text, sizeof text, "{\"world\":\"%s\",\"mode\":\"%s\",\"bots\":3,\"ticks\":%d}",
             world->name, world->mode, TICKS);
    JsonProblem problem;
    Scenario *scenario = scenario_parse(&(ScenarioSource){.text = bytes_of_string(text)}, &problem);
    assert_non_null(scenario);
    return scenario;
}

static Bytes saved_run(const World *world)
{
    static uint8_t data[1 << 20];
    char path[] = "/tmp/carom-replay-XXXXXX";
    int descriptor = mkstemp(path);
    JsonProblem problem;
    Scenario *scenario = scenario_of(world);
    ReplayWriter *writer = replay_writer_create(path, &problem);
    scenario->listener = replay_writer_listener(writer);
    while (scenario_step(scenario))
        continue;
    scenario_announce(scenario, SCENARIO_LEAVING);
    replay_writer_destroy(writer);
    scenario_destroy(scenario);
    ssize_t size = read(descriptor, data, sizeof data);
    close(descriptor);
    unlink(path);
    assert_in_range(size, 1, sizeof data - 1);
    return (Bytes){data, (size_t)size};
}

TEST(every_frame_of_every_world_is_the_state_of_its_tick_also_after_a_seek)
{
    static Replay replay;
    static AnyState state;
    for (const World *const *world = WORLDS; *world != NULL; world++) {
        assert_null(replay_open(&replay, saved_run(*world), WORLDS));
        assert_int_equal(replay.frame_count, TICKS + 1);
        assert_int_equal(replay.result.size > 0, world_has_outcome(*world));
        Scenario *scenario = scenario_of(*world);
        do {
            if (scenario->tick % 70 == 0)
                assert_true(replay_seek(&replay, scenario->tick));
            assert_true(replay_next(&replay) && decoder_state(&replay.decoder, &state));
            assert_null(state_difference((*world)->fields, &state, &scenario->state));
            assert_true(replay_player(&replay, 2).bot);
        } while (scenario_step(scenario));
        scenario_destroy(scenario);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_frame_of_every_world_is_the_state_of_its_tick_also_after_a_seek),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
