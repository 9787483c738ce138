#include "server/storage/sqlite_writes.h"

#include "common/text.h"
#include "server/base/buffer.h"
#include "server/base/digest.h"
#include "server/storage/sqlite_results.h"
#include "server/storage/statement.h"

#include <stdio.h>
#include <time.h>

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
    return SQL_VALUE(database, "SELECT 1 FROM results WHERE id = ?", sql_text(id)) != 0;
}

static void forget_recording(Database *database, const char *room)
{
    SQL_RUN(database, "DELETE FROM recordings WHERE room = ?", sql_text(room));
}

/* A restored room does not know who opened it. One that an earlier release opened goes by name. */
static Writer find_writer(Database *database, const RoomWrite *write, StoreCaps caps)
{
    Writer writer = {.caps = caps, .now_s = (uint64_t)time(NULL)};
    sqlite3_stmt *row = NULL;
    if (write->opener == NULL) {
        row = SQL(database, "SELECT owner FROM openers WHERE room = ?", sql_text(write->room));
        while (sql_next(database, row))
            text_copy(writer.owner, sizeof writer.owner, sql_column_text(row, 0));
    }
    if (writer.owner[0] != '\0')
        return writer;
    Digest digest = {0};
    row = SQL(database, "SELECT text FROM notes WHERE name = 'secret'", NO_VALUES);
    while (sql_next(database, row))
        digest =
            digest_of(sql_column_text(row, 0), write->opener != NULL ? write->opener : write->room);
    for (size_t i = 0; i < OWNER_DIGITS / 2; i++)
        snprintf(writer.owner + 2 * i, 3, "%02x", digest.bytes[i]);
    return writer;
}

static void end_game(Database *database, const RoomWrite *write, const Writer *writer)
{
    Buffer file = {0};
    sqlite3_stmt *row = SQL(database, "SELECT chunk FROM recordings WHERE room = ? ORDER BY start",
                            sql_text(write->room));
    while (sql_next(database, row))
        buffer_add(&file, sql_column(row, 0));
    buffer_add(&file, write->chunk);
    sqlite_add_result(database, write->result, buffer_bytes(&file), writer);
    buffer_free(&file);
}

static void keep_room(Database *database, const RoomWrite *write, const Writer *writer)
{
    SqlValue room = sql_text(write->room);
    bool recording = write->result == NULL;
    if (recording && write->chunk.size > 0)
        SQL_RUN(database, "INSERT INTO recordings VALUES (?, ?, ?)", room,
                sql_number(write->offset), sql_blob(write->chunk));
    if (write->has_content) {
        SQL_RUN(database, "INSERT OR REPLACE INTO contents VALUES (?, ?)", room,
                sql_blob(write->content));
        SQL_RUN(database, "REPLACE INTO openers VALUES (?, ?)", room, sql_text(writer->owner));
    }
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
    SQL_RUN(database, "DELETE FROM openers WHERE room = ?", sql_text(room));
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

    StoreReply reply = {.status = STORE_OK};
    Writer writer = {0};
    if (write->has_content || write->result != NULL || write->party != NULL)
        writer = find_writer(database, write, caps);
    if (write->erases != NULL)
        sqlite_erase(database, write->erases);
    if (write->renames != NULL)
        sqlite_rename(database, write->renames);
    if (!stored.same_game)
        forget_recording(database, write->room);
    if (write->result != NULL) {
        if (!repeated)
            end_game(database, write, &writer);
        forget_recording(database, write->room);
    }
    if (write->party != NULL)
        reply.erased = !sqlite_keep_party(database, write->party, &writer);
    if (write->unlists != NULL)
        sqlite_unlist(database, write->unlists);
    if (write->checkpoint.size > 0)
        keep_room(database, write, &writer);
    else
        remove_room(database, write->room);
    return reply;
}

StoreReply sqlite_edit(Database *database, StoreEdit edit, StoreCaps caps)
{
    StoreReply reply = {0};
    if (edit.kind == EDIT_NOTE)
        SQL_RUN(database, "REPLACE INTO notes VALUES (?, ?)", sql_text(edit.key),
                sql_text(edit.text));
    else if (edit.kind == EDIT_ERASE)
        reply.count = sqlite_erase(database, edit.key);
    else if (caps.seconds > 0)
        reply.count = sqlite_expire(database, (uint64_t)time(NULL) - caps.seconds);
    return reply;
}
