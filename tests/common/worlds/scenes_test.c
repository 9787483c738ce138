/* What holds for every entry of SCENES, and what Breakout's must keep back. */
#include "tests/common/worlds/as_tests.h"

#include "common/worlds/breakout/classic/breakout.h"
#include "common/worlds/breakout/classic/scene/scene.h"
#include "tests/common/worlds/checks/definitions.h"
#include "tests/common/worlds/checks/pictures.h"

#ifndef ASSET_FOLDER
#define ASSET_FOLDER "build/web/assets"
#endif

TEST(a_predicted_loss_shows_only_once_the_server_has_confirmed_it)
{
    static Breakout confirmed, predicted;
    static EventList events;
    world_start(&BREAKOUT_WORLD, &confirmed, 1, (Bytes){0});
    world_join(&BREAKOUT_WORLD, &confirmed, 0);
    BREAKOUT_WORLD.adopt(&confirmed);
    confirmed.lives = 1;
    confirmed.balls[0].centre = vec2(0.5, 5.79);
    confirmed.balls[0].direction = vec2(0, 1);
    predicted = confirmed;
    world_step(&BREAKOUT_WORLD, &predicted, (Bytes){0});
    assert_int_equal(predicted.phase, BREAKOUT_FAILED);

    const Showing *shown = pictures_show(&BREAKOUT_SCENE, &predicted, &confirmed, 0);
    assert_int_equal(shown->status.lives, 1);
    assert_string_equal(shown->status.banner, "");
    uint32_t without_ball = shown->shapes.count;
    shown = pictures_show(&BREAKOUT_SCENE, &confirmed, &confirmed, 0);
    assert_true(shown->shapes.count > without_ball);

    BREAKOUT_SCENE.events(&confirmed, &predicted, 0, &events);
    assert_true(events.count > 0);
    for (uint32_t i = 0; i < events.count; i++)
        assert_true(events.events[i].needs_proof);
    shown = pictures_show(&BREAKOUT_SCENE, &predicted, &predicted, 0);
    assert_string_equal(shown->status.banner, "Out of lives");
}

int main(void)
{
    struct CMUnitTest tests[MAX_CHECK_TESTS] = {
        cmocka_unit_test(a_predicted_loss_shows_only_once_the_server_has_confirmed_it),
    };
    definitions_set_asset_folder(ASSET_FOLDER);
    add_as_tests(tests, DEFINITION_CHECKS);
    add_as_tests(tests, PICTURE_CHECKS);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
