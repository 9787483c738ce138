/* What holds for every entry of WORLDS. */
#include "tests/common/worlds/as_tests.h"

#include "common/world_fault.h"
#include "common/worlds.h"
#include "tests/common/worlds/checks/properties.h"

TEST(every_world_is_well_defined)
{
    static AnyState scratch;
    char sentence[512];
    Text fault = TEXT_IN(sentence);
    if (world_list_fault(WORLDS, &scratch, &fault))
        fail_msg("%s", sentence);
}

int main(void)
{
    struct CMUnitTest tests[MAX_CHECK_TESTS] = {cmocka_unit_test(every_world_is_well_defined)};
    add_as_tests(tests, PROPERTY_CHECKS);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
