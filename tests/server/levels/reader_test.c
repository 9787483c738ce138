/* Level files, as editors save them and as people get them wrong. */
#include "server/levels/level_reader.h"
#include "tests/support/test.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define EMPTY "..............\n"
#define FIVE_EMPTY EMPTY EMPTY EMPTY EMPTY EMPTY
#define BRICK_ROWS EMPTY "dd*E..........\n" FIVE_EMPTY FIVE_EMPTY FIVE_EMPTY ".............c\n"
#define BONUS_ROWS EMPTY "+.?....5......\n" FIVE_EMPTY FIVE_EMPTY FIVE_EMPTY ".............l\n"
#define LEVEL(author, name) \
    "Level:\n" author "\n" name "\nBricks:\n" BRICK_ROWS "Bonus:\n" BONUS_ROWS

static const char CLEAN[] = "Version: 1.00\n" LEVEL("Zo\xc3\xab", "First") LEVEL("", "");

enum {
    TEXT_SIZE = 8192,
};

static const char *replaced(const char *text, const char *old, const char *new)
{
    static char buffers[2][TEXT_SIZE];
    char *result = buffers[text == buffers[0]];
    assert_non_null(strstr(text, old));
    size_t size = 0;
    for (const char *found; (found = strstr(text, old)) != NULL; text = found + strlen(old))
        size += (size_t)snprintf(result + size, TEXT_SIZE - size, "%.*s%s", (int)(found - text),
                                 text, new);
    (void)snprintf(result + size, TEXT_SIZE - size, "%s", text);
    return result;
}

static Bytes read_well(const char *text)
{
    LevelProblem problem;
    Bytes content = level_reader_read_text(bytes_of_string(text), "set", false, &problem);
    if (content.size == 0)
        fail_msg("%s", problem.message);
    return content;
}

static Level first_level(const char *text)
{
    Bytes content = read_well(text);
    Bytes rest = level_set_open(content);
    Level level;
    assert_true(level_set_take(&rest, &level));
    level_reader_free(content);
    return level;
}

static void assert_reads_as_clean(const char *text)
{
    Bytes expected = read_well(CLEAN);
    Bytes content = read_well(text);
    assert_int_equal(content.size, expected.size);
    assert_memory_equal(content.data, expected.data, expected.size);
    level_reader_free(expected);
    level_reader_free(content);
}

static void assert_refused(Bytes text, const char *message)
{
    LevelProblem problem;
    assert_int_equal(level_reader_read_text(text, "set", false, &problem).size, 0);
    assert_string_equal(problem.message, message);
}

static void assert_change_refused(const char *old, const char *new, const char *message)
{
    assert_refused(bytes_of_string(replaced(CLEAN, old, new)), message);
}

TEST(a_clean_file_gives_its_names_bricks_and_bonuses)
{
    Level level = first_level(CLEAN);
    assert_string_equal(level.author, "Zo\xc3\xab");
    assert_string_equal(level.name, "First");
    assert_int_equal(level_breakable(&level), 4);
    assert_int_equal(level.bricks[LEVEL_COLUMNS + 2], BRICK_BOMB);
    assert_int_equal(level.bonuses[LEVEL_COLUMNS + 2], BONUS_RANDOM);
    assert_int_equal(level.bonuses[LEVEL_COLUMNS + 7], BONUS_NONE); /* no brick to fall from */
    assert_int_equal(level.bricks[LEVEL_CELLS - 1], BRICK_METAL_3);
    assert_int_equal(level.bonuses[LEVEL_CELLS - 1], BONUS_LIFE);
}

/* Checkpoints hold these bytes. */
TEST(the_packed_form_stays_as_it_is)
{
    static const char PACKED[] = "carom levels 1\nFirst\nZo\xc3\xab\n"
                                 ".\x8d"
                                 "d\x81*E.\xff.\xe8"
                                 "c\n.\x8d+.?.\xff.\xe9l\n";
    Bytes content = read_well(LEVEL("Zo\xc3\xab", "First"));
    assert_int_equal(content.size, sizeof PACKED - 1);
    assert_memory_equal(content.data, PACKED, content.size);
    level_reader_free(content);
}

TEST(ordinary_differences_read_like_a_clean_file)
{
    static const char *const CHANGES[][2] = {
        {"\n", "\r\n"},
        {"\n", "\r"},
        {"\n", " \t\n"},
        {"Version", "\xef\xbb\xbfVersion"},
        {"Version: 1.00\n", ""},
        {"Version: 1.00\n", "\xef\xbb\xbf"},
        {"Version: 1.00\n", "\n\nversion:2\n\n"},
        {"\xc3\xab", "\xeb"},
        {"Level:", "\n\nLEVEL:"},
        {"Level:\nZo", "Level:\n\nZo"},
        {"Bricks:", "\n  bricks :"},
        {"Bricks:", "Bricks:\n"},
        {"Bonus:", "\n\nbONUS:"},
        {"l\n", "l\n\n\n"},
        {"\n", "\n\n"},
        {"..............\n", "\n"},
        {"E..........\n", "E\n"},
        {"c\n", "c and the rest is ignored\n"},
        {"..", "  "},
    };
    for (size_t i = 0; i < COUNT_OF(CHANGES); i++)
        assert_reads_as_clean(replaced(CLEAN, CHANGES[i][0], CHANGES[i][1]));
}

