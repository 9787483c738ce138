/* What one run of the load generator is to do. */
#pragma once

#include "common/world.h"

typedef enum Dialect {
    DIALECT_CAROM,
    DIALECT_PLAIN, /* the floor's and Bun's: no join, and snapshots of a fixed size */
    DIALECT_COLYSEUS,
} Dialect;

enum {
    PLAIN_SNAPSHOT_SIZE = 50,
    PINGS_PER_SECOND = 5,
};

typedef struct Plan {
    Dialect dialect;
    int port; /* on loopback */
    int server_pid;
    int rooms;
    int players, spectators; /* in each room */
    int rate;                /* that spectators ask for, or 0 for the server's default */
    int inputs;              /* a second, from each player */
    int late_percent;        /* of the inputs, which are stamped with a tick that has passed */
    int news; /* if not 0, Carom's players ask for `news` and send batches, as its own clients do */
    int batch; /* the inputs in each message of the plain dialect */
    int party; /* if not 0, Carom's players are all guests of one party, which deals the tables */
    const World *world; /* that Carom's rooms play */
    int warm_up_ms, measure_ms;
    int arrival_ms; /* if not 0, the spectators come over this time, during play */
} Plan;

/* Exits with the usage if the arguments are wrong. */
Plan plan_from_arguments(int count, char **arguments);
