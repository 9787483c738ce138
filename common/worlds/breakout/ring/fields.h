#pragma once

#include "common/field.h"

extern const Field RING_FIELDS[];

const char *ring_check(const void *state);
