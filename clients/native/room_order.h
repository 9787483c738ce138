/* The `options` of a join that opens a room. */
#pragma once

#include "common/setup.h"
#include "common/text.h"

typedef struct RoomOrder {
    const World *world;
    Setup setup;
    int bots;
    Skill skill;
    bool unlisted;
    bool any_mode; /* a room that is there already may hold another mode of the world */
} RoomOrder;

typedef struct OptionsText {
    char text[2048];
} OptionsText;

/* With the world's defaults. */
RoomOrder room_order_of(const World *world);
/* What a lone player gets: rivals in a contest, and nobody elsewhere. */
int room_order_usual_bots(const World *world);
/* Moves an option of the world's SetupTable up (1) or down (-1), by a step that suits its range. */
void room_order_step(RoomOrder *order, const Field *option, int direction);
/* Sets one of the world's options from "NAME=VALUE". False, with a sentence added to `fault`. */
bool room_order_set(RoomOrder *order, const char *assignment, Text *fault);
OptionsText room_order_write(const RoomOrder *order);
