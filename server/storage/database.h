/*
 * The SQLite file in a data folder: claiming it, checking it, and bringing its schema up to date.
 * These calls block, and only one thread at a time may make them.
 */
#pragma once

#include "server/storage/inspection.h"
#include "server/storage/page_wiper.h"

#include <stdint.h>
#include <sys/stat.h>

#define DATABASE_FILE "carom.db"
/* What follows that name in the file's own and in those that SQLite keeps beside it. Ends in NULL.
 */
extern const char *const DATABASE_SUFFIXES[];

enum {
    MAX_STATEMENTS = 80,
};

typedef struct Database {
    char *folder, *path; /* NULL in memory */
    int lock;            /* the folder's descriptor, or -1 */
    bool inspected, writable;
    struct stat file, log; /* as the last transaction left them */
    sqlite3 *sqlite;       /* NULL while it cannot even be read */
    PageWiper wiper;
    struct {
        const char *sql;
        sqlite3_stmt *prepared;
    } statements[MAX_STATEMENTS];

    /* The first failure sticks, and later statements do nothing, so callers check once. */
    bool failed;
    char problem[DATABASE_PROBLEM_SIZE];
} Database;

/* A NULL folder means memory. */
Database *database_create(const char *folder);
void database_destroy(Database *database);

typedef enum DatabaseAccess {
    DATABASE_WRITABLE,
    DATABASE_UNWRITABLE, /* the disk is full; what it holds may still be read */
    DATABASE_REFUSED,    /* damaged, newer, read-only or another's; it was not touched */
} DatabaseAccess;

/* Makes the folder, and locks it against servers. */
DatabaseAccess database_claim(Database *database);
/* Opens it, unless it is open for writing already. `problem` says why it is not. */
DatabaseAccess database_open(Database *database);

/* A transaction, which opens the database if need be. It fails if the files have been removed or
 * replaced meanwhile, for what it wrote would then be lost; the next opens whatever is there. */
void database_begin(Database *database);
bool database_commit(Database *database);
/* Moves the log into the file and empties it, for it holds older copies of what has been deleted.
 * False while another program's read holds that up. */
bool database_empty_log(Database *database);

/* Keeps the first problem. Returns false. */
__attribute__((format(printf, 2, 3))) bool database_fail(Database *database, const char *format,
                                                         ...);
/* The same, for SQLite's last error. */
bool database_fail_as_sqlite_did(Database *database);
