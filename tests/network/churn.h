/* Clients come, go, drop and stall at random. Afterwards everything must be in order again. */
#pragma once

#include "common/world.h"

/* Says what was wrong, or returns NULL. The seed also picks the world. */
const char *churn_run(uint32_t seed);
