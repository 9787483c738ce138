#include "server/storage/page_wiper.h"

#include <stdint.h>
#include <string.h>

/* From "B-tree Pages" in SQLite's file format. */
enum {
    /* A page that is no b-tree's begins with a page number, whose first byte is this only in a file
     * of some 900 GB. The first page begins with the file's signature. */
    TABLE_LEAF = 13,
    CELL_COUNT_AT = 3,
    CONTENT_START_AT = 5,
    LEAF_HEADER_BYTES = 8,
    PAGE_BYTES = 4096, /* SQLite's default, which Carom does not change */
};

static size_t number_at(const uint8_t *page, size_t offset)
{
    return (size_t)page[offset] << 8 | page[offset + 1];
}

static int write_wiped(sqlite3_file *file, const void *data, int size, sqlite3_int64 offset)
{
    const PageWiper *wiper = (const PageWiper *)file->pMethods;
    if (size != PAGE_BYTES || *(const uint8_t *)data != TABLE_LEAF)
        return wiper->original->xWrite(file, data, size, offset);
    uint8_t page[PAGE_BYTES];
    memcpy(page, data, sizeof page);
    size_t start = LEAF_HEADER_BYTES + 2 * number_at(page, CELL_COUNT_AT);
    size_t end = number_at(page, CONTENT_START_AT);
    if (start < end && end <= sizeof page)
        memset(page + start, 0, end - start);
    return wiper->original->xWrite(file, page, size, offset);
}

void page_wiper_attach(PageWiper *wiper, sqlite3 *sqlite)
{
    sqlite3_file *file = NULL;
    sqlite3_file_control(sqlite, "main", SQLITE_FCNTL_FILE_POINTER, (void *)&file);
    wiper->original = file->pMethods;
    wiper->methods = *file->pMethods;
    wiper->methods.xWrite = write_wiped;
    file->pMethods = &wiper->methods;
}
