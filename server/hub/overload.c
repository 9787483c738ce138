#include "server/hub/overload.h"

#include "common/memory.h"
#include "common/scalar.h"

// clang-format off
static const SendPolicy LEVELS[] = {
    {1, 1, 1, false},
    {2, 1, 1, false},
    {4, 1, 1, false},
    {MOST_IDLE_STRIDE, 1, 1, false},
    {MOST_IDLE_STRIDE, 2, 1, false},
    {MOST_IDLE_STRIDE, 3, 1, false},
    {MOST_IDLE_STRIDE, MOST_STRETCH, 1, false},
    {MOST_IDLE_STRIDE, MOST_STRETCH, 2, false},
    {MOST_IDLE_STRIDE, MOST_STRETCH, MOST_PLAYER_STRIDE, false},
    {MOST_IDLE_STRIDE, MOST_STRETCH, MOST_PLAYER_STRIDE, true},
};
// clang-format on

enum {
    LAST_IDLE_LEVEL = 3,
    /* Not all work grows with the sends, so after this long a lower level is simply tried. */
    PATIENCE_WINDOWS = 10,
};

#define TOO_BUSY 0.95
#define BUSY_ENOUGH 0.85

/* By how much the work might grow on going down from this level. */
static double worst_growth(uint32_t level)
{
    SendPolicy now = LEVELS[level];
    SendPolicy then = LEVELS[level - 1];
    return (double)(now.idle_stride * now.spectator_stretch * now.player_stride) /
           (then.idle_stride * then.spectator_stretch * then.player_stride);
}

void overload_note_tick(Overload *overload, double busy)
{
    /* One long stall is no overload, so no tick counts for more than itself. */
    overload->busy += scalar_clamp(busy, 0, 1);
    if (++overload->ticks < OVERLOAD_WINDOW_TICKS)
        return;
    double mean = overload->busy / OVERLOAD_WINDOW_TICKS;
    uint32_t level = overload->level;
    uint32_t calm = mean < BUSY_ENOUGH ? overload->calm_windows + 1 : 0;
    if (mean > TOO_BUSY && level + 1 < COUNT_OF(LEVELS))
        level++;
    else if (level > 0 && (mean * worst_growth(level) < BUSY_ENOUGH || calm >= PATIENCE_WINDOWS))
        level--;
    if (!overload->has_idle_games && level > 0 && level <= LAST_IDLE_LEVEL)
        level = level > overload->level ? LAST_IDLE_LEVEL + 1 : 0;
    overload->calm_windows = level == overload->level ? calm : 0;
    overload->level = level;
    overload->ticks = 0;
    overload->busy = 0;
}

SendPolicy overload_policy(const Overload *overload)
{
    SendPolicy policy = LEVELS[overload->level];
    if (!overload->has_idle_games)
        policy.idle_stride = 1;
    return policy;
}
