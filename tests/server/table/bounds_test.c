/* The quick test of a state's bounds never passes a state that the full one refuses. */
#include "server/table/bounds.h"

#include "common/state.h"
#include "common/worlds.h"
#include "tests/support/crowd.h"
#include "tests/support/test.h"

enum {
    TICKS = 300,
    DAMAGES_PER_TICK = 4,
};

static Crowd crowd;
static AnyState good, damaged;
static Changes changes;

/* Counts and small numbers are in low bytes, so small values are likelier than others. */
static void damage(const Spans *spans, Random *random)
{
    const struct BlockSpan *span = &spans->all[(int)random_between(random, 0, spans->count)];
    uint8_t *byte = &damaged.bytes[(int)random_between(random, span->start, span->end)];
    *byte = (uint8_t)(random_next(random) < 0.5 ? *byte + 1 : (int)random_between(random, 0, 256));
}

static void try_world(const World *world)
{
    Bounds *bounds = bounds_create(world);
    Spans spans;
    Random random = {.seed = 1};
    uint32_t refused = 0, plain = 0;
    crowd_start(&crowd, world, 1, 4);
    for (int tick = 0; tick < TICKS; tick++) {
        crowd_act(&crowd);
        bounds_keep(bounds, &spans, &crowd.state, &good, NULL);
        world_step(world, &crowd.state, world_default_content(world));
        for (int i = 0; i < DAMAGES_PER_TICK; i++) {
            damaged = crowd.state;
            damage(&spans, &random);
            const Field *field = state_out_of_bounds(world->fields, &damaged);
            refused += field != NULL;
            if (field != NULL && bounds_compare(bounds, &spans, &damaged, &good, &changes))
                fail_msg("%s %s: `%s` got through", world->name, world->mode, field->name);
        }
        if (!bounds_compare(bounds, &spans, &crowd.state, &good, &changes))
            continue;
        plain++;
        bounds_keep(bounds, &spans, &crowd.state, &good, &changes);
        assert_null(state_difference(world->fields, &crowd.state, &good));
    }
    assert_in_range(refused, TICKS / 10, TICKS * DAMAGES_PER_TICK);
    assert_in_range(plain, TICKS * 9 / 10, TICKS);
    bounds_destroy(bounds);
}

TEST(in_every_world_damage_is_noticed_and_ordinary_steps_raise_few_false_alarms)
{
    for (const World *const *world = WORLDS; *world != NULL; world++)
        try_world(*world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            in_every_world_damage_is_noticed_and_ordinary_steps_raise_few_false_alarms),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
