#include "server/storage/sqlite_writes.h"

#include "server/base/buffer.h"
#include "server/storage/statement.h"

typedef struct RoomRow {
    uint64_t fence;
    bool same_game;
    uint64_t recording_size; /* of that game */
} RoomRow;

static RoomRow find_room(Database *database, const RoomWrite *write)
{
    RoomRow stored = {0};
    sqlite3_stmt *row =
        SQL(database, "SELECT fence, game = ?, recording_size FROM rooms WHERE name = ?",
            sql_text(write->game), sql_text(write->room));
    while (sql_next(database, row)) {
        stored.fence = (uint64_t)sqlite3_column_int64(row, 0);
        stored.same_game = sqlite3_column_int(row, 1) != 0;
        stored.recording_size = stored.same_game ? (uint64_t)sqlite3_column_int64(row, 2) : 0;
    }
    return stored;
}

static bool has_result(Database *database, const char *id)
{
    bool found = false;
    sqlite3_stmt *row = SQL(database, "SELECT 1 FROM results WHERE id = ?", sql_text(id));
    while (sql_next(database, row))
        found = true;
    return found;
}

static void forget_recording(Database *database, const char *room)
{
    SQL_RUN(database, "DELETE FROM recordings WHERE room = ?", sql_text(room));
}

#define REPLAYS_PAST_THE_CAPS                                                      \
    "SELECT number FROM ("                                                         \
    "  SELECT number, count(*) OVER newer AS count, sum(size) OVER newer AS bytes" \
    "  FROM replays WINDOW newer AS (ORDER BY number DESC)"                        \
    ") WHERE count > ?1 OR bytes > ?2"

void sqlite_trim_replays(Database *database, StoreCaps caps)
{
    SqlValue count = sql_number(caps.replays), bytes = sql_number(caps.replay_bytes);
    if (caps.results > 0)
        SQL_RUN(database,
                "DELETE FROM results WHERE number IN (" REPLAYS_PAST_THE_CAPS ") AND ("
                "  board <= '" BOARD_NONE "' OR number NOT IN ("
                "    SELECT number FROM results AS best WHERE best.board = results.board"
                "    ORDER BY score DESC, number LIMIT ?3))",
                count, bytes, sql_number(caps.results));
    SQL_RUN(database, "DELETE FROM replays WHERE number IN (" REPLAYS_PAST_THE_CAPS ")", count,
            bytes);
}

static void sweep_board(Database *database, const char *board, StoreCaps caps)
{
    if (caps.results == 0)
        return;
    SQL_RUN(database,
            "DELETE FROM results WHERE number IN (SELECT number FROM ("
            "  SELECT number FROM results WHERE board = ? ORDER BY score DESC, number"
            "  LIMIT -1 OFFSET ?"
            ") WHERE number NOT IN (SELECT number FROM replays) LIMIT ?)",
            sql_text(board), sql_number(strcmp(board, BOARD_NONE) > 0 ? caps.results : 0),
            sql_number(RESULTS_PER_SWEEP));
}

static void keep_party(Database *database, const PartyRecord *party, StoreCaps caps)
{
    SQL_RUN(database, "REPLACE INTO parties (id, json, csv) VALUES (?, ?, ?)", sql_text(party->id),
            sql_text(party->json), sql_text(party->csv));
    SQL_RUN(database,
            "DELETE FROM parties WHERE number IN ("
            "  SELECT number FROM parties ORDER BY number DESC LIMIT -1 OFFSET ?)",
            sql_number(caps.parties));
}

