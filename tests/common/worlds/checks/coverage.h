/* Finds a member of a state that its field table lacks, and that a client therefore never gets. */
#pragma once

#include "tests/common/worlds/checks/check.h"

void coverage_check(const Scene *subject);
