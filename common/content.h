/* A kind of file that a room chooses with the option `levels`, such as maps or questions. */
#pragma once

#include "common/memory.h"

typedef struct ContentKind {
    /* A file called NAME.EXTENSION in a --levels folder is offered as NAME. It must be text. The
     * world receives it without a byte order mark, and with LF line endings. */
    const char *extension;
    const char *label; /* its name in the form that opens a room: "Course" */
    /* Says what is wrong with a file, or returns NULL. May be NULL. */
    const char *(*check)(Bytes content);
} ContentKind;

/* LBreakout2's level sets. The server parses these itself, and gives the world a packed form. */
extern const ContentKind LBREAKOUT2_LEVELS;