static void add_result(Database *database, const RoomWrite *write, StoreCaps caps)
{
    const Result *result = write->result;
    if (result->replaces != NULL) {
        SQL_RUN(database,
                "UPDATE results SET board = '" BOARD_NONE "' WHERE id = ? AND board != ''",
                sql_text(result->replaces));
        sweep_board(database, BOARD_NONE, caps);
    }
    SQL_RUN(database, "INSERT INTO results (id, board, score, json) VALUES (?, ?, ?, ?)",
            sql_text(result->id), sql_text(result->board), sql_number(result->score),
            sql_text(result->json));
    /* The number is used again if the last result was deleted by hand. */
    SQL_RUN(database, "DELETE FROM replays WHERE number >= last_insert_rowid()", NO_VALUES);

    Buffer file = {0};
    sqlite3_stmt *row = SQL(database, "SELECT chunk FROM recordings WHERE room = ? ORDER BY start",
                            sql_text(write->room));
    while (sql_next(database, row))
        buffer_add(&file, sql_column(row, 0));
    buffer_add(&file, write->chunk);
    /* One that could never fit must not push all the others out. */
    if (file.size > 0 && file.size <= caps.replay_bytes)
        SQL_RUN(database, "INSERT INTO replays VALUES (last_insert_rowid(), ?, ?)",
                sql_number(file.size), sql_blob(buffer_bytes(&file)));
    buffer_free(&file);
    sqlite_trim_replays(database, caps);
    sweep_board(database, result->board, caps);
}

static void keep_room(Database *database, const RoomWrite *write)
{
    SqlValue room = sql_text(write->room);
    bool recording = write->result == NULL;
    if (recording && write->chunk.size > 0)
        SQL_RUN(database, "INSERT INTO recordings VALUES (?, ?, ?)", room,
                sql_number(write->offset), sql_blob(write->chunk));
    if (write->has_content)
        SQL_RUN(database, "INSERT OR REPLACE INTO contents VALUES (?, ?)", room,
                sql_blob(write->content));
    SQL_RUN(database,
            "INSERT INTO rooms VALUES (?1, ?2, ?3, ?4, ?5) ON CONFLICT (name) DO UPDATE "
            "SET fence = ?2, game = ?3, recording_size = ?4, checkpoint = ?5",
            room, sql_number(write->fence), sql_text(write->game),
            sql_number(recording ? write->offset + write->chunk.size : 0),
            sql_blob(write->checkpoint));
}

static void remove_room(Database *database, const char *room)
{
    forget_recording(database, room);
    SQL_RUN(database, "DELETE FROM contents WHERE room = ?", sql_text(room));
    SQL_RUN(database, "DELETE FROM rooms WHERE name = ?", sql_text(room));
}

StoreReply sqlite_write_room(Database *database, const RoomWrite *write, StoreCaps caps)
{
    RoomRow stored = find_room(database, write);
    if (write->fence < stored.fence)
        return (StoreReply){.status = STORE_FENCED};
    bool repeated = write->result != NULL && has_result(database, write->result->id);
    bool continues =
        write->offset == stored.recording_size && (stored.same_game || write->has_content);
    if (write->game[0] != '\0' && !repeated && !continues)
        return (StoreReply){.status = STORE_MISMATCH, .recording_size = stored.recording_size};

    if (!stored.same_game)
        forget_recording(database, write->room);
    if (write->result != NULL) {
        if (!repeated)
            add_result(database, write, caps);
        forget_recording(database, write->room);
    }
    if (write->party != NULL)
        keep_party(database, write->party, caps);
    if (write->checkpoint.size > 0)
        keep_room(database, write);
    else
        remove_room(database, write->room);
    return (StoreReply){.status = STORE_OK};
}

StoreReply sqlite_edit(Database *database, StoreEdit edit)
{
    StoreReply reply = {0};
    SqlValue key = sql_text(edit.key);
    if (edit.kind == EDIT_NOTE) {
        SQL_RUN(database, "REPLACE INTO notes VALUES (?, ?)", key, sql_text(edit.text));
        return reply;
    }
    SQL_RUN(database,
            "DELETE FROM replays WHERE number IN (SELECT number FROM results WHERE id = ?)", key);
    SQL_RUN(database, "DELETE FROM results WHERE id = ?", key);
    reply.count += database->failed ? 0 : (size_t)sqlite3_changes(database->sqlite);
    SQL_RUN(database, "DELETE FROM parties WHERE id = ?", key);
    reply.count += database->failed ? 0 : (size_t)sqlite3_changes(database->sqlite);
    return reply;
}
