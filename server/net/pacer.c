#include "server/net/pacer.h"

#include "server/base/clock.h"
#include "server/base/log.h"

#include <errno.h>
#include <math.h>
#include <string.h>
#include <sys/timerfd.h>
#include <unistd.h>

/* How long inputs may wait while spectators are served. */
#define SERVING_MS 1.0
/* Until a tick is this late, reading the pending inputs comes first. */
#define OVERDUE_MS 2.0
/* However late the ticks are, reading gets this multiple of the last tick's time before the
 * next. */
#define READING_SHARE 1.0
/* Sleeping and waking cost more than reading a message. From this many messages in a tick, each
 * poll that is saved saves several. */
#define BUSY_MESSAGES 64
#define POLL_INTERVAL_MS 1.0
/* The last of them are read this long before a tick, so that they do not delay it. */
#define LAST_POLL_MS 0.25

static void update(Pacer *pacer, bool (*advance)(Hub *, double), double now_ms)
{
    pacer->last_messages = pacer->messages;
    pacer->messages = 0;
    bool ticked = advance(pacer->hub, now_ms);
    double done_ms = clock_ms();
    pacer->reading_until_ms = done_ms + fmax(OVERDUE_MS, READING_SHARE * (done_ms - now_ms));
    if (ticked)
        histogram_add(&pacer->tick_times, (done_ms - now_ms) / 1000);
    pacer->serving = hub_serve(pacer->hub, done_ms);
}

static void after_poll(uv_check_t *check)
{
    Pacer *pacer = check->data;
    double now_ms = clock_ms();
    if (now_ms >= hub_deadline(pacer->hub))
        update(pacer, hub_update, now_ms);
    if (!pacer->serving)
        return;

    now_ms = clock_ms();
    double until_ms = fmin(now_ms + SERVING_MS, hub_deadline(pacer->hub));
    do {
        pacer->serving = hub_serve(pacer->hub, now_ms);
        now_ms = clock_ms();
    } while (pacer->serving && now_ms < until_ms);
}

void pacer_catch_up(Pacer *pacer, double now_ms)
{
    if (pacer->hub != NULL && now_ms >= hub_deadline(pacer->hub) + OVERDUE_MS &&
        now_ms >= pacer->reading_until_ms)
        update(pacer, hub_catch_up, now_ms);
}

static struct timespec timespec_of(double time_ms)
{
    int64_t nanoseconds = (int64_t)(fmax(time_ms, 0) * 1e6) + 1000;
    return (struct timespec){nanoseconds / 1000000000, nanoseconds % 1000000000};
}

/* Setting the timer also clears its last expiry, so it is never read. */
static void arm(Pacer *pacer, double deadline_ms)
{
    struct itimerspec when = {0}; /* never */
    if (isfinite(deadline_ms))
        when.it_value = timespec_of(deadline_ms);
    timerfd_settime(pacer->timer, TFD_TIMER_ABSTIME, &when, NULL);
    pacer->armed_ms = deadline_ms;
}

/* While an idle handle is active, the loop polls without waiting. */
static void keep_turning(uv_idle_t *idle)
{
    (void)idle;
}

double pacer_gather_until_ms(const Pacer *pacer, double deadline_ms)
{
    if (pacer->serving || pacer->last_messages < BUSY_MESSAGES)
        return -INFINITY;
    return fmin(pacer->polled_ms + POLL_INTERVAL_MS, deadline_ms - LAST_POLL_MS);
}

static void let_messages_gather(Pacer *pacer, double deadline_ms)
{
    double until_ms = pacer_gather_until_ms(pacer, deadline_ms);
    if (!isfinite(until_ms))
        return;
    double now_ms = clock_ms();
    if (now_ms < until_ms) {
        struct timespec until = timespec_of(until_ms);
        clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &until, NULL);
        uv_update_time(pacer->before_poll.loop);
    }
    pacer->polled_ms = fmax(now_ms, until_ms);
}

static void before_poll(uv_prepare_t *prepare)
{
    Pacer *pacer = prepare->data;
    double deadline_ms = hub_deadline(pacer->hub);
    if (deadline_ms != pacer->armed_ms)
        arm(pacer, deadline_ms);
    if (pacer->serving)
        uv_idle_start(&pacer->keep_turning, keep_turning);
    else
        uv_idle_stop(&pacer->keep_turning);
    let_messages_gather(pacer, deadline_ms);
}

/* Waking the loop is all that the timer is for. */
static void on_timer(uv_poll_t *poll, int status, int events)
{
    (void)poll, (void)status, (void)events;
}

bool pacer_start(Pacer *pacer, uv_loop_t *loop, Hub *hub)
{
    int timer = timerfd_create(CLOCK_MONOTONIC, TFD_NONBLOCK | TFD_CLOEXEC);
    int error = timer < 0 ? errno : -uv_poll_init(loop, &pacer->timer_poll, timer);
    if (error != 0) {
        log_error("cannot create a timer: %s", strerror(error));
        if (timer >= 0)
            close(timer);
        return false;
    }
    pacer->hub = hub;
    pacer->timer = timer;
    pacer->armed_ms = INFINITY;
    uv_prepare_init(loop, &pacer->before_poll);
    uv_check_init(loop, &pacer->after_poll);
    uv_idle_init(loop, &pacer->keep_turning);
    pacer->before_poll.data = pacer->after_poll.data = pacer;
    uv_poll_start(&pacer->timer_poll, UV_READABLE, on_timer);
    uv_prepare_start(&pacer->before_poll, before_poll);
    uv_check_start(&pacer->after_poll, after_poll);
    return true;
}

void pacer_stop(Pacer *pacer)
{
    if (pacer->hub == NULL)
        return;
    pacer->hub = NULL;
    uv_close((uv_handle_t *)&pacer->timer_poll, NULL);
    uv_close((uv_handle_t *)&pacer->before_poll, NULL);
    uv_close((uv_handle_t *)&pacer->after_poll, NULL);
    uv_close((uv_handle_t *)&pacer->keep_turning, NULL);
    close(pacer->timer);
}

void pacer_write_metrics(void *context, MetricsPage *page)
{
    const Pacer *pacer = context;
    metrics_histogram(page, "carom_tick_duration_seconds",
                      "Time to step every room and send the players their snapshots.",
                      &pacer->tick_times);
}
