/* Play on links that lose packets. These print a table, and say whether it is good enough. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

bool loss_check_hits(uint32_t hits, uint32_t seed);
/* The figures that `carom-bot` gives over a real link, to hold the model against. */
bool loss_print_model(uint32_t seconds, uint32_t seed);
/* Prints the same links' figures for a Ring of 32, and what is drawn at other players' paddles. */
void loss_print_crowd(uint32_t hits, uint32_t seed);
/* Whether 99.9% of the hits on a wall of panels count at 150 ms, and no ball jumps at a seam. */
bool loss_check_seams(uint32_t hits, uint32_t seed);
/* Whether as many count as in a Ring of 32, on each of the links that lose packets or stall. */
bool loss_compare_wall(uint32_t hits, uint32_t seed);
