/*
 * SQLite's secure_delete overwrites a row where it is. But when SQLite rearranges a page, it can
 * leave copies of the rows that it moved in the page's unallocated space, and those outlast the
 * rows' deletion. So this zeroes that space in each page on its way from the log to the file.
 */
#pragma once

#include <sqlite3.h>

typedef struct PageWiper {
    sqlite3_io_methods methods; /* first, so that a file leads back to its wiper */
    const sqlite3_io_methods *original;
} PageWiper;

/* For a connection to a file. The wiper must outlast it. */
void page_wiper_attach(PageWiper *wiper, sqlite3 *sqlite);
