/* The check of prediction, as desync.js calls it. It is a program of its own, for `make dev`. */
#include "clients/core/desync.h"
#include "clients/web/wasm.h"

IMPORT(differed)
void put_difference(const char *world, const char *mode, double tick, double seed,
                    const char *field, double predicted, double actual);
IMPORT(progress) void put_progress(uint32_t checked, uint32_t differed, DesyncObstacle obstacle);

static DesyncCheck check;
static uint8_t inbox[MAX_SERVER_MESSAGE];

EXPORT(inbox) uint8_t *dev_inbox(void)
{
    return inbox;
}

EXPORT(received) void dev_received(size_t size, bool is_text)
{
    const Desync *found = &check.found;
    if (desync_received(&check, (Bytes){inbox, size}, is_text))
        put_difference(found->world->name, found->world->mode, found->tick, found->seed,
                       found->field, found->predicted, found->actual);
    put_progress(check.checked, check.differed, check.obstacle);
}
