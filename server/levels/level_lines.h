/* The lines of a level file, whichever editor saved it. */
#pragma once

#include "common/memory.h"

typedef enum Keyword {
    KEYWORD_NONE,
    KEYWORD_VERSION,
    KEYWORD_LEVEL,
    KEYWORD_BRICKS,
    KEYWORD_BONUS,
    KEYWORD_NUMBERED_LEVEL, /* "Level: 1", which may also be a name */
    KEYWORD_END,            /* of the file */
} Keyword;

/* A place in a file. Copy it to look ahead. */
typedef struct LevelLines {
    Bytes line;      /* without its line end and trailing blanks */
    Keyword keyword; /* what that line is */
    unsigned number; /* from 1; at the end, that of the last line */
    Bytes rest;
} LevelLines;

/* At the first line. */
LevelLines level_lines_open(Bytes text);
void level_lines_advance(LevelLines *lines);

/* Writes a line as one line of UTF-8 that is safe to print, cut to fit. A line that is not UTF-8 is
 * Latin-1. */
void level_lines_decode(Bytes line, char *text, size_t capacity);
