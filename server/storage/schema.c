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

    /* Who wrote each result and party, when, and for which run and series of a party. An owner is
     * a hash of an address, keyed with the note "secret"; it is '' where that is not known. */
    "CREATE TABLE origins ("
    "  id TEXT PRIMARY KEY,"
    "  owner TEXT NOT NULL,"
    "  written INTEGER NOT NULL,"
    "  party TEXT,"
    "  series TEXT) WITHOUT ROWID;"
    "CREATE TABLE openers ("
    "  room TEXT PRIMARY KEY,"
    "  owner TEXT NOT NULL) WITHOUT ROWID;"
    "CREATE TABLE erased ("
    "  number INTEGER PRIMARY KEY,"
    "  id TEXT NOT NULL UNIQUE);"
    "REPLACE INTO notes VALUES ('secret', hex(randomblob(16)));"

    /* What the caps count. A pool is the table 'replays' or 'parties', whose `number` this has.
     * The triggers keep the sums, so that no write has to add anything up. */
    "CREATE TABLE holdings ("
    "  pool TEXT NOT NULL,"
    "  number INTEGER NOT NULL,"
    "  owner TEXT NOT NULL,"
    "  bytes INTEGER NOT NULL,"
    "  written INTEGER NOT NULL,"
    "  PRIMARY KEY (pool, number)) WITHOUT ROWID;"
    "CREATE INDEX holdings_by_owner ON holdings (pool, owner, number);"
    "CREATE TABLE shares ("
    "  pool TEXT NOT NULL,"
    "  owner TEXT NOT NULL,"
    "  count INTEGER NOT NULL,"
    "  bytes INTEGER NOT NULL,"
    "  PRIMARY KEY (pool, owner)) WITHOUT ROWID;"
    "CREATE INDEX shares_by_count ON shares (pool, count);"
    "CREATE INDEX shares_by_bytes ON shares (pool, bytes);"
    "CREATE TABLE totals ("
    "  pool TEXT PRIMARY KEY,"
    "  count INTEGER NOT NULL,"
    "  bytes INTEGER NOT NULL) WITHOUT ROWID;"
    "INSERT INTO totals VALUES ('replays', 0, 0), ('parties', 0, 0);"
    "CREATE TRIGGER holding_added AFTER INSERT ON holdings BEGIN"
    "  INSERT INTO shares VALUES (new.pool, new.owner, 1, new.bytes) ON CONFLICT (pool, owner)"
    "    DO UPDATE SET count = count + 1, bytes = bytes + new.bytes;"
    "  UPDATE totals SET count = count + 1, bytes = bytes + new.bytes WHERE pool = new.pool;"
    "END;"
    "CREATE TRIGGER holding_deleted AFTER DELETE ON holdings BEGIN"
    "  UPDATE shares SET count = count - 1, bytes = bytes - old.bytes"
    "    WHERE pool = old.pool AND owner = old.owner;"
    "  DELETE FROM shares WHERE pool = old.pool AND owner = old.owner AND count = 0;"
    "  UPDATE totals SET count = count - 1, bytes = bytes - old.bytes WHERE pool = old.pool;"
    "END;"

    /* Nothing leads to a result that has neither a board nor a replay. */
    "DELETE FROM replays WHERE number NOT IN (SELECT number FROM results);"
    "DELETE FROM results WHERE board <= '-' AND number NOT IN (SELECT number FROM replays);"
    "CREATE TRIGGER result_moved AFTER UPDATE OF board ON results WHEN new.board <= '-' BEGIN"
    "  DELETE FROM results WHERE number = new.number"
    "    AND NOT EXISTS (SELECT 1 FROM replays WHERE number = new.number);"
    "END;"
    "CREATE TRIGGER replay_deleted AFTER DELETE ON replays BEGIN"
    "  DELETE FROM holdings WHERE pool = 'replays' AND number = old.number;"
    "  DELETE FROM results WHERE number = old.number AND board <= '-';"
    "END;"
    "CREATE TRIGGER result_deleted AFTER DELETE ON results BEGIN"
    "  DELETE FROM replays WHERE number = old.number;"
    "  DELETE FROM origins WHERE id = old.id;"
    "END;"
    "CREATE TRIGGER party_deleted AFTER DELETE ON parties BEGIN"
    "  DELETE FROM holdings WHERE pool = 'parties' AND number = old.number;"
    "  DELETE FROM origins WHERE id = old.id;"
    "END;"

    /* Until now only a party's standings named its heats, and only a result had a time. */
    "INSERT INTO origins SELECT id, '', coalesce("
    "    CASE WHEN json_valid(json) THEN strftime('%s', json_extract(json, '$.finished')) END,"
    "    strftime('%s', 'now')), NULL, NULL"
    "  FROM results ORDER BY id;"
    "CREATE INDEX origins_by_age ON origins (written);"
    "CREATE INDEX origins_by_party ON origins (party) WHERE party IS NOT NULL;"
    "CREATE INDEX origins_by_series ON origins (series) WHERE series IS NOT NULL;"
    "UPDATE origins SET party = heats.party FROM ("
    "    SELECT parties.id AS party, game.atom AS id FROM parties, json_tree("
    "      CASE WHEN json_valid(parties.json) THEN parties.json ELSE '{}' END, '$.games') AS game"
    "    WHERE game.key = 'replay') AS heats"
    "  WHERE origins.id = heats.id;"
    "REPLACE INTO origins SELECT id, '', coalesce("
    "    (SELECT min(written) FROM origins WHERE party = parties.id), strftime('%s', 'now')),"
    "    id, NULL"
    "  FROM parties;"
    /* Each counts as another owner's, or a flood could take half of them. */
    "INSERT INTO holdings SELECT 'replays', number, id, size, written"
    "  FROM replays JOIN results USING (number) JOIN origins USING (id);"
    "INSERT INTO holdings SELECT 'parties', number, id, length(CAST(json || csv AS BLOB)), written"
    "  FROM parties JOIN origins USING (id);",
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
