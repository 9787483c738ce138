/* Arcade's state as the outside sees it, and what is asked of a state that comes from there. */
#pragma once

#include "common/field.h"

extern const Field ARCADE_FIELDS[];

const char *arcade_check(const void *state);
void arcade_adopt(void *state);
