#pragma once

#include <sqlite3.h>
#include <stdbool.h>

enum {
    SCHEMA_VERSION = 3,              /* in PRAGMA user_version */
    SCHEMA_APPLICATION = 0x4341524d, /* in PRAGMA application_id: "CARM" */
};

/* The single number that a query gives, or -1 if it fails. */
int schema_number(sqlite3 *sqlite, const char *query);

/* Brings an empty or older database up to SCHEMA_VERSION, all at once or not at all. If it fails,
 * close the connection. */
bool schema_migrate(sqlite3 *sqlite);
