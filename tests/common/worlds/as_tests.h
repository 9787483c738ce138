/* Makes cmocka tests of a table of checks. */
#pragma once

#include "tests/common/worlds/checks/check.h"
#include "tests/support/test.h"

enum {
    MAX_CHECK_TESTS = 32,
};

static inline void run_as_test(void **check)
{
    const char *fault = check_run(*check);
    if (fault != NULL)
        fail_msg("%s", fault);
}

/* Appends to `tests`, whose unused elements are zeroes, which cmocka passes over. */
static inline void add_as_tests(struct CMUnitTest *tests, const Check *checks)
{
    while (tests->name != NULL)
        tests++;
    for (const Check *check = checks; check->name != NULL; check++)
        *tests++ = (struct CMUnitTest){
            .name = check->name, .test_func = run_as_test, .initial_state = (void *)check};
}
