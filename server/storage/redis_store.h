/* A store in Redis, which all the processes of a cluster share. docs/storage.md lists its keys. */
#pragma once

#include "server/redis/connection.h"
#include "server/storage/store.h"

/* The connection stays the caller's. It answers what is outstanding, also after store_close. */
Store *redis_store_open(Redis *redis, StoreCaps caps);
