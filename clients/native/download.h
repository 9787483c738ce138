/* An HTTP request whose outcome is looked at, not called back. All zeroes is an idle one. */
#pragma once

#include "clients/native/buffer.h"
#include "clients/native/connection.h"

typedef struct Download {
    WebConnection *connection; /* while it is under way */
    bool just_ended;
    Failure failure;
    ByteBuffer body;
} Download;

/* `path` lies below the address's prefix. The download must not move until it is cleared. */
void download_start(Download *download, EventLoop *network, const WebAddress *address,
                    const char *path, size_t max_size);
/* True once, when it has ended: then there is a `body` or a `failure`. */
bool download_has_just_ended(Download *download);
void download_clear(Download *download);
