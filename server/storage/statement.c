#include "server/storage/statement.h"

#include <assert.h>

static sqlite3_stmt *prepared(Database *database, const char *sql)
{
    int i = 0;
    while (database->statements[i].sql != NULL && database->statements[i].sql != sql) {
        i++;
        assert(i < MAX_STATEMENTS);
    }
    database->statements[i].sql = sql;
    sqlite3_stmt **statement = &database->statements[i].prepared;
    if (*statement == NULL)
        sqlite3_prepare_v2(database->sqlite, sql, -1, statement, NULL);
    return *statement;
}

static int bind(sqlite3_stmt *statement, int place, SqlValue value)
{
    /* A NULL pointer would be bound as NULL, not as nothing. */
    const char *data = value.bytes.data != NULL ? (const char *)value.bytes.data : "";
    int size = (int)value.bytes.size;
    switch (value.type) {
    case SQLITE_TEXT: return sqlite3_bind_text(statement, place, data, size, SQLITE_STATIC);
    case SQLITE_BLOB: return sqlite3_bind_blob(statement, place, data, size, SQLITE_STATIC);
    default: return sqlite3_bind_int64(statement, place, (sqlite3_int64)value.number);
    }
}

sqlite3_stmt *sql_start(Database *database, const char *sql, const SqlValue *values)
{
    if (database->failed)
        return NULL;
    sqlite3_stmt *statement = prepared(database, sql);
    bool bound = statement != NULL;
    for (int i = 0; bound && values[i].type != 0; i++)
        bound = bind(statement, i + 1, values[i]) == SQLITE_OK;
    if (!bound)
        database_fail_as_sqlite_did(database);
    return statement;
}

bool sql_next(Database *database, sqlite3_stmt *statement)
{
    int code = database->failed ? SQLITE_DONE : sqlite3_step(statement);
    if (code == SQLITE_ROW)
        return true;
    if (code != SQLITE_DONE)
        database_fail_as_sqlite_did(database);
    sqlite3_reset(statement);
    return false;
}

Bytes sql_column(sqlite3_stmt *row, int column)
{
    const uint8_t *data = sqlite3_column_blob(row, column);
    return (Bytes){data, (size_t)sqlite3_column_bytes(row, column)};
}

const char *sql_column_text(sqlite3_stmt *row, int column)
{
    const unsigned char *text = sqlite3_column_text(row, column);
    return text != NULL ? (const char *)text : "";
}

uint64_t sql_value(Database *database, sqlite3_stmt *statement)
{
    uint64_t value = 0;
    while (sql_next(database, statement))
        value = (uint64_t)sqlite3_column_int64(statement, 0);
    return value;
}

size_t sql_changes(const Database *database)
{
    return database->failed ? 0 : (size_t)sqlite3_changes(database->sqlite);
}
