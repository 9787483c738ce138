/* Space that is held back for a server's last writes, should the disk be full by then. It is a file
 * with no name, which goes with the process. These calls block. */
#pragma once

#include <stdbool.h>
#include <sys/types.h>

/* All zeroes holds nothing. */
typedef struct DiskReserve {
    bool is_open;
    int file;
    off_t size;
} DiskReserve;

/* Grows it to 8 MiB, or on a disk that is short to half of what there is, which leaves the other
 * half for the writes until then. `folder` may be NULL. */
void disk_reserve_fill(DiskReserve *reserve, const char *folder);
void disk_reserve_release(DiskReserve *reserve);
