/* A store in Redis, which all the processes of a cluster share. docs/storage.md lists its keys. */
#pragma once

#include "server/redis/connection.h"
#include "server/storage/store.h"

/* The connection stays the caller's. It answers what is outstanding, also after store_close. */
Store *redis_store_open(Redis *redis, StoreCaps caps);

/* Marks the room's checkpoint, for the `crashes` of a SavedRoom. It fits trap_on_death. */
void redis_store_note_crash(void *redis, const char *room);
