#include "server/base/entropy.h"

#include "server/base/log.h"

#include <stdlib.h>
#include <uv.h>

void entropy_fill(void *context, void *bytes, size_t size)
{
    (void)context;
    /* Stopping is safer than handing out tokens that could be guessed. */
    if (uv_random(NULL, NULL, bytes, size, 0, NULL) != 0) {
        log_error("the system gives no random numbers");
        abort();
    }
}
