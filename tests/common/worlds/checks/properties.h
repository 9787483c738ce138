/* Checks of a world's rules, under seeded play. */
#pragma once

#include "tests/common/worlds/checks/check.h"

/* Ends in one with no name. */
extern const Check PROPERTY_CHECKS[];
