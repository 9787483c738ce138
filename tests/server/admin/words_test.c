/* What --blocked-words matches, and how its file is read. */
#include "tests/support/test.h"

#include <stdio.h>
#include <string.h>

#include "server/admin/word_list.h"

static void assert_matches(const char *list, bool expected, const char *const *texts)
{
    BlockedWords words;
    char problem[256];
    Text text = TEXT_IN(problem);
    if (!word_list_parse(&words, bytes_of_string(list), &text))
        fail_msg("\"%s\" is refused: %s", list, problem);
    for (; *texts != NULL; texts++) {
        if (blocked_words_match(&words, *texts) != expected)
            fail_msg("\"%s\" is %s by \"%s\"", *texts, expected ? "let through" : "blocked", list);
    }
    blocked_words_free(&words);
}

#define BLOCKS(list, ...) assert_matches(list, true, (const char *const[]){__VA_ARGS__, NULL})
#define ALLOWS(list, ...) assert_matches(list, false, (const char *const[]){__VA_ARGS__, NULL})

static const char RUDE[] = "ass\nanal\nshit\ns&m";

TEST(a_word_inside_another_or_across_two_is_no_match)
{
    ALLOWS(RUDE, "Lucas Smith", "Ana Lopez", "Ana L.", "ana_l", "Harshita", "Hassan", "Class 4B",
           "Smith", "Yasmin", "S. M. Khan", "Cl4ss", "Cl@ss", "H4ssan", "C L A S S", "Assunção",
           "Room 455", "4 5 5", "Lucas & Mia", "", "!", " - ");
    ALLOWS("bj", "B. J. Novak");
    ALLOWS("sm\nbj\n*ab*", "Class 5M", "Year 8J", "Class 4B");
    BLOCKS("sm\nbj\n3p", "SM", "big BJ", "3P");
    ALLOWS("", "ass");
}

TEST(a_word_is_found_whatever_its_case_width_accents_or_neighbours)
{
    BLOCKS(RUDE, "SHIT", "sHiT", "oh shit!", "big-ass", "BigAss", "shit123", "2shit", "shít",
           "shi\u0301t", "shıt", "ｓｈｉｔ", "𝐬𝐡𝐢𝐭", "sh\u200bit", "sh\u3164it", "sh\xffit",
           "💩shit💩", "(ass)", "山田shit", "aß");
    BLOCKS("Rübe\nкот\nكلب", "RUBE", "КОТ", "كَلـب");
    ALLOWS("кот\nकम", "котёнок", "काम", "कमी");
}

TEST(a_word_is_found_when_it_is_spelled_out_or_written_with_look_alikes)
{
    BLOCKS(RUDE, "s h i t", "S.H.I.T.", "Mr s-h_i * t", "sh1t", "5h17", "a55", "4na1", "a$$",
           "big @ss", "sh!t", "s h 1 t", "sh1t 2");
}

TEST(the_signs_digits_and_spaces_of_an_entry_count)
{
    BLOCKS(RUDE, "S&M", "s & m", "the S&M club");
    BLOCKS("brussels sprout", "Brussels  Sprout", "brusselssprout", "brussels-sprout!",
           "brussels/sprout");
    ALLOWS("brussels sprout", "Brussels", "brussels sprouts");
    BLOCKS("88\nc#\n🥕", "Bob 88", "Bob88", "C#", "I♥🥕", "my🥕s");
    ALLOWS("88\nc#\n🥕", "1988", "bb", "Plan C", "🥔");
    BLOCKS("🖕", "🖕🏽");
}

TEST(a_star_opens_that_end_of_an_entry)
{
    BLOCKS("*nip*", "nip", "turnips", "TURN1PS");
    ALLOWS("*nip*", "Toni Perez");
    BLOCKS("turnip*\nturnip", "turnips");
    ALLOWS("turnip*", "bigturnip");
    BLOCKS("*turnip", "bigturnip");
    ALLOWS("*turnip", "turnips");
    BLOCKS("f***\nsh*t", "f***", "sh*t");
    ALLOWS("f***\nsh*t\n*\n***", "Fatima", "F", "shot", "*");
}

