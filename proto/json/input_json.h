/* The JSON form of an input, as in the `input` message and in scenarios. */
#pragma once

#include <cJSON.h>

#include "common/input.h"

/* Says which key is wrong and why, or returns NULL. Unknown keys are ignored. */
const char *input_json_read(const cJSON *message, Input *input);
