#include "server/storage/sweeper.h"

enum {
    REST_MS = 10 * 60 * 1000,
    STEP_MS = 20, /* between the steps of one sweep, which leaves the store free for the rooms */
    RETRY_MS = 1000,
};

static void sweep(uv_timer_t *timer);

static void on_swept(void *context, const StoreReply *reply)
{
    Sweeper *sweeper = context;
    uint64_t wait_ms = reply->status != STORE_OK ? RETRY_MS : reply->count > 0 ? STEP_MS : REST_MS;
    if (!uv_is_closing((uv_handle_t *)&sweeper->timer))
        uv_timer_start(&sweeper->timer, sweep, wait_ms, 0);
}

static void sweep(uv_timer_t *timer)
{
    Sweeper *sweeper = timer->data;
    store_sweep(sweeper->store, on_swept, sweeper);
}

void sweeper_start(Sweeper *sweeper, uv_loop_t *loop, Store *store)
{
    sweeper->store = store;
    uv_timer_init(loop, &sweeper->timer);
    sweeper->timer.data = sweeper;
    uv_timer_start(&sweeper->timer, sweep, 0, 0);
}

void sweeper_stop(Sweeper *sweeper)
{
    uv_close((uv_handle_t *)&sweeper->timer, NULL);
}
