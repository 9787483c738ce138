/* States as JSON, by their field table. */
#pragma once

#include "common/field.h"
#include "common/text.h"

/* Adds the whole state as one object, on one line. If it does not fit, `text->cut` says so. */
void state_json_write(const Field *fields, const void *state, Text *text);

/* Adds a finite number, in digits that read back as the very same double. */
void state_json_write_number(double value, Text *text);

/* Adds UTF-8 as a string, with its quotes. */
void state_json_write_string(Bytes string, Text *text);
