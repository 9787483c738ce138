#include "clients/native/download.h"

static void on_received(void *owner, Bytes body, bool is_text)
{
    (void)is_text;
    Download *download = owner;
    if (!buffer_add(&download->body, body, SIZE_MAX))
        download->failure = (Failure){.kind = FAILURE_TOO_BIG};
}

static void on_closed(void *owner, int code, Failure failure)
{
    (void)code;
    Download *download = owner;
    download->connection = NULL;
    download->just_ended = true;
    if (failure.kind != FAILURE_NONE)
        download->failure = failure;
}

static const ConnectionHandlers HANDLERS = {.received = on_received, .closed = on_closed};

void download_start(Download *download, EventLoop *network, const WebAddress *address,
                    const char *path, size_t max_size)
{
    download_clear(download);
    download->connection =
        connection_open(network, &(ConnectionDef){address, path, max_size, &HANDLERS, download});
}

bool download_has_just_ended(Download *download)
{
    bool just_ended = download->just_ended;
    download->just_ended = false;
    return just_ended;
}

void download_clear(Download *download)
{
    connection_close(download->connection);
    buffer_clear(&download->body);
    *download = (Download){0};
}
