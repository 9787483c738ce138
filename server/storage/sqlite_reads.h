#pragma once

#include "server/storage/copies.h"
#include "server/storage/database.h"
#include "server/storage/store.h"

/* Blocks. The reply points into `copies`. */
StoreReply sqlite_read(Database *database, StoreQuery query, Copies *copies);
