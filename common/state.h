/*
 * Operations on whole states, through their field table. Padding and unused array elements are not
 * part of a state, so compare states with these functions and never with memcmp.
 */
#pragma once

#include "common/field.h"

/* Gives every number its `initial` value, and empties every array. */
void state_reset(const Field *fields, void *state);

uint64_t state_hash(const Field *fields, const void *state);

/* These return the field at fault, or NULL if there is none. */

/* Finds the first field whose bits differ. */
const Field *state_difference(const Field *fields, const void *a, const void *b);

/* Finds the first field that is outside its bounds, NaN, too long, or text that is not UTF-8. */
const Field *state_out_of_bounds(const Field *fields, const void *state);

/* Copies between two layouts by field name. Fields that `from` lacks are reset, and those that `to`
 * lacks are dropped. Returns the first field of `to` that cannot hold its value. */
const Field *state_convert(const Field *to_fields, void *to, const Field *from_fields,
                           const void *from);
