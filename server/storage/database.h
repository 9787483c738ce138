/*
 * The SQLite file in a data folder: claiming it, checking it, and bringing its schema up to date.
 * These calls block, and only one thread at a time may make them.
 */
#pragma once

#include <sqlite3.h>
#include <stdbool.h>
#include <stdint.h>

#define DATABASE_FILE "carom.db"

enum {
    DATABASE_PROBLEM_SIZE = 1024,
    MAX_STATEMENTS = 48,
};

typedef struct Database {
    char *folder, *path; /* NULL in memory */
    int lock;            /* the folder's descriptor, or -1 */
    bool inspected, writable;
    sqlite3 *sqlite; /* NULL while it cannot even be read */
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
    DATABASE_UNWRITABLE, /* the disk is full or read-only; what it holds may still be read */
    DATABASE_REFUSED,    /* damaged, newer, or another server's; it was not touched */
} DatabaseAccess;

/* Opens it, unless it is open for writing already. `problem` says why it is not. */
DatabaseAccess database_open(Database *database);

/* Keeps the first problem. Returns false. */
__attribute__((format(printf, 2, 3))) bool database_fail(Database *database, const char *format,
                                                         ...);
/* The same, for SQLite's last error. */
bool database_fail_as_sqlite_did(Database *database);
