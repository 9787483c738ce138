/* Looks at a database file without changing it, or anything beside it. These calls block. */
#pragma once

#include <sqlite3.h>
#include <stdbool.h>

#define DATABASE_CURE \
    "Bring a backup back with `carom restore`, or move the folder away to start afresh"

enum {
    DATABASE_PROBLEM_SIZE = 1024,
};

/* A connection that only reads, and takes no locks. Close it even if this fails. */
bool inspection_connect(const char *path, sqlite3 **sqlite);

/* Whether the file is missing, or is Carom's, not too new, and at one with its log. Unless it is to
 * be `thorough`, it reads only the ends of a large file's tables. */
bool inspection_passes(const char *path, bool thorough, char problem[DATABASE_PROBLEM_SIZE]);
/* The same, thoroughly, for a file that is to be restored. `problem` calls it `name`. */
bool inspection_passes_backup(const char *path, const char *name,
                              char problem[DATABASE_PROBLEM_SIZE]);

/*
 * SQLite applies any log that it finds beside a file, be it that of another. So each run of a
 * server gives the file a random stamp, and each transaction puts that into the log. The stamp is
 * the schema's cookie, which SQLite also changes in each copy that it makes.
 */
bool inspection_stamp_file(sqlite3 *sqlite);
bool inspection_stamp_log(sqlite3 *sqlite);
