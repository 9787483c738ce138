/*
 * Runs SQL on a Database. Each statement is prepared once, and every value is bound.
 *
 *     sqlite3_stmt *row = SQL(database, "SELECT fence FROM rooms WHERE name = ?", sql_text(name));
 *     while (sql_next(database, row))
 *         ... sqlite3_column_int64(row, 0) ...
 */
#pragma once

#include "common/memory.h"
#include "server/storage/database.h"

typedef struct SqlValue {
    int type; /* SQLITE_INTEGER, SQLITE_TEXT or SQLITE_BLOB; 0 ends the values */
    uint64_t number;
    Bytes bytes; /* not copied */
} SqlValue;

static inline SqlValue sql_number(uint64_t number)
{
    return (SqlValue){.type = SQLITE_INTEGER, .number = number};
}

static inline SqlValue sql_text(const char *text)
{
    return (SqlValue){.type = SQLITE_TEXT, .bytes = bytes_of_string(text)};
}

static inline SqlValue sql_blob(Bytes bytes)
{
    return (SqlValue){.type = SQLITE_BLOB, .bytes = bytes};
}

#define NO_VALUES ((SqlValue){0})

/* `sql` must be a literal: its address is how the statement is found again. */
sqlite3_stmt *sql_start(Database *database, const char *sql, const SqlValue *values);
#define SQL(database, sql, ...) sql_start(database, sql, (SqlValue[]){__VA_ARGS__, NO_VALUES})

/* Steps to the next row. Go on until it is false, or the statement keeps its locks. */
bool sql_next(Database *database, sqlite3_stmt *statement);

/* For a statement that gives no rows. */
#define SQL_RUN(database, sql, ...) (void)sql_next(database, SQL(database, sql, __VA_ARGS__))

/* Valid until the next step. */
Bytes sql_column(sqlite3_stmt *row, int column);
/* Likewise. NULL reads as "". */
const char *sql_column_text(sqlite3_stmt *row, int column);

/* The first column of a statement's last row, or 0 if it gives none. */
uint64_t sql_value(Database *database, sqlite3_stmt *statement);
#define SQL_VALUE(database, sql, ...) sql_value(database, SQL(database, sql, __VA_ARGS__))

/* How many rows the last statement changed itself, without its triggers. */
size_t sql_changes(const Database *database);
