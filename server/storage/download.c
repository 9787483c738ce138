#include "server/storage/download.h"

#include "server/base/allocate.h"

#include <stdlib.h>
#include <unistd.h>

typedef struct BackupDownload {
    int descriptor;
    uint8_t piece[64 * 1024];
} BackupDownload;

static void release(void *context)
{
    BackupDownload *download = context;
    close(download->descriptor);
    free(download);
}

static void send_piece(void *context, HttpRequest *request)
{
    BackupDownload *download = context;
    ssize_t size = read(download->descriptor, download->piece, sizeof download->piece);
    if (size < 0)
        http_break_off(request);
    else
        http_send_part(request, (Bytes){download->piece, (size_t)size}, size == 0);
}

static void on_copied(void *request, const StoreReply *reply)
{
    if (reply->status != STORE_OK) {
        http_respond_error(request, 503, reply->problem);
        return;
    }
    BackupDownload *download = allocate(sizeof *download);
    download->descriptor = reply->descriptor;
    http_respond(request, &(HttpResponse){.type = "application/vnd.sqlite3",
                                          .download_name = "carom-backup.db",
                                          .more = send_piece,
                                          .more_context = download,
                                          .release = release});
}

void backup_download(Store *store, HttpRequest *request)
{
    store_read(store, (StoreQuery){.kind = READ_BACKUP}, on_copied, request);
}
