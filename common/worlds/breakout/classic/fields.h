/* Breakout's field table, and the checks for a state that comes from outside. */
#pragma once

#include "common/field.h"

extern const Field BREAKOUT_FIELDS[];

const char *breakout_check(const void *state);
void breakout_adopt(void *state);
