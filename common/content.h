/* A kind of file that a room can pick by name, with the option `levels`: maps, courses, questions.
 */
#pragma once

#include "common/memory.h"

typedef struct ContentKind {
    /* A file called NAME.EXTENSION in a --levels folder is offered as NAME. It is text, and reaches
     * the world with no byte order mark and with plain line ends. */
    const char *extension;
    const char *label; /* for the form that opens a room: "Course" */
    /* Says what is wrong with a file, or returns NULL. May be NULL. */
    const char *(*check)(Bytes content);
} ContentKind;

/* LBreakout2's level sets. The server has a reader of its own for them, which packs them. */
extern const ContentKind LBREAKOUT2_LEVELS;
