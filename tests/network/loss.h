/* Play on links that lose packets. These print a table, and say whether it is good enough. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

bool loss_check_hits(uint32_t hits, uint32_t seed);
/* The figures that `carom-bot` gives over a real link, to hold the model against. */
bool loss_print_model(uint32_t seconds, uint32_t seed);
