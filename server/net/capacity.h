/* How many connections the descriptor limit allows. */
#pragma once

#include <stdint.h>

typedef struct Capacity {
    uint32_t websockets;
    uint32_t sockets; /* more, so that a full server still gives its page, health and metrics */
} Capacity;

/* Sets the descriptor limit to what `websockets` need, as far as the hard limit allows. */
Capacity capacity_claim(uint32_t websockets);
