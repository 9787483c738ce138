/*
 * The options that a game starts with. They have a field table of their own, made from what the
 * world declares, so state.h and field.h work on a Setup as they do on a state:
 *
 *     Setup setup = setup_default(world);
 *     SetupTable table = setup_table(world);
 *     field_set_number(field_find(table.fields, "seconds"), &setup, 90);
 *     world_deal(world, state, seed, content, &setup);
 */
#pragma once

#include "common/world.h"

enum {
    MAX_OPTIONS = 16, /* not counting `seconds` and `teams` */
};

typedef struct Setup {
    uint32_t seconds; /* a party sets this for any world */
    uint32_t teams;
    uint64_t own[MAX_OPTIONS];
} Setup;

/* The fields `seconds` and `teams`, if the world offers them, and then the world's own options. */
typedef struct SetupTable {
    Field fields[2 + MAX_OPTIONS + 1];
} SetupTable;

SetupTable setup_table(const World *world);
Setup setup_default(const World *world);
/* The options that this game was started with. */
Setup setup_of(const World *world, const void *state);

/* Like world_start. An option that is out of its bounds gets its default. */
void world_deal(const World *world, void *state, uint32_t seed, Bytes content, const Setup *setup);
