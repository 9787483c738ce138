/* Each slip in a world's definition gets a sentence that names it. */
#include <string.h>

#include "common/world_fault.h"
#include "common/worlds.h"
#include "tests/common/race.h"
#include "tests/support/test.h"

enum {
    GOAL_FIELD = 4,
    FIELD_COUNT = 9,
};

static AnyState scratch;
static World world;
static Field fields[FIELD_COUNT];

static void mend(void)
{
    memcpy(fields, RACE_FIELDS, sizeof fields);
    world = RACE_WORLD;
    world.fields = fields;
}

static void assert_says(const World *const *worlds, const char *words)
{
    char buffer[400];
    Text fault = TEXT_IN(buffer);
    assert_true(world_list_fault(worlds, &scratch, &fault));
    if (strstr(buffer, words) == NULL)
        fail_msg("\"%s\" does not say \"%s\"", buffer, words);
}

#define ASSERT_SLIP(slip, words) \
    (mend(), (slip), assert_says((const World *[]){&world, NULL}, words))

static uint8_t count_nothing(const void *state, int player)
{
    (void)state, (void)player;
    return 0;
}

static const char *refuse_a_crowd(const void *state)
{
    return ((const WorldBase *)state)->player_count > 16 ? "runners: too many" : NULL;
}

TEST(sound_worlds_pass)
{
    char buffer[400];
    Text fault = TEXT_IN(buffer);
    mend();
    world.name = "Race 2";
    assert_false(world_list_fault(WORLDS, &scratch, &fault) ||
                 world_fault(&world, &scratch, &fault));
    assert_string_equal(buffer, "");
}

TEST(another_version_of_the_interface_is_named)
{
    ASSERT_SLIP(fields[0].api = 0, "\"race\" cannot be run: it was built for version 1 of");
    ASSERT_SLIP(fields[0].api = 9, "built for version 9");
    ASSERT_SLIP(world.fields = &fields[GOAL_FIELD], "must begin with WORLD_BASE_FIELDS");
    ASSERT_SLIP(fields[1] = (Field)END_OF_FIELDS, "must begin with WORLD_BASE_FIELDS");
}

static Bytes no_content(void)
{
    return (Bytes){0};
}

TEST(two_kinds_of_content_may_not_share_an_extension)
{
    static const ContentKind TRACKS = {"map", "Track", NULL}, MAZES = {"map", "Maze", NULL};
    mend();
    world.default_content = no_content;
    world.content = &TRACKS;
    World maze = world;
    maze.name = "maze";
    const World *const both[] = {&world, &maze, NULL};
    char buffer[400];
    assert_false(world_list_fault(both, &scratch, (Text[]){TEXT_IN(buffer)}));
    maze.content = &MAZES;
    assert_says(both, "\"race\" and the world \"maze\" have different kinds of `content`");
}

TEST(a_server_has_a_limit_to_its_worlds)
{
    static World worlds[MAX_WORLDS + 1];
    static char names[MAX_WORLDS + 1][2];
    const World *list[MAX_WORLDS + 2] = {0};
    mend();
    for (int i = 0; i <= MAX_WORLDS; i++) {
        names[i][0] = (char)('0' + i);
        worlds[i] = world;
        worlds[i].name = names[i];
        list[i] = &worlds[i];
    }
    assert_says(list, "more than 64 worlds");
    char buffer[400];
    assert_false(world_list_fault(list + 1, &scratch, (Text[]){TEXT_IN(buffer)}));
}

TEST(a_wrong_member_is_named)
{
    ASSERT_SLIP(world.name = NULL, "`name`");
    ASSERT_SLIP(world.mode = NULL, "`mode`");
    ASSERT_SLIP(world.bot = NULL, "`bot`");
    ASSERT_SLIP(world.state_size = 0, "`state_size`");
    ASSERT_SLIP(world.state_size = MAX_STATE_SIZE + 1, "`state_size`");
    ASSERT_SLIP(world.max_players = 33, "`max_players`");
    ASSERT_SLIP(world.min_players = 25, "`min_players`");
    ASSERT_SLIP(world.seconds = 2, "`seconds`");
    ASSERT_SLIP(world.max_teams = 1, "`max_teams`");
    ASSERT_SLIP(world.content = &LBREAKOUT2_LEVELS, "`default_content`");
    ASSERT_SLIP(world.buttons[1].key = 'w', "the button \"wave\" needs a `key`");
    ASSERT_SLIP(world.buttons[1].pad = PAD_SOUTH, "\"wave\" has the name, key or pad of another");
    ASSERT_SLIP(world.tallies[0].count = count_nothing, "a tally needs a `name`");
    ASSERT_SLIP(world.check = refuse_a_crowd, "runners: too many");
}

TEST(a_wrong_field_is_named)
{
    ASSERT_SLIP(fields[GOAL_FIELD].name = "wind", "\"wind\" is in its table twice");
    ASSERT_SLIP(fields[GOAL_FIELD].offset = sizeof(Race), "\"goal\" lies outside the state");
    ASSERT_SLIP(fields[GOAL_FIELD].min = 1e6, "\"goal\" has a `min` above its `max`");
    ASSERT_SLIP(fields[GOAL_FIELD].initial = 0, "\"goal\" has an `initial` outside its bounds");
    ASSERT_SLIP(fields[GOAL_FIELD].name = "seats", "\"seats\" has a name that rooms use");
    ASSERT_SLIP(fields[2].label = "Players", "\"players\" has a label");
}

TEST(a_list_needs_a_world_and_none_twice)
{
    mend();
    assert_says((const World *[]){NULL}, "empty");
    assert_says((const World *[]){&RACE_WORLD, &world, NULL}, "\"race\" is listed twice");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sound_worlds_pass),
        cmocka_unit_test(another_version_of_the_interface_is_named),
        cmocka_unit_test(two_kinds_of_content_may_not_share_an_extension),
        cmocka_unit_test(a_server_has_a_limit_to_its_worlds),
        cmocka_unit_test(a_wrong_member_is_named),
        cmocka_unit_test(a_wrong_field_is_named),
        cmocka_unit_test(a_list_needs_a_world_and_none_twice),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
