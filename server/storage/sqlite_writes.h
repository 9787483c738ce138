/* What a store's writes mean in SQL. These block; a failure sticks in the Database. */
#pragma once

#include "server/storage/database.h"
#include "server/storage/store.h"

/* Call these two within a transaction. */
StoreReply sqlite_write_room(Database *database, const RoomWrite *write, StoreCaps caps);
StoreReply sqlite_edit(Database *database, StoreEdit edit, StoreCaps caps);
