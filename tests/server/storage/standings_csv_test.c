/* Names stay text in a spreadsheet. */
#include "server/storage/standings_csv.h"
#include "tests/support/test.h"

#include <stdlib.h>

TEST(no_name_is_a_formula_or_breaks_out_of_its_cell)
{
    char *csv = standings_csv(bytes_of_string(
        "{\"plan\":[{\"world\":\"a\",\"mode\":\"\"},{\"world\":\"b\",\"mode\":\"c\"}],\"guests\":["
        "{\"place\":1,\"name\":\"Zoë-1\",\"points\":100,\"rounds\":[100,null]},"
        "{\"name\":\"=1+1\"},{\"name\":\"+a,\\\"b\\\"\"},{\"name\":\"-2\"},{\"name\":\"@x\"},"
        "{\"name\":\"a; =2\"}]}"));
    assert_string_equal(csv, "\xef\xbb\xbfplace,name,points,round 1 a,round 2 c\r\n"
                             "1,\"Zoë-1\",100,100,\r\n"
                             ",\"'=1+1\",\r\n"
                             ",\"'+a,\"\"b\"\"\",\r\n"
                             ",\"'-2\",\r\n"
                             ",\"'@x\",\r\n"
                             ",\"a; '=2\",\r\n");
    free(csv);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_name_is_a_formula_or_breaks_out_of_its_cell),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