TEST(the_last_line_needs_no_line_end)
{
    char text[sizeof CLEAN];
    memcpy(text, CLEAN, sizeof CLEAN);
    text[sizeof CLEAN - 2] = '\0';
    assert_reads_as_clean(text);
}

TEST(a_name_is_cut_between_characters_and_loses_its_control_characters)
{
    Level level = first_level(replaced(CLEAN, "First", "a\x1b[2Jb\xe2\x80\xae!"));
    assert_string_equal(level.name, "a[2Jb!");
    char long_name[100] = "";
    memset(long_name, 0xe9, sizeof long_name - 1);
    assert_int_equal(strlen(first_level(replaced(CLEAN, "First", long_name)).name), 62);
    assert_string_equal(first_level(replaced(CLEAN, "First", "Version: 2")).name, "Version: 2");
}

TEST(a_mistake_is_named_with_its_file_line_and_cause)
{
    assert_change_refused("dd*E", "dd*Q", "set:7: unknown brick 'Q' in column 4");
    assert_change_refused("+.?", "+.Z", "set:26: unknown bonus 'Z' in column 3");
    assert_change_refused(
        "dd*E", "dd\tE",
        "set:7: unknown brick in column 3: a tab (byte 0x09); an empty cell is '.'");
    assert_change_refused("dd*E..........\n", "",
                          "set:23: a row is missing: \"Bricks:\" on line 5 has 17 of its 18 rows");
    assert_change_refused(".............l\n", "",
                          "set:42: a row is missing: \"Bonus:\" on line 24 has 17 of its 18 rows");
    assert_change_refused("c\n", "c\nddd\n",
                          "set:24: expected \"Bonus:\" after the 18 rows of \"Bricks:\" on line 5, "
                          "but found \"ddd\"");
    assert_change_refused("Bricks:\n", "",
                          "set:5: expected \"Bricks:\", but found \"..............\"");
    assert_change_refused("Version", "Hello",
                          "set:1: expected \"Level:\", but found \"Hello: 1.00\"");
    assert_refused(bytes_of_string("Level:\nAnn\n"),
                   "set:2: the file ends where \"Bricks:\" should follow");
}

TEST(what_the_original_game_reads_is_read_with_a_warning)
{
    static const char *const LAPSES[][3] = {
        {"dd*E.", "dd*EQ", "set:7: unknown brick 'Q' in column 5"},
        {"+.?", "+Z?", "set:26: unknown bonus 'Z' in column 2"},
        {"Level:", "Level: 1", "set:2: expected \"Level:\", but found \"Level: 1\""},
        {"l\n", "l\n\nThanks for playing!\nBonus:\n", "set:44: expected \"Level:\" after the 18"},
        {"First", "First", ""},
    };
    Bytes clean = read_well(CLEAN);
    for (size_t i = 0; i < COUNT_OF(LAPSES); i++) {
        LevelProblem problem;
        Bytes text = bytes_of_string(replaced(CLEAN, LAPSES[i][0], LAPSES[i][1]));
        Bytes content = level_reader_read_text(text, "set", true, &problem);
        assert_int_equal(content.size, clean.size);
        assert_memory_equal(content.data, clean.data, clean.size);
        assert_memory_equal(problem.message, LAPSES[i][2], strlen(LAPSES[i][2]) + (i == 4));
        level_reader_free(content);
    }
    level_reader_free(clean);
    assert_string_equal(first_level(replaced(CLEAN, "First", "Level: 1")).name, "Level: 1");
}

TEST(what_is_no_level_set_is_refused_as_a_whole)
{
    assert_refused((Bytes){0}, "set: it holds no levels");
    assert_refused((Bytes){(const uint8_t *)"\xff\xfeL\0e\0", 6},
                   "set: it is UTF-16, or not text at all; save it as UTF-8");
    /* No byte of it is read. */
    assert_refused((Bytes){NULL, MAX_LEVEL_FILE_SIZE + 1},
                   "set: it has 4194305 bytes, and a level set may have at most 4 MiB");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_clean_file_gives_its_names_bricks_and_bonuses),
        cmocka_unit_test(the_packed_form_stays_as_it_is),
        cmocka_unit_test(ordinary_differences_read_like_a_clean_file),
        cmocka_unit_test(the_last_line_needs_no_line_end),
        cmocka_unit_test(a_name_is_cut_between_characters_and_loses_its_control_characters),
        cmocka_unit_test(a_mistake_is_named_with_its_file_line_and_cause),
        cmocka_unit_test(what_the_original_game_reads_is_read_with_a_warning),
        cmocka_unit_test(what_is_no_level_set_is_refused_as_a_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
