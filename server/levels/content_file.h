/* Reads a file of a kind that a world has declared for itself. */
#pragma once

#include "common/content.h"
#include "server/levels/level_reader.h"

/* Gives its text, for level_reader_free, or else a problem. The text has no byte order mark, each
 * line ends in one \n, and a NUL follows it. */
Bytes content_file_read(const ContentKind *kind, const char *path, LevelProblem *problem);
