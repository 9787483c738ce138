/* What the guard takes for a fault, and what it must not. tests/server/faults has the crashes. */
#include "server/table/guard.h"

#include "server/table/past.h"
#include "server/table/seats.h"
#include "server/table/table.h"
#include "tests/support/test.h"

typedef struct Game {
    WorldBase base;
    uint32_t chairs;
} Game;

static const Field FIELDS[] = {WORLD_BASE_FIELDS, NUMBER_FIELD("chairs", Game, chairs),
                               END_OF_FIELDS};

static void stand_still(void *state, Bytes content)
{
    (void)state, (void)content;
}

static void refit(void *state, Bytes content)
{
    (void)content;
    Game *game = state;
    game->chairs = game->base.player_count;
}

static const char *check(const void *state)
{
    const Game *game = state;
    return game->chairs == game->base.player_count ? NULL : "chairs: one for each player";
}

static Outcome outcome(const void *state)
{
    (void)state;
    return (Outcome){.level = 1, .kind = OUTCOME_PLACES, .winning_team = 99};
}

static const World CHAIRS = {.name = "chairs",
                             .mode = "",
                             .rules = 1,
                             .state_size = sizeof(Game),
                             .fields = FIELDS,
                             .start = stand_still,
                             .step = stand_still,
                             .refit = refit,
                             .check = check,
                             .outcome = outcome};

static Table *open_table(Guard *guard, const void *state)
{
    Setup setup = setup_default(&CHAIRS);
    return table_create(
        &(TableDef){.world = &CHAIRS, .seats = 4, .state = state, .setup = &setup, .guard = guard});
}

TEST(a_game_that_is_saved_between_a_join_and_its_refit_is_restored)
{
    Guard *guard = guard_create();
    Table *table = open_table(guard, NULL);
    table_seat(table, 0, 1, NO_TEAM);
    AnyState space;
    Table *restored = open_table(guard, table_saved_state(table, &space));
    assert_false(table_was_refused(restored));
    assert_int_equal(((const Game *)table_state(restored))->chairs, 1);
    assert_int_equal(((const Game *)table_state(table))->chairs, 0);

    table_step(table);
    assert_false(table_has_failed(table));
    table_destroy(restored);
    table_destroy(table);
    guard_destroy(guard);
}

TEST(a_winning_team_means_nothing_in_an_outcome_by_places)
{
    Guard *guard = guard_create();
    Table *table = open_table(guard, NULL);
    assert_int_equal(table_outcome(table, NULL).winning_team, NO_TEAM);
    assert_false(table_has_failed(table));
    table_destroy(table);
    guard_destroy(guard);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_game_that_is_saved_between_a_join_and_its_refit_is_restored),
        cmocka_unit_test(a_winning_team_means_nothing_in_an_outcome_by_places),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
