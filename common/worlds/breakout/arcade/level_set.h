/*
 * A level set as the world takes it: the `content` of an arcade room. Checkpoints hold these
 * bytes, so the format only changes together with the number in its first line.
 *
 * After LEVEL_SET_HEADER, each level is four lines: its name, its author, its bricks and its
 * bonuses. The last two list the symbols of kinds.h row by row, and stop where the rest is empty.
 * A byte of LEVEL_RUN + n among them repeats the symbol before it n more times.
 *
 *     Bytes rest = level_set_open(content);
 *     for (Level level; level_set_take(&rest, &level);)
 *         ...
 */
#pragma once

#include "common/worlds/breakout/arcade/kinds.h"

#define LEVEL_SET_HEADER "carom levels 1\n"

enum {
    LEVEL_COLUMNS = 14,
    LEVEL_ROWS = 18,
    LEVEL_CELLS = LEVEL_COLUMNS * LEVEL_ROWS,
    LEVEL_TEXT_SIZE = 63 + 1,
    LEVEL_RUN = 128,
    MAX_PACKED_LEVEL = 2 * LEVEL_TEXT_SIZE + 2 * (LEVEL_CELLS + 1),
};

typedef struct Level {
    char name[LEVEL_TEXT_SIZE], author[LEVEL_TEXT_SIZE]; /* UTF-8, with no line end */
    uint8_t bricks[LEVEL_CELLS];                         /* each a BrickKind */
    uint8_t bonuses[LEVEL_CELLS];                        /* each a Bonus */
} Level;

/* What follows the header: nothing, if the bytes are not a set in this format. */
Bytes level_set_open(Bytes content);
/* Takes the first level off `rest`. False at the end of the set, and at a damaged level. */
bool level_set_take(Bytes *rest, Level *level);
/* What follows the first `count` levels, which it passes over unread. */
Bytes level_set_skip(Bytes rest, uint32_t count);

/* The level's four lines, within `buffer`. */
Bytes level_pack(const Level *level, uint8_t buffer[MAX_PACKED_LEVEL]);

/* How many bricks must be broken to clear it. */
uint32_t level_breakable(const Level *level);

/* Carom's own twelve levels. */
Bytes level_set_built_in(void);
