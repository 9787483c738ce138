/* Keeps a database within its caps, by the rule in store.h. Call these within a transaction. */
#pragma once

#include "server/storage/database.h"
#include "server/storage/store.h"

/* Whose write is being made, and when. */
typedef struct Writer {
    char owner[OWNER_DIGITS + 1];
    uint64_t now_s;
    StoreCaps caps;
} Writer;

/* These count the row of that number as the writer's, and then take what is past the caps. */
void sqlite_hold_replay(Database *database, uint64_t number, uint64_t bytes, const Writer *writer);
void sqlite_hold_party(Database *database, uint64_t number, uint64_t bytes, const Writer *writer);

void sqlite_trim_board(Database *database, const char *board, StoreCaps caps);

/* Takes all the replays and parties that are past the caps, which may have been lowered. */
void sqlite_apply_caps(Database *database, StoreCaps caps);
