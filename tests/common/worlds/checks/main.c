/*
 * The checks as a program, which a game outside the checkout links with its two lists.
 *
 *     checks --definitions ASSET_FOLDER    silent unless one is wrong
 *     checks --play                        a line for each check
 *     checks --hashes
 */
#include "common/world_fault.h"
#include "common/worlds.h"
#include "tests/common/worlds/checks/definitions.h"
#include "tests/common/worlds/checks/hash_report.h"
#include "tests/common/worlds/checks/pictures.h"
#include "tests/common/worlds/checks/properties.h"

#include <stdio.h>

static bool definitions_hold(const char *asset_folder)
{
    static AnyState scratch;
    char sentence[512];
    Text text = TEXT_IN(sentence);
    const char *fault = world_list_fault(WORLDS, &scratch, &text) ? sentence : NULL;
    definitions_set_asset_folder(asset_folder);
    for (const Check *check = DEFINITION_CHECKS; fault == NULL && check->name != NULL; check++)
        fault = check_run(check);
    if (fault != NULL)
        (void)fprintf(stderr, "error: %s\n", fault);
    return fault == NULL;
}

static int count_failures(const Check *checks)
{
    int failures = 0;
    for (const Check *check = checks; check->name != NULL; check++) {
        const char *fault = check_run(check);
        failures += fault != NULL;
        if (fault != NULL)
            printf("not ok - %s\n    %s\n", check->name, fault);
        else
            printf("ok - %s\n", check->name);
        (void)fflush(stdout);
    }
    return failures;
}

int main(int argc, char **argv)
{
    if (argc == 3 && string_equal(argv[1], "--definitions"))
        return !definitions_hold(argv[2]);
    if (argc == 2 && string_equal(argv[1], "--hashes"))
        return fputs(hash_report(), stdout) < 0;
    if (argc == 2 && string_equal(argv[1], "--play")) {
        int failures = count_failures(PROPERTY_CHECKS);
        return failures + count_failures(PICTURE_CHECKS) > 0;
    }
    (void)fputs("Usage: checks --definitions ASSET_FOLDER | --play | --hashes\n", stderr);
    return 2;
}
