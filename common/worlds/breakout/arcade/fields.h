/* Arcade's field table, and the checks for a state that comes from outside. */
#pragma once

#include "common/field.h"

extern const Field ARCADE_FIELDS[];

const char *arcade_check(const void *state);
void arcade_adopt(void *state);
