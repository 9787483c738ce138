#include "server/storage/sqlite_reads.h"

#include "server/base/buffer.h"
#include "server/storage/backup.h"
#include "server/storage/sqlite_results.h"
#include "server/storage/statement.h"

#define ROOM_ROWS \
    "SELECT name, fence, checkpoint, content FROM rooms LEFT JOIN contents ON room = name "
#define RESULT_COLUMNS "SELECT id, board, score, json, size IS NOT NULL "
#define LISTED_REPLAYS "FROM replays CROSS JOIN results USING (number) WHERE board != '' "

static const char *text_column(sqlite3_stmt *row, int column, Copies *copies)
{
    return (const char *)copy_bytes(copies, sql_column(row, column)).data;
}

static StoreReply read_rooms(Database *database, sqlite3_stmt *row, Copies *copies)
{
    Buffer rooms = {0};
    while (sql_next(database, row)) {
        SavedRoom room = {.name = text_column(row, 0, copies),
                          .fence = (uint64_t)sqlite3_column_int64(row, 1),
                          .checkpoint = copy_bytes(copies, sql_column(row, 2)),
                          .content = copy_bytes(copies, sql_column(row, 3))};
        buffer_add(&rooms, (Bytes){(const uint8_t *)&room, sizeof room});
    }
    StoreReply reply = {.count = rooms.size / sizeof(SavedRoom)};
    if (reply.count > 0)
        reply.rooms = (const SavedRoom *)copy_bytes(copies, buffer_bytes(&rooms)).data;
    buffer_free(&rooms);
    return reply;
}

static void add_results(Database *database, sqlite3_stmt *row, Buffer *results, Copies *copies)
{
    while (sql_next(database, row)) {
        Result result = {.id = text_column(row, 0, copies),
                         .board = text_column(row, 1, copies),
                         .score = (uint64_t)sqlite3_column_int64(row, 2),
                         .json = text_column(row, 3, copies),
                         .has_replay = sqlite3_column_int(row, 4) != 0};
        buffer_add(results, (Bytes){(const uint8_t *)&result, sizeof result});
    }
}

static StoreReply reply_with(Buffer *results, Copies *copies)
{
    StoreReply reply = {.count = results->size / sizeof(Result)};
    if (reply.count > 0)
        reply.results = (const Result *)copy_bytes(copies, buffer_bytes(results)).data;
    buffer_free(results);
    return reply;
}

/* NULL after the last. Hopping along the index costs the same however many results there are. */
static const char *board_after(Database *database, const char *board, Copies *copies)
{
    const char *next = NULL;
    sqlite3_stmt *row =
        SQL(database, "SELECT board FROM results WHERE board > ? ORDER BY board LIMIT 1",
            sql_text(board));
    while (sql_next(database, row))
        next = text_column(row, 0, copies);
    return next;
}

static StoreReply read_scores(Database *database, StoreQuery query, Copies *copies)
{
    Buffer results = {0};
    const char *prefix = query.prefix != NULL ? query.prefix : "";
    const char *done = store_query_start(query), *next = NULL;
    for (const char *board;
         query.limit > 0 && (board = board_after(database, done, copies)) != NULL &&
         strncmp(board, prefix, strlen(prefix)) == 0;
         done = board) {
        if (results.size >= SCORES_PER_SLICE * sizeof(Result)) {
            next = done;
            break;
        }
        sqlite3_stmt *row =
            SQL(database,
                RESULT_COLUMNS "FROM results LEFT JOIN replays USING (number) "
                               "WHERE board = ? ORDER BY score DESC, number LIMIT ?",
                sql_text(board), sql_number(query.limit));
        add_results(database, row, &results, copies);
    }
    StoreReply reply = reply_with(&results, copies);
    reply.next = next;
    return reply;
}

static StoreReply read_replays(Database *database, StoreQuery query, Copies *copies)
{
    Buffer results = {0};
    sqlite3_stmt *row =
        SQL(database, RESULT_COLUMNS LISTED_REPLAYS "ORDER BY replays.number DESC LIMIT ? OFFSET ?",
            sql_number(query.limit), sql_number(query.offset));
    add_results(database, row, &results, copies);
    StoreReply reply = reply_with(&results, copies);

    row = SQL(database, "SELECT count(*) " LISTED_REPLAYS, NO_VALUES);
    while (sql_next(database, row))
        reply.total = (uint64_t)sqlite3_column_int64(row, 0);
    return reply;
}

