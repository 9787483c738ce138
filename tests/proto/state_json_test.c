#include "tests/support/test.h"

#include "common/random.h"
#include "proto/json/state_json.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

static const char *printed(double value)
{
    static char digits[64];
    Text text = TEXT_IN(digits);
    state_json_write_number(value, &text);
    return digits;
}

static void assert_reads_back(double value)
{
    double back = strtod(printed(value), NULL);
    if (back != value || signbit(back) != signbit(value))
        fail_msg("%a was printed as %s", value, printed(value));
}

TEST(ordinary_numbers_take_the_fewest_digits)
{
    assert_string_equal(printed(0), "0");
    assert_string_equal(printed(-7), "-7");
    assert_string_equal(printed(0.1), "0.1");
    assert_string_equal(printed(-2.2), "-2.2");
    assert_string_equal(printed(0.1 + 0.2), "0.30000000000000004");
    assert_string_equal(printed(9007199254740991.0), "9007199254740991");
}

TEST(every_power_of_two_and_its_neighbours_read_back)
{
    for (int exponent = -1074; exponent <= 1023; exponent++) {
        double power = ldexp(1, exponent);
        assert_reads_back(power);
        assert_reads_back(nextafter(power, 0));
        assert_reads_back(-nextafter(power, DBL_MAX));
    }
    assert_reads_back(-0.0);
    assert_reads_back(DBL_MAX);
}

TEST(random_doubles_and_those_next_to_short_decimals_read_back)
{
    Random random = {.seed = 1};
    for (int i = 0; i < 100000; i++) {
        double mantissa = 1 + random_next(&random);
        mantissa += ldexp(random_next(&random), -32);
        assert_reads_back(ldexp(mantissa, (int)random_below(&random, 70) - 12));
        assert_reads_back(nextafter(i / 1000.0, i % 2 == 0 ? 0 : 1000));
    }
}

TEST(text_is_escaped)
{
    char json[64];
    Text text = TEXT_IN(json);
    state_json_write_string(bytes_of_string("\"é\\\n\x01"), &text);
    assert_string_equal(json, "\"\\\"é\\\\\\u000a\\u0001\"");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ordinary_numbers_take_the_fewest_digits),
        cmocka_unit_test(every_power_of_two_and_its_neighbours_read_back),
        cmocka_unit_test(random_doubles_and_those_next_to_short_decimals_read_back),
        cmocka_unit_test(text_is_escaped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
