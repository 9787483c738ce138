#include "clients/core/net/clock.h"

static const double MAX_PACE_CHANGE = 0.05;
static const double SPARE_TICKS = 0.25;
static const double FENCE_SLACK_TICKS = 1; /* so that a very steady link tolerates some jitter */

enum {
    STRAYS_TO_BELIEVE = 3,
    /* Messages delayed by a stall arrive together, and are not a new route. */
    STRAYS_TO_BELIEVE_MS = 150,
};

void clock_start(Clock *clock, double guess, double now_ms)
{
    *clock = (Clock){.aim = guess, .offset = guess, .read_ms = now_ms};
}

static uint32_t sort_samples(const Clock *clock, double sorted[CLOCK_SAMPLES])
{
    uint32_t count = clock->sample_count < CLOCK_SAMPLES ? clock->sample_count : CLOCK_SAMPLES;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t place = i;
        for (; place > 0 && sorted[place - 1] > clock->samples[i]; place--)
            sorted[place] = sorted[place - 1];
        sorted[place] = clock->samples[i];
    }
    return count;
}

/* Aims a little past the worst sample that is not an outlier by Tukey's rule. Jitter widens the
 * quartiles, and so the margin. A stall changes neither. */
void clock_extra_sample(Clock *clock, double needed)
{
    clock->samples[clock->sample_count++ % CLOCK_SAMPLES] = needed;
    double sorted[CLOCK_SAMPLES] = {0};
    uint32_t last = sort_samples(clock, sorted) - 1;
    double lower_quartile = sorted[last / 4];
    double upper_quartile = sorted[last - (last + 1) / 4];
    clock->spread = upper_quartile - lower_quartile;
    clock->low_fence = lower_quartile - 1.5 * clock->spread - FENCE_SLACK_TICKS;
    clock->high_fence = upper_quartile + 1.5 * clock->spread + FENCE_SLACK_TICKS;

    while (last > 0 && sorted[last] > clock->high_fence)
        last--;
    clock->aim = sorted[last] + 0.25 * clock->spread + SPARE_TICKS;
}

static void note_stray(Clock *clock, double needed, double now_ms)
{
    Strays *strays = &clock->strays;
    strays->least = scalar_min(strays->least, needed);
    strays->most = scalar_max(strays->most, needed);
    bool agree = strays->most - strays->least <= 2 * (clock->spread + FENCE_SLACK_TICKS);
    if (strays->count == 0 || !agree)
        *strays = (Strays){.least = needed, .most = needed, .since_ms = now_ms};
    strays->count++;
}

void clock_sample(Clock *clock, double needed, double now_ms)
{
    Strays *strays = &clock->strays;
    if (clock->sample_count > 0 && (needed < clock->low_fence || needed > clock->high_fence))
        note_stray(clock, needed, now_ms);
    else
        strays->count = 0;

    /* The route or the server's clock has changed, so the old samples no longer apply. */
    if (strays->count >= STRAYS_TO_BELIEVE && now_ms - strays->since_ms >= STRAYS_TO_BELIEVE_MS) {
        strays->count = 0;
        clock->sample_count = 0;
        clock_extra_sample(clock, strays->least);
        clock_extra_sample(clock, strays->most);
    }
    clock_extra_sample(clock, needed);
}

void clock_allow(Clock *clock, double ticks)
{
    clock->offset += scalar_max(ticks - clock->allowance, 0);
    clock->allowance = ticks;
}

double clock_offset(Clock *clock, double now_ms)
{
    double error = clock->aim + clock->allowance - clock->offset;
    double reach = MAX_PACE_CHANGE * ticks_of_ms(scalar_max(now_ms - clock->read_ms, 0));
    clock->read_ms = now_ms;
    clock->offset +=
        scalar_abs(error) > CLOCK_JUMP_TICKS ? error : scalar_clamp(error, -reach, reach);
    return clock->offset;
}
