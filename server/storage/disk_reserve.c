#include "server/storage/disk_reserve.h"

#include <fcntl.h>
#include <stddef.h>
#include <sys/statvfs.h>
#include <unistd.h>

enum {
    RESERVE_BYTES = 8 << 20,
};

void disk_reserve_fill(DiskReserve *reserve, const char *folder)
{
    struct statvfs disk;
    if (folder == NULL || reserve->size == RESERVE_BYTES || statvfs(folder, &disk) != 0)
        return;
    off_t half = ((off_t)(disk.f_bavail * disk.f_frsize) + reserve->size) / 2;
    off_t wanted = half < RESERVE_BYTES ? half : RESERVE_BYTES;
    if (!reserve->is_open) {
        reserve->file = open(folder, O_TMPFILE | O_WRONLY | O_CLOEXEC, 0600);
        reserve->is_open = reserve->file >= 0;
    }
    if (reserve->is_open && wanted > reserve->size && fallocate(reserve->file, 0, 0, wanted) == 0)
        reserve->size = wanted;
}

void disk_reserve_release(DiskReserve *reserve)
{
    if (reserve->is_open)
        close(reserve->file);
    *reserve = (DiskReserve){0};
}
