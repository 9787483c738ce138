/* Content of a kind that a world declares, beside LBreakout2's level sets. */
#include "common/worlds.h"
#include "server/levels/catalogue.h"
#include "tests/support/test.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char *const FILES[][2] = {
    {"Clean.course", "par 3\n\nhole 1\n"},
    {"Windows.COURSE", "\xef\xbb\xbfpar 3 \r\n\r\nhole 1\r\n\r\n"},
    {"Carom.course", "par 3\r\rhole 1"},
    {"Wrong.course", "hole 1\n"},
    {"Blank.course", " \n"},
    {"notes.md", "par 3\n"},
};

static const char *check_course(Bytes text)
{
    return strncmp((const char *)text.data, "par", 3) == 0 ? NULL : "it must begin with its par";
}

static Bytes no_course(void)
{
    return (Bytes){0};
}

static const ContentKind COURSE = {"course", "Course", check_course};
static const World GOLF = {.name = "golf", .default_content = no_course, .content = &COURSE};

static char problems[4096];

static void note(void *context, const char *problem, bool loaded)
{
    (void)context, (void)loaded;
    size_t used = strlen(problems);
    snprintf(problems + used, sizeof problems - used, "%s;", strrchr(problem, '/') + 1);
}

static Catalogue *catalogue_for(const World *const *worlds)
{
    char folder[] = "/tmp/carom-test-XXXXXX", paths[COUNT_OF(FILES)][64];
    assert_non_null(mkdtemp(folder));
    for (size_t i = 0; i < COUNT_OF(FILES); i++) {
        snprintf(paths[i], sizeof paths[i], "%s/%s", folder, FILES[i][0]);
        FILE *file = fopen(paths[i], "wb");
        fputs(FILES[i][1], file);
        fclose(file);
    }
    problems[0] = '\0';
    Catalogue *catalogue =
        catalogue_create(&(CatalogueDef){worlds, (const char *[]){folder}, 1, .report = note});
    for (size_t i = 0; i < COUNT_OF(FILES); i++)
        unlink(paths[i]);
    rmdir(folder);
    return catalogue;
}

TEST(a_file_reads_alike_whichever_editor_saved_it_and_a_wrong_one_is_named)
{
    Catalogue *catalogue = catalogue_for((const World *[]){&GOLF, NULL});
    const char *const names[] = {"Clean", "windows", "Carom"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        assert_string_equal(catalogue_content(catalogue, &COURSE, names[i]).data, FILES[0][1]);
    assert_int_equal(catalogue_count(catalogue), COUNT_OF(names));
    assert_string_equal(problems, "Blank.course: it is empty;"
                                  "Wrong.course: it must begin with its par;"
                                  "notes.md: no game here takes a file with that ending;");
    catalogue_destroy(catalogue);
}

TEST(each_world_is_offered_only_its_own_kind)
{
    Catalogue *catalogue =
        catalogue_for((const World *[]){worlds_find("breakout", "arcade"), &GOLF, NULL});
    assert_int_equal(catalogue_content(catalogue, &LBREAKOUT2_LEVELS, "Clean").size, 0);
    assert_true(catalogue_content(catalogue, &LBREAKOUT2_LEVELS, "Carom").size > 100);
    assert_int_equal(catalogue_content(catalogue, NULL, "Carom").size, 0);
    char *list = catalogue_list_json(catalogue, &COURSE);
    assert_string_equal(list, "{\"sets\":[{\"name\":\"Carom\",\"source\":\"host\"},"
                              "{\"name\":\"Clean\",\"source\":\"host\"},"
                              "{\"name\":\"Windows\",\"source\":\"host\"}]}");
    free(list);
    catalogue_destroy(catalogue);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_reads_alike_whichever_editor_saved_it_and_a_wrong_one_is_named),
        cmocka_unit_test(each_world_is_offered_only_its_own_kind),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
