/* What is left of the name that a player asked for. */
#pragma once

#include "common/text.h"

/* Drops what could disturb the text around a name, and the spaces at its ends. True if it then
 * had to be cut, to `max_characters`. */
bool player_name_clean(const char *wish, uint32_t max_characters, Text name);
