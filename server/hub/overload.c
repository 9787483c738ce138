#include "server/hub/overload.h"

#include "common/memory.h"
#include "common/scalar.h"

/* At a stretch of 4, a spectator at the usual rate is 0.4 s behind. */
static const SendPolicy LEVELS[] = {
    {1, 1, false}, {2, 1, false}, {3, 1, false}, {4, 1, false},
    {4, 2, false}, {4, 3, false}, {4, 3, true},
};

enum {
    WINDOW_TICKS = 30,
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
    return (double)(now.spectator_stretch * now.player_stride) /
           (then.spectator_stretch * then.player_stride);
}

void overload_note_tick(Overload *overload, double busy)
{
    /* One long stall is no overload, so no tick counts for more than itself. */
    overload->busy += scalar_clamp(busy, 0, 1);
    if (++overload->ticks < WINDOW_TICKS)
        return;
    double mean = overload->busy / WINDOW_TICKS;
    uint32_t level = overload->level;
    uint32_t calm = mean < BUSY_ENOUGH ? overload->calm_windows + 1 : 0;
    if (mean > TOO_BUSY && level + 1 < COUNT_OF(LEVELS))
        level++;
    else if (level > 0 && (mean * worst_growth(level) < BUSY_ENOUGH || calm >= PATIENCE_WINDOWS))
        level--;
    *overload = (Overload){.level = level, .calm_windows = level == overload->level ? calm : 0};
}

SendPolicy overload_policy(const Overload *overload)
{
    return LEVELS[overload->level];
}
