/* How names are cut and told apart. */
#include <stdio.h>
#include <string.h>
#include <utf8proc.h>

#include "proto/protocol.h"
#include "server/base/names.h"
#include "tests/support/test.h"

#define FAMILY "👨\u200d👩\u200d👧\u200d👦"

static size_t foldings;

/* Takes the place of the library's, to count the calls. */
utf8proc_uint8_t *utf8proc_NFKC_Casefold(const utf8proc_uint8_t *str)
{
    utf8proc_uint8_t *folded = NULL;
    utf8proc_map(str, 0, &folded,
                 UTF8PROC_NULLTERM | UTF8PROC_STABLE | UTF8PROC_COMPOSE | UTF8PROC_COMPAT |
                     UTF8PROC_CASEFOLD | UTF8PROC_IGNORE);
    foldings++;
    return folded;
}

static void assert_tidied(const char *wish, uint32_t max_characters, const char *expected)
{
    char name[NAME_SIZE];
    bool cut = name_tidy(wish, max_characters, TEXT_IN(name));
    assert_string_equal(name, expected);
    assert_int_equal(cut, strcmp(wish, expected) != 0);
}

static Text repeat(Text text, const char *piece, size_t times)
{
    while (times-- > 0)
        text_add(&text, piece);
    return text;
}

TEST(a_name_is_counted_and_cut_by_what_a_reader_sees_as_characters)
{
    assert_tidied("The Tuesday night crew 🇩🇪", 24, "The Tuesday night crew 🇩🇪");
    assert_tidied("The Tuesday night crew 🇩🇪🇫🇷", 24, "The Tuesday night crew 🇩🇪");
    assert_tidied("🇩🇪🇫🇷🇮🇹", 2, "🇩🇪🇫🇷");
    assert_tidied("Zoe\u0308 B", 3, "Zoe\u0308");
    assert_tidied("👍🏽👍🏿", 1, "👍🏽");
    assert_tidied(FAMILY FAMILY "!", 2, FAMILY FAMILY);
    assert_tidied("\u1112\u1161\u11ab\u1100\u1173\u11af", 1, "\u1112\u1161\u11ab");
    assert_tidied("น้ำใจ", 1, "น้ำ");
}

TEST(the_bound_on_bytes_cuts_between_characters_too)
{
    char wish[1024], expected[NAME_SIZE];
    repeat(TEXT_IN(wish), FAMILY, 24);
    repeat(TEXT_IN(expected), FAMILY, (NAME_SIZE - 1) / strlen(FAMILY));
    assert_tidied(wish, 24, expected);

    char small[sizeof "a❤"];
    assert_true(name_tidy("a❤\ufe0f", 24, TEXT_IN(small)));
    assert_string_equal(small, "a");
}

TEST(a_letter_carries_only_so_many_accents)
{
    char wish[1024], name[NAME_SIZE];
    Text text = repeat(repeat(TEXT_IN(wish), "a", 1), "\u0301", 200);
    text_add(&text, "b");
    name_tidy(wish, 24, TEXT_IN(name));
    assert_int_equal(strlen(name), strlen("ab") + 15 * strlen("\u0301"));
}

static size_t lookups;

/* `keys` ends in 0. */
static bool is_among(const void *keys, NameKey key)
{
    lookups++;
    const NameKey *taken = keys;
    while (*taken != 0 && *taken != key)
        taken++;
    return *taken != 0;
}

TEST(a_name_that_is_taken_gets_the_first_free_number)
{
    NameKey taken[] = {name_key("ＳＡＭ"), name_key("sam2"), name_key("Sam 4"), name_key("Sam 03"),
                       0};
    char name[NAME_SIZE] = "Sam";
    NameKey key = name_make_distinct(name, sizeof name, 24, is_among, taken);
    assert_string_equal(name, "Sam 3");
    assert_true(key == name_key("sam 3"));

    text_copy(name, sizeof name, "Kim");
    name_make_distinct(name, sizeof name, 24, is_among, taken);
    assert_string_equal(name, "Kim");
}

TEST(a_thousand_people_of_one_name_cost_a_few_foldings_each)
{
    NameKey taken[1024 + 1] = {0};
    for (size_t count = 0; count < 1024; count++) {
        char name[NAME_SIZE] = "Jonathan";
        foldings = lookups = 0;
        taken[count] = name_make_distinct(name, sizeof name, 8, is_among, taken);
        assert_in_range(lookups, 1, 48);
        assert_in_range(foldings, 1, 6);

        char suffix[16] = "", expected[NAME_SIZE];
        int length = count > 0 ? snprintf(suffix, sizeof suffix, " %zu", count + 1) : 0;
        snprintf(expected, sizeof expected, "%.*s%s", 8 - length, "Jonathan", suffix);
        assert_string_equal(name, expected);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_name_is_counted_and_cut_by_what_a_reader_sees_as_characters),
        cmocka_unit_test(the_bound_on_bytes_cuts_between_characters_too),
        cmocka_unit_test(a_letter_carries_only_so_many_accents),
        cmocka_unit_test(a_name_that_is_taken_gets_the_first_free_number),
        cmocka_unit_test(a_thousand_people_of_one_name_cost_a_few_foldings_each),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
