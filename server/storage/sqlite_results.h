/* Adding and removing results and parties in SQL. schema.c has the triggers by which a row takes
 * what depends on it along. Make changes within a transaction. */
#pragma once

#include "server/storage/sqlite_caps.h"

/* Unless it, its party or its series has been erased. `replay` may be empty. */
void sqlite_add_result(Database *database, const Result *result, Bytes replay,
                       const Writer *writer);
/* False if it or its series has been erased. */
bool sqlite_keep_party(Database *database, const PartyRecord *party, const Writer *writer);
void sqlite_unlist(Database *database, const char *series);
/* `renames` is a RoomWrite's. */
void sqlite_rename(Database *database, const char *renames);

/* `id` may be NULL. */
bool sqlite_is_erased(Database *database, const char *id);
/* As store_erase. Returns how many results and parties went. */
size_t sqlite_erase(Database *database, const char *id);
/* Removes some of what was written before then, and says how much. */
size_t sqlite_expire(Database *database, uint64_t before_s);
