/* Checks of the tables alone. They take no time, so a game's every build runs them. */
#pragma once

#include "tests/common/worlds/checks/check.h"

/* Ends in one with no name. The others are safe to run only once the worlds pass
 * world_list_fault. */
extern const Check DEFINITION_CHECKS[];

/* Where the scenes' assets should be. */
void definitions_set_asset_folder(const char *folder);
