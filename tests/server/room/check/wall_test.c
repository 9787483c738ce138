/* A sample of `make mural-check`, with the sanitizers, and faults that it must find. */
#include "server/table/mail.h"
#include "tests/server/room/check/wall_game.h"
#include "tests/support/test.h"

typedef enum Sabotage {
    NO_SABOTAGE,
    DROP_A_PARCEL,
    REPEAT_A_PARCEL,
    SAVE_NO_PARCELS,
} Sabotage;

static Sabotage sabotage;

/* The linker puts the second of each pair in the place of the server's own function. */
/* NOLINTBEGIN(*-reserved-identifier,readability-identifier-naming) */
__typeof__(table_deliver) __real_table_deliver, __wrap_table_deliver;
__typeof__(mail_archive) __real_mail_archive, __wrap_mail_archive;

void __wrap_table_deliver(Table *table, const Parcel *parcel)
{
    bool is_ball = parcel->kind == 0;
    int copies = is_ball && sabotage == DROP_A_PARCEL     ? 0
                 : is_ball && sabotage == REPEAT_A_PARCEL ? 2
                                                          : 1;
    if (copies != 1)
        sabotage = NO_SABOTAGE;
    while (copies-- > 0)
        __real_table_deliver(table, parcel);
}

void __wrap_mail_archive(Mail *mail, const World *world, const WorldBase *state, Archive *archive)
{
    bool forgets = sabotage == SAVE_NO_PARCELS && !archive_is_loading(archive);
    __real_mail_archive(forgets ? &(Mail){0} : mail, world, state, archive);
}
/* NOLINTEND(*-reserved-identifier,readability-identifier-naming) */

/* Not every game is restarted while a ball is in the mail. */
static void assert_finds(Sabotage chosen, const char *expected)
{
    const char *fault = "";
    for (uint32_t seed = 1; seed <= 20 && !string_equal(fault, expected); seed++) {
        sabotage = chosen;
        WallGameDef def = {seed, .guests = 100, .seconds = 8, .delivery = DELIVERY_ROUGH};
        const char *found = wall_game_play(def, &(WallTally){0}).fault;
        fault = found != NULL ? found : fault;
    }
    sabotage = NO_SABOTAGE;
    assert_string_equal(fault, expected);
}

TEST(seeded_walls_keep_their_balls_and_are_the_same_with_late_inputs)
{
    CheckDef def = {.first_seed = 2, .runs = 2, .guests = 40, .seconds = 15, .mirror_every = 3};
    assert_int_equal(check_walls(def).failures, 0);
}

TEST(the_check_finds_a_parcel_that_is_dropped)
{
    assert_finds(DROP_A_PARCEL, "a ball is lost between two panels");
}

TEST(and_one_that_comes_twice)
{
    assert_finds(REPEAT_A_PARCEL, "a ball is doubled");
}

TEST(and_a_checkpoint_without_its_parcels)
{
    assert_finds(SAVE_NO_PARCELS, "a ball is lost between two panels");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(seeded_walls_keep_their_balls_and_are_the_same_with_late_inputs),
        cmocka_unit_test(the_check_finds_a_parcel_that_is_dropped),
        cmocka_unit_test(and_one_that_comes_twice),
        cmocka_unit_test(and_a_checkpoint_without_its_parcels),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
