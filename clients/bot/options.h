/* The command line of carom-bot. */
#pragma once

#include "clients/native/address.h"
#include "clients/native/new_room.h"

typedef struct Options {
    WebAddress address;
    bool may_be_short_link;  /* it named no room */
    int players, spectators; /* in each room */
    int rooms;
    double seconds;    /* infinite to run until interrupted */
    const char *world; /* NULL plays whatever the room holds */
    const char *name;
    Skill skill;
    bool json;
    bool hosts;            /* it opens the room as a party, and starts that */
    const char *password;  /* of a party */
    const char *new_world; /* of a room that is new: `world`, or else the first */
    OptionsText room_options;
} Options;

/* Exits on a wrong call. */
Options options_read(int argc, char **argv);

/* The address of a room, counted from 0. */
WebAddress options_room(const Options *options, int room);
