/* Whole copies of a database. These block, and leave any failure in the Database. */
#pragma once

#include "server/storage/database.h"

#include <stddef.h>

/* As a path: the standard output, or input. */
#define BACKUP_STREAM "-"

/* Of an open one, in a file that has no name. Gives its descriptor, or -1. */
int backup_to_descriptor(Database *database);

/* Of one that has not been opened, and which a server may be using. It checks the copy, which
 * appears whole or not at all, and never in the place of another file. */
bool backup_to_file(Database *database, const char *path);

/* Makes a backup the database, unless a server is using that. What was there moves to a new folder
 * beside it, whose path is given in `kept`; that is "" if there was nothing. */
bool backup_restore(Database *database, const char *path, char *kept, size_t capacity);
