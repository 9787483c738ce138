#include "server/storage/schema.h"

#include <stdio.h>

/* Entry N leads from version N to N + 1. A released entry never changes. */
static const char *const MIGRATIONS[SCHEMA_VERSION] = {
    "CREATE TABLE rooms ("
    "  name TEXT PRIMARY KEY,"
    "  fence INTEGER NOT NULL,"
    "  game TEXT NOT NULL,"
    "  recording_size INTEGER NOT NULL,"
    "  checkpoint BLOB NOT NULL);"
    /* Apart from `rooms`, because an update writes its whole row again. */
    "CREATE TABLE contents ("
    "  room TEXT PRIMARY KEY,"
    "  content BLOB NOT NULL);"
    "CREATE TABLE recordings ("
    "  room TEXT NOT NULL,"
    "  start INTEGER NOT NULL,"
    "  chunk BLOB NOT NULL,"
    "  PRIMARY KEY (room, start));"
    "CREATE TABLE results ("
    "  number INTEGER PRIMARY KEY,"
    "  id TEXT NOT NULL UNIQUE,"
    "  board TEXT NOT NULL,"
    "  score INTEGER NOT NULL,"
    "  json TEXT NOT NULL);"
    "CREATE INDEX results_by_rank ON results (board, score DESC, number);"
    "CREATE TABLE replays ("
    "  number INTEGER PRIMARY KEY REFERENCES results,"
    "  size INTEGER NOT NULL,"
    "  file BLOB NOT NULL);",

    "CREATE TABLE parties ("
    "  number INTEGER PRIMARY KEY,"
    "  id TEXT NOT NULL UNIQUE,"
    "  json TEXT NOT NULL,"
    "  csv TEXT NOT NULL);"
    "CREATE TABLE notes ("
    "  name TEXT PRIMARY KEY,"
    "  text TEXT NOT NULL);"
    /* Those whose result was deleted by hand. */
    "DELETE FROM replays WHERE number NOT IN (SELECT number FROM results);",
};

int schema_number(sqlite3 *sqlite, const char *query)
{
    sqlite3_stmt *statement = NULL;
    bool found = sqlite3_prepare_v2(sqlite, query, -1, &statement, NULL) == SQLITE_OK &&
                 sqlite3_step(statement) == SQLITE_ROW;
    int number = found ? sqlite3_column_int(statement, 0) : -1;
    sqlite3_finalize(statement);
    return number;
}

static bool run(sqlite3 *sqlite, const char *sql)
{
    return sqlite3_exec(sqlite, sql, NULL, NULL, NULL) == SQLITE_OK;
}

bool schema_migrate(sqlite3 *sqlite)
{
    int version = schema_number(sqlite, "PRAGMA user_version");
    if (version == SCHEMA_VERSION)
        return true;
    if (version < 0 || version > SCHEMA_VERSION || !run(sqlite, "BEGIN IMMEDIATE"))
        return false;
    for (; version < SCHEMA_VERSION; version++) {
        if (!run(sqlite, MIGRATIONS[version]))
            return false;
    }
    char finish[128];
    snprintf(finish, sizeof finish, "PRAGMA application_id = %d; PRAGMA user_version = %d; COMMIT",
             SCHEMA_APPLICATION, SCHEMA_VERSION);
    return run(sqlite, finish);
}
