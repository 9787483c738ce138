/* A store in SQLite, whose work is done on libuv's pool. */
#pragma once

#include "server/storage/database.h"
#include "server/storage/store.h"

#include <uv.h>

/*
 * Opens the database in `folder`, making both if need be; or one in memory, if that is NULL. It
 * blocks while it checks the file.
 *
 * Returns NULL if the folder is refused, and `problem` says why. If the disk is only full,
 * `problem` says that, and the store's writes fail until it is not. Else it is empty.
 */
Store *sqlite_store_open(uv_loop_t *loop, const char *folder, StoreCaps caps,
                         char problem[DATABASE_PROBLEM_SIZE]);
