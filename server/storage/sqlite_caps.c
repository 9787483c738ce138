#include "server/storage/sqlite_caps.h"

#include "common/text.h"
#include "proto/protocol.h"
#include "server/storage/statement.h"

#include <time.h>

/* A table whose rows are capped, by count and by bytes. */
typedef struct Pool {
    const char *name;
    const char *deletion; /* of a row, by its number */
    uint64_t count, bytes;
} Pool;

typedef struct Share {
    char owner[REPLAY_ID_SIZE]; /* what has no known owner goes by its own id */
    uint64_t held;
} Share;

static Pool replay_pool(StoreCaps caps)
{
    return (Pool){"replays", "DELETE FROM replays WHERE number = ?", caps.replays,
                  caps.replay_bytes};
}

static Pool party_pool(StoreCaps caps)
{
    return (Pool){"parties", "DELETE FROM parties WHERE number = ?", caps.parties,
                  caps.party_bytes};
}

#define LARGEST_SHARE(measure)                                                                 \
    "SELECT owner, " measure " FROM ("                                                         \
    "  SELECT * FROM (SELECT * FROM shares WHERE pool = ?1 ORDER BY " measure " DESC LIMIT 1)" \
    "  UNION ALL SELECT * FROM shares WHERE pool = ?1 AND owner = ?2"                          \
    ") ORDER BY " measure " DESC, owner = ?2 DESC LIMIT 1"

/* On a tie it is the writer's. */
static Share largest_share(Database *database, Pool pool, bool by_count, const Writer *writer)
{
    Share share = {0};
    sqlite3_stmt *row = SQL(database, by_count ? LARGEST_SHARE("count") : LARGEST_SHARE("bytes"),
                            sql_text(pool.name), sql_text(writer->owner));
    while (sql_next(database, row)) {
        text_copy(share.owner, sizeof share.owner, sql_column_text(row, 0));
        share.held = (uint64_t)sqlite3_column_int64(row, 1);
    }
    return share;
}

static uint64_t choose_victim(Database *database, Pool pool, bool by_count, const Writer *writer)
{
    uint64_t oldest = 0, written_s = 0;
    sqlite3_stmt *row =
        SQL(database, "SELECT number, written FROM holdings WHERE pool = ? ORDER BY number LIMIT 1",
            sql_text(pool.name));
    while (sql_next(database, row)) {
        oldest = (uint64_t)sqlite3_column_int64(row, 0);
        written_s = (uint64_t)sqlite3_column_int64(row, 1);
    }
    Share largest = largest_share(database, pool, by_count, writer);
    bool is_fair = largest.held <= (by_count ? pool.count : pool.bytes) / FAIR_SHARES;
    if ((by_count && largest.held == 1) || (is_fair && written_s + DAY_S < writer->now_s))
        return oldest;
    return SQL_VALUE(database, "SELECT min(number) FROM holdings WHERE pool = ? AND owner = ?",
                     sql_text(pool.name), sql_text(largest.owner));
}

static bool take_one(Database *database, Pool pool, const Writer *writer)
{
    bool too_many = false, too_large = false;
    sqlite3_stmt *row =
        SQL(database, "SELECT count, bytes FROM totals WHERE pool = ?", sql_text(pool.name));
    while (sql_next(database, row)) {
        too_many = (uint64_t)sqlite3_column_int64(row, 0) > pool.count;
        too_large = (uint64_t)sqlite3_column_int64(row, 1) > pool.bytes;
    }
    if (!too_many && !too_large)
        return false;
    SQL_RUN(database, pool.deletion, sql_number(choose_victim(database, pool, too_many, writer)));
    return sql_changes(database) > 0;
}

static void trim(Database *database, Pool pool, const Writer *writer)
{
    while (take_one(database, pool, writer))
        continue;
}

static void hold(Database *database, Pool pool, uint64_t number, uint64_t bytes,
                 const Writer *writer)
{
    SQL_RUN(database, "INSERT INTO holdings VALUES (?, ?, ?, ?, ?)", sql_text(pool.name),
            sql_number(number), sql_text(writer->owner), sql_number(bytes),
            sql_number(writer->now_s));
    trim(database, pool, writer);
}

void sqlite_hold_replay(Database *database, uint64_t number, uint64_t bytes, const Writer *writer)
{
    hold(database, replay_pool(writer->caps), number, bytes, writer);
}

void sqlite_hold_party(Database *database, uint64_t number, uint64_t bytes, const Writer *writer)
{
    hold(database, party_pool(writer->caps), number, bytes, writer);
}

/* `nth` is a result's place among its owner's, so the highest belong to whoever has most. */
void sqlite_trim_board(Database *database, const char *board, StoreCaps caps)
{
    if (caps.results == 0 || strcmp(board, BOARD_NONE) <= 0)
        return;
    SQL_RUN(database,
            "UPDATE results SET board = '" BOARD_NONE "' WHERE number IN (SELECT number FROM ("
            "  SELECT number, score,"
            "    row_number() OVER (PARTITION BY owner ORDER BY score DESC, number) AS nth"
            "  FROM results LEFT JOIN origins USING (id) WHERE board = ?1"
            ") ORDER BY max(nth, ?2 / ?3, 1) DESC, score, number DESC "
            "LIMIT max(0, min(?4, (SELECT count(*) FROM results WHERE board = ?1) - ?2)))",
            sql_text(board), sql_number(caps.results), sql_number(FAIR_SHARES),
            sql_number(MAX_TAKEN));
}

void sqlite_apply_caps(Database *database, StoreCaps caps)
{
    Writer nobody = {.now_s = (uint64_t)time(NULL), .caps = caps};
    trim(database, replay_pool(caps), &nobody);
    trim(database, party_pool(caps), &nobody);
}
