/* A party's host, guests and spectators on loopback, and the stages that they are measured in. */
#pragma once

#include "tests/server/room/party/crowd/member.h"

typedef struct Hall {
    int port, server_pid, poller;
    Member *members; /* the host, the guests, and then the spectators */
    int guests, spectators;
    int most_guests;
    bool cheering;
    double steered_ms, cheered_ms;
    double stage_ms, stage_cpu_ms;
    Takings takings;
} Hall;

/* Opens the party, and lets the spectators in. */
void hall_open(Hall *hall, const char *rounds);
void hall_run(Hall *hall, double duration_ms);
/* Spreads their arrivals over that time. */
void hall_admit_guests(Hall *hall, int total, double duration_ms);
/* Cuts every guest's link, and has them all return at once. */
void hall_drop_guests(Hall *hall);
void hall_command(Hall *hall, const char *name);

void hall_begin_stage(Hall *hall);
/* Prints a line of JSON, and begins the next. */
void hall_end_stage(Hall *hall, const char *name);
