/* Has a store sweep itself: at the start, and then every ten minutes, until it has no more to do.
 */
#pragma once

#include "server/storage/store.h"

#include <uv.h>

/* It must last until the loop has ended. */
typedef struct Sweeper {
    Store *store;
    uv_timer_t timer;
} Sweeper;

void sweeper_start(Sweeper *sweeper, uv_loop_t *loop, Store *store);
/* Call it before the store is closed. */
void sweeper_stop(Sweeper *sweeper);
