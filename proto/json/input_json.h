/* The JSON form of an input, as in the `input` message and in scenarios. */
#pragma once

#include <cJSON.h>

#include "common/world.h"

/* Says which key is wrong and why, or returns NULL. Unknown keys are ignored. */
const char *input_json_read(const cJSON *message, Input *input);

/* Adds the buttons that the message names in `buttons`, which only the world can tell apart. Says
 * what is wrong, or returns NULL. A name that the world lacks is ignored, since an input may cross
 * a change of world. */
const char *input_json_read_buttons(const cJSON *message, const World *world, Input *input);
