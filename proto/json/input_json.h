/* The JSON form of an input, as in the `input` message and in scenarios. */
#pragma once

#include <cJSON.h>

#include "common/world.h"

/* Says which key is wrong and why, or returns NULL. Unknown keys are ignored. */
const char *input_json_read(const cJSON *message, Input *input);

/* Adds the buttons that the message names in `buttons`. Returns what is wrong, or NULL. A name that
 * the world lacks is ignored, because the input may have been sent before the world changed. */
const char *input_json_read_buttons(const cJSON *message, const World *world, Input *input);
