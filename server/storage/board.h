/* The name of a list of high scores. Boards are shown in the order of their names. */
#pragma once

#include "common/memory.h"

enum {
    BOARD_SIZE = 512,
};

/* What the games of one board have in common. */
typedef struct BoardKey {
    bool ranked;
    const char *world, *mode;
    uint32_t players;
    const char *levels;
    const char *options; /* NULL or "" if all are the defaults */
} BoardKey;

/* From the first part that is NULL or 0 on, it leaves the key out. That gives what the names of all
 * such boards begin with. */
void board_name(const BoardKey *key, char name[BOARD_SIZE]);
