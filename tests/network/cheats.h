/* What a player gains by stamping inputs with ticks that have passed. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* Prints a table, and says whether no cheat gains too much. */
bool cheats_check(uint32_t seconds, uint32_t seed);
