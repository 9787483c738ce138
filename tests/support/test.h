/* What every C test includes: cmocka, after the headers that it takes for granted. */
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

/* Opens a test function: TEST(a_ball_bounces_off_the_wall) { ... } */
#define TEST(name) static void name(void **fixture __attribute__((unused)))

#define assert_near(actual, expected, tolerance)                             \
    do {                                                                     \
        double actual_ = (actual);                                           \
        double expected_ = (expected);                                       \
        if (!(__builtin_fabs(actual_ - expected_) <= (tolerance)))           \
            fail_msg("%s is %.17g, not %.17g", #actual, actual_, expected_); \
    } while (0)
