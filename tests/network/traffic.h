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

/* Prints each contest's figures, and says whether all are within the limits. 0 seats are as many as
 * a party's round has by default. */
bool traffic_check(uint32_t seats, uint32_t seed);
