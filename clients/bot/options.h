/* The command line of carom-bot. */
#pragma once

#include "clients/native/address.h"
#include "common/world.h"

typedef struct Options {
    WebAddress address;
    int players, spectators; /* in each room */
    int rooms;
    double seconds;    /* infinite to run until interrupted */
    const char *world; /* NULL plays whatever the room holds */
    const char *name;
    Skill skill;
    bool json;
    char room_options[128]; /* the `options` of the join message */
} Options;

/* Exits on a wrong call. */
Options options_read(int argc, char **argv);

/* The address of a room, counted from 0. */
WebAddress options_room(const Options *options, int room);
