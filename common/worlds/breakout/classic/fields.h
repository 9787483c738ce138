/* Breakout's state as the outside sees it, and what is asked of a state that comes from there. */
#pragma once

#include "common/field.h"

extern const Field BREAKOUT_FIELDS[];

const char *breakout_check(const void *state);
void breakout_adopt(void *state);