static StoreReply read_file(Database *database, const char *sql, const char *id, Copies *copies)
{
    StoreReply reply = {0};
    sqlite3_stmt *row = SQL(database, sql, sql_text(id));
    while (sql_next(database, row))
        reply.file = copy_bytes(copies, sql_column(row, 0));
    return reply;
}

static StoreReply read_replay(Database *database, const char *id, Copies *copies)
{
    StoreReply reply = {.json = ""};
    sqlite3_stmt *row =
        SQL(database, "SELECT file, json FROM results JOIN replays USING (number) WHERE id = ?",
            sql_text(id));
    while (sql_next(database, row)) {
        reply.file = copy_bytes(copies, sql_column(row, 0));
        reply.json = text_column(row, 1, copies);
    }
    return reply;
}

static StoreReply read_party(Database *database, const char *id, Copies *copies)
{
    StoreReply reply = read_file(database, "SELECT json FROM parties WHERE id = ?", id, copies);
    reply.erased = reply.file.size == 0 && sqlite_is_erased(database, id);
    return reply;
}

/* A cursor is the number of the last row that was given. */
static SqlValue number_before(StoreQuery query)
{
    return sql_number(query.offset > 0 ? query.offset : INT64_MAX);
}

static StoreReply read_all_results(Database *database, StoreQuery query, Copies *copies)
{
    Buffer results = {0};
    sqlite3_stmt *row = SQL(database,
                            RESULT_COLUMNS "FROM results LEFT JOIN replays USING (number) "
                                           "WHERE number < ? ORDER BY number DESC LIMIT ?",
                            number_before(query), sql_number(query.limit));
    add_results(database, row, &results, copies);
    StoreReply reply = reply_with(&results, copies);
    if (reply.count > 0 && reply.count == query.limit)
        reply.cursor = (uint32_t)SQL_VALUE(database, "SELECT number FROM results WHERE id = ?",
                                           sql_text(reply.results[reply.count - 1].id));
    return reply;
}

static StoreReply read_all_parties(Database *database, StoreQuery query, Copies *copies)
{
    Buffer parties = {0};
    StoreReply reply = {0};
    sqlite3_stmt *row = SQL(database,
                            "SELECT id, json, written, number FROM parties LEFT JOIN origins "
                            "USING (id) WHERE number < ? ORDER BY number DESC LIMIT ?",
                            number_before(query), sql_number(query.limit));
    while (sql_next(database, row)) {
        PartyRecord party = {.id = text_column(row, 0, copies),
                             .json = text_column(row, 1, copies),
                             .written_s = (uint64_t)sqlite3_column_int64(row, 2)};
        buffer_add(&parties, (Bytes){(const uint8_t *)&party, sizeof party});
        if (++reply.count == query.limit)
            reply.cursor = (uint32_t)sqlite3_column_int64(row, 3);
    }
    if (reply.count > 0)
        reply.parties = (const PartyRecord *)copy_bytes(copies, buffer_bytes(&parties)).data;
    buffer_free(&parties);
    return reply;
}

static sqlite3_stmt *select_rooms(Database *database, StoreQuery query)
{
    if (query.kind == READ_ROOM_NAMES)
        return SQL(database, "SELECT name, fence, NULL, NULL FROM rooms ORDER BY name", NO_VALUES);
    if (query.key == NULL)
        return SQL(database, ROOM_ROWS "ORDER BY name", NO_VALUES);
    return SQL(database, ROOM_ROWS "WHERE name = ?", sql_text(query.key));
}

StoreReply sqlite_read(Database *database, StoreQuery query, Copies *copies)
{
    switch (query.kind) {
    case READ_SCORES: return read_scores(database, query, copies);
    case READ_REPLAYS: return read_replays(database, query, copies);
    case READ_REPLAY: return read_replay(database, query.key, copies);
    case READ_BACKUP: return (StoreReply){.descriptor = backup_to_descriptor(database)};
    case READ_NOTE:
        return read_file(database, "SELECT text FROM notes WHERE name = ?", query.key, copies);
    case READ_PARTY_JSON: return read_party(database, query.key, copies);
    case READ_ALL_RESULTS: return read_all_results(database, query, copies);
    case READ_ALL_PARTIES: return read_all_parties(database, query, copies);
    default: return read_rooms(database, select_rooms(database, query), copies);
    }
}