TEST(without_spaces_a_long_entry_matches_anywhere_and_a_short_one_where_it_stands_alone)
{
    static const char LIST[] = "性\n傻逼\nエロ\nえろ\nばかやろう\nหี\nไอ้เหี้ย\n씨발";
    BLOCKS(LIST, "性", "Bob性", "你是傻逼吗", "傻 逼", "エロ", "ｴﾛ", "エロ動画", "このばかやろうが",
           "หี", "มึงไอ้เหี้ยมาก", "씨발", "씨 발");
    ALLOWS(LIST, "个性", "女性チーム", "ピエロ", "イエロー", "答えろ", "หีบ", "씨바", "날씨 발표");
    BLOCKS("*性*", "个性");
    ALLOWS("*カ*\n*바*", "ガ", "발");
}

TEST(a_list_reads_the_same_however_it_was_saved)
{
    static const char *const LISTS[] = {
        "\xef\xbb\xbfturnip\r\n\r\nsprout\r\n",
        "turnip\rsprout\rTURNIP",
        "# vegetables, mostly\n  turnip  # a root, white\n\tsprout\t\n-----\n===",
        "turnip,,\n,,\nsprout;\n",
        "[\n  \"turnip\",\n  \"sprout\" # green\n]",
        "- turnip\n* sprout",
        "1. turnip\n2) sprout",
        "• turnip\u00a0\nsprout.",
    };
    for (size_t i = 0; i < COUNT_OF(LISTS); i++) {
        BLOCKS(LISTS[i], "turnip", "sprout");
        ALLOWS(LISTS[i], "vegetables", "root", "green", "beansprout", "1");
    }
    BLOCKS("\"b|tch\"\n\"no, #1\"", "b|tch", "no, #1");
}

TEST(a_line_with_more_than_an_entry_is_refused_by_its_number)
{
    static const char *const LINES[] = {
        "turnip, sprout",
        "turnip;3",
        "turnip\thigh",
        "turnip|sprout",
        "turnip (a root)",
        "turnip - mild",
        "turnip: mild",
        "turnip    3",
        "turnip // mild",
        "turnip/turnips",
        "turnip -> mild",
        "<b>turnip</b>",
        "\\bturnip\\b",
        "turnip[sz]",
        "\"turnip\",\"3\"",
        "蕪、大根",
        "turnip sprout carrot parsnip cabbage lettuce spinach radish celery potato",
    };
    for (size_t i = 0; i < COUNT_OF(LINES); i++) {
        char list[128], problem[256];
        snprintf(list, sizeof list, "leek\r\n\r\n%s\r\n", LINES[i]);
        BlockedWords words;
        Text text = TEXT_IN(problem);
        if (word_list_parse(&words, bytes_of_string(list), &text))
            fail_msg("\"%s\" was taken", LINES[i]);
        assert_non_null(strstr(problem, "line 3 "));
        assert_int_equal(words.count, 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_word_inside_another_or_across_two_is_no_match),
        cmocka_unit_test(a_word_is_found_whatever_its_case_width_accents_or_neighbours),
        cmocka_unit_test(a_word_is_found_when_it_is_spelled_out_or_written_with_look_alikes),
        cmocka_unit_test(the_signs_digits_and_spaces_of_an_entry_count),
        cmocka_unit_test(a_star_opens_that_end_of_an_entry),
        cmocka_unit_test(
            without_spaces_a_long_entry_matches_anywhere_and_a_short_one_where_it_stands_alone),
        cmocka_unit_test(a_list_reads_the_same_however_it_was_saved),
        cmocka_unit_test(a_line_with_more_than_an_entry_is_refused_by_its_number),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
