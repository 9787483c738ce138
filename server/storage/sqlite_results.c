#include "server/storage/sqlite_results.h"

#include "common/text.h"
#include "server/storage/name_list.h"
#include "server/storage/statement.h"

#include <stdlib.h>

static SqlValue text_or_empty(const char *text)
{
    return sql_text(text != NULL ? text : "");
}

bool sqlite_is_erased(Database *database, const char *id)
{
    return id != NULL &&
           SQL_VALUE(database, "SELECT 1 FROM erased WHERE id = ?", sql_text(id)) != 0;
}

void sqlite_add_result(Database *database, const Result *result, Bytes replay, const Writer *writer)
{
    if (sqlite_is_erased(database, result->id) || sqlite_is_erased(database, result->party) ||
        sqlite_is_erased(database, result->series))
        return;
    if (result->replaces != NULL)
        SQL_RUN(database,
                "UPDATE results SET board = '" BOARD_NONE "' WHERE id = ? AND board != ''",
                sql_text(result->replaces));
    /* One that could never fit must not push all the others out. */
    bool has_replay = replay.size > 0 && replay.size <= writer->caps.replay_bytes;
    if (!has_replay && strcmp(result->board, BOARD_NONE) <= 0)
        return;
    SQL_RUN(database, "INSERT INTO results (id, board, score, json) VALUES (?, ?, ?, ?)",
            sql_text(result->id), sql_text(result->board), sql_number(result->score),
            sql_text(result->json));
    uint64_t number = SQL_VALUE(database, "SELECT last_insert_rowid()", NO_VALUES);
    SQL_RUN(database, "REPLACE INTO origins VALUES (?, ?, ?, nullif(?, ''), nullif(?, ''))",
            sql_text(result->id), sql_text(writer->owner), sql_number(writer->now_s),
            text_or_empty(result->party), text_or_empty(result->series));
    if (has_replay) {
        SQL_RUN(database, "INSERT INTO replays VALUES (?, ?, ?)", sql_number(number),
                sql_number(replay.size), sql_blob(replay));
        sqlite_hold_replay(database, number, replay.size, writer);
    }
    sqlite_trim_board(database, result->board, writer->caps);
}

/* An earlier release may have begun this run, and did not say of a heat whose it was. */
static void link_heats(Database *database, const PartyRecord *party)
{
    SQL_RUN(database,
            "UPDATE origins SET party = ?1, series = ?2 WHERE id IN ("
            "  SELECT atom FROM json_tree(iif(json_valid(?3), ?3, '{}'), '$.games')"
            "  WHERE key = 'replay')",
            sql_text(party->id), text_or_empty(party->series), sql_text(party->json));
}

bool sqlite_keep_party(Database *database, const PartyRecord *party, const Writer *writer)
{
    SqlValue id = sql_text(party->id);
    if (sqlite_is_erased(database, party->id) || sqlite_is_erased(database, party->series)) {
        sqlite_erase(database, party->id);
        return false;
    }
    SQL_RUN(database,
            "INSERT INTO origins VALUES (?1, ?2, ?3, ?1, ?4) ON CONFLICT (id) "
            "DO UPDATE SET owner = ?2, series = ?4 WHERE series IS NOT ?4",
            id, sql_text(writer->owner), sql_number(writer->now_s), text_or_empty(party->series));
    if (sql_changes(database) > 0)
        link_heats(database, party);

    /* A new number makes it the newest. */
    uint64_t number = 1 + SQL_VALUE(database, "SELECT max(number) FROM parties", NO_VALUES);
    SQL_RUN(database,
            "DELETE FROM holdings WHERE pool = 'parties' "
            "AND number = (SELECT number FROM parties WHERE id = ?)",
            id);
    SQL_RUN(database,
            "INSERT INTO parties VALUES (?1, ?2, ?3, '') ON CONFLICT (id) "
            "DO UPDATE SET number = ?1, json = ?3, csv = ''",
            sql_number(number), id, sql_text(party->json));
    sqlite_hold_party(database, number, strlen(party->json), writer);
    return true;
}

void sqlite_unlist(Database *database, const char *series)
{
    SQL_RUN(database,
            "UPDATE results SET board = '" BOARD_UNLISTED "' "
            "WHERE id IN (SELECT id FROM origins WHERE series = ?) AND board != ''",
            sql_text(series));
}

#define IDS_UNDER                                              \
    "SELECT ?1 UNION SELECT id FROM origins WHERE party = ?1 " \
    "UNION SELECT id FROM origins WHERE series = ?1"

size_t sqlite_erase(Database *database, const char *id)
{
    SqlValue key = sql_text(id);
    SQL_RUN(database,
            "INSERT OR IGNORE INTO erased (id) "
            "SELECT ?1 UNION SELECT party FROM origins WHERE series = ?1",
            key);
    SQL_RUN(database, "DELETE FROM erased WHERE number <= (SELECT max(number) FROM erased) - ?",
            sql_number(MAX_ERASED));
    SQL_RUN(database, "DELETE FROM results WHERE id IN (" IDS_UNDER ")", key);
    size_t count = sql_changes(database);
    SQL_RUN(database, "DELETE FROM parties WHERE id IN (" IDS_UNDER ")", key);
    return count + sql_changes(database);
}

/* `select` gives rows by `list`'s key, and `update` takes a row's number and its new JSON. */
static void rename_in(Database *database, const cJSON *list, const char *select, const char *update)
{
    sqlite3_stmt *row = SQL(database, select, sql_text(list->string));
    while (sql_next(database, row)) {
        char *json = name_list_rewrite(list, sql_column_text(row, 1));
        if (json != NULL)
            SQL_RUN(database, update, sql_number((uint64_t)sqlite3_column_int64(row, 0)),
                    sql_text(json));
        free(json);
    }
}

/* Earlier releases stored the CSV too. It is now made from the JSON when it is asked for. */
void sqlite_rename(Database *database, const char *renames)
{
    cJSON *list, *lists = cJSON_Parse(renames);
    cJSON_ArrayForEach(list, lists)
    {
        rename_in(database, list, "SELECT number, json FROM results WHERE id IN (" IDS_UNDER ")",
                  "UPDATE results SET json = ?2 WHERE number = ?1");
        rename_in(database, list, "SELECT number, json FROM parties WHERE id IN (" IDS_UNDER ")",
                  "UPDATE parties SET json = ?2, csv = '' WHERE number = ?1");
    }
    cJSON_Delete(lists);
}

size_t sqlite_expire(Database *database, uint64_t before_s)
{
    size_t count = 0;
    for (; count < MAX_TAKEN; count++) {
        char id[64] = "";
        bool is_party = false;
        sqlite3_stmt *row =
            SQL(database, "SELECT id, id = party FROM origins WHERE written < ? LIMIT 1",
                sql_number(before_s));
        while (sql_next(database, row)) {
            text_copy(id, sizeof id, sql_column_text(row, 0));
            is_party = sqlite3_column_int(row, 1) != 0;
        }
        if (id[0] == '\0')
            break;
        /* Its room may still be open, and would store it again. */
        if (is_party)
            sqlite_erase(database, id);
        else
            SQL_RUN(database, "DELETE FROM results WHERE id = ?", sql_text(id));
        SQL_RUN(database, "DELETE FROM origins WHERE id = ?", sql_text(id));
    }
    return count;
}
