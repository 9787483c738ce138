/* A scenario plays a game of one's own as the server does. */
#include "server/sim/scenario_parse.h"

#include "tests/support/test.h"

enum {
    LAST_TICK = 300,
};

static Outcome end_early(const void *state)
{
    Outcome outcome = outcome_by_score(state);
    outcome.over = ((const WorldBase *)state)->tick >= LAST_TICK;
    return outcome;
}

static Input press_every_button(const void *state, int player, Skill skill)
{
    (void)state, (void)player, (void)skill;
    return (Input){.buttons = UINT8_MAX};
}

/* Feast, which has one button, with those two functions. */
static Scenario *altered_feast(void)
{
    static World world;
    Bytes text = bytes_of_string("{\"world\":\"fishbowl\",\"mode\":\"feast\",\"bots\":2}");
    JsonProblem problem;
    Scenario *scenario = scenario_parse(&(ScenarioSource){.text = text}, &problem);
    assert_non_null(scenario);
    world = *scenario->world;
    world.outcome = end_early;
    world.bot = press_every_button;
    scenario->world = &world;
    return scenario;
}

TEST(a_contest_with_no_ticks_stops_at_its_own_outcome)
{
    Scenario *scenario = altered_feast();
    while (scenario_step(scenario))
        continue;
    assert_int_equal(scenario->tick, LAST_TICK);
    scenario_destroy(scenario);
}

TEST(a_bot_presses_only_the_buttons_that_its_world_has)
{
    Scenario *scenario = altered_feast();
    assert_true(scenario_step(scenario));
    assert_int_equal(scenario->state.base.players[0].input.buttons, 1);
    scenario_destroy(scenario);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_contest_with_no_ticks_stops_at_its_own_outcome),
        cmocka_unit_test(a_bot_presses_only_the_buttons_that_its_world_has),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
