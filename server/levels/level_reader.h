/* Reads LBreakout2's level files into the bytes that the arcade world takes as its content. */
#pragma once

#include "common/worlds/breakout/arcade/level_set.h"

enum {
    MAX_LEVEL_FILE_SIZE = 4 * 1024 * 1024,
    LEVEL_PROBLEM_SIZE = 1024,
};

/* "FILE:LINE: cause", or "FILE: cause" where no line is at fault. */
typedef struct LevelProblem {
    char message[LEVEL_PROBLEM_SIZE];
} LevelProblem;

/*
 * These give a set as level_set.h describes it, for level_reader_free, or else a problem.
 *
 * `lenient` tolerates what LBreakout2 itself does: an unknown symbol, which becomes an empty cell;
 * more text on the line "Level:"; and text after a level. If it returns a set, `problem` holds the
 * first such mistake, or is empty.
 */
Bytes level_reader_read_file(const char *path, bool lenient, LevelProblem *problem);
/* `path` only names the text in a problem. */
Bytes level_reader_read_text(Bytes text, const char *path, bool lenient, LevelProblem *problem);

/* A text file as it is, with a spare byte after it, for level_reader_free. On failure its `data` is
 * NULL. */
Bytes level_reader_load(const char *path, LevelProblem *problem);

void level_reader_free(Bytes content);
