/* What a phone sends and gets at a table where every finger moves in every frame. */
#pragma once

#include "tests/network/network.h"

enum {
    MAX_PHONE_MESSAGES = 30, /* a second, each way */
    MAX_PHONE_BYTES = 8000,  /* a second, that it gets */
};

/* For a second of play, at the busiest phone. Bytes include the WebSocket headers. */
typedef struct Traffic {
    double messages_sent, messages_received;
    double bytes_sent, bytes_received;
} Traffic;

/* Seats phones in the network's room, whose fingers then never rest. */
void traffic_seat_phones(Network *network, const World *world, uint32_t count, Line line);
Traffic traffic_measure(Network *network, double duration_ms);

/* In the second half of a game of Mural, when it has the most balls. The other guests are extras.
 */
Traffic traffic_on_wall(uint32_t guests, uint32_t phones, uint32_t seconds, uint32_t seed);

bool traffic_is_within_limits(Traffic traffic);
/* Each of the first's figures is within 10% of the second's. */
bool traffic_is_near(Traffic a, Traffic b);

/* Prints the figures for a wall of 64 and for one of so many, and says whether both of those hold.
 */
bool traffic_compare_walls(uint32_t guests, uint32_t seed);
/* Prints each contest's figures, and says whether all are within the limits. 0 seats are as many as
 * a party's round has by default. */
bool traffic_check(uint32_t seats, uint32_t seed);
