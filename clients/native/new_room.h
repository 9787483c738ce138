/* The `options` of a join that opens a room. */
#pragma once

#include "common/setup.h"
#include "common/text.h"

typedef struct NewRoom {
    const World *world;
    Setup setup;
    int bots;
    Skill skill;
    bool unlisted;
    bool waits;    /* for its players to start the game */
    bool any_mode; /* a room that is there already may hold another mode of the world */
} NewRoom;

typedef struct OptionsText {
    char text[2048];
} OptionsText;

/* With the world's defaults. */
NewRoom new_room_of(const World *world);
/* What a lone player gets: rivals in a contest, and nobody elsewhere. */
int new_room_usual_bots(const World *world);
/* Moves an option of the world's SetupTable up (1) or down (-1), by a step that suits its range. */
void new_room_step(NewRoom *new_room, const Field *option, int direction);
/* Sets one of the world's options from "NAME=VALUE". False, with a sentence added to `fault`. */
bool new_room_set(NewRoom *new_room, const char *assignment, Text *fault);
OptionsText new_room_write(const NewRoom *new_room);
