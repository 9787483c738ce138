/*
 * Drives the hub from the event loop. It wakes at the hub's deadline, and not at all while the hub
 * has none. The deadline is an absolute time, so work never lengthens the period. Each iteration
 * reads the sockets, then ticks if a tick is due, then briefly serves spectators. While
 * messages pour in, it reads them once a millisecond, and is not woken for each.
 */
#pragma once

#include "server/base/metrics.h"
#include "server/hub/hub.h"

#include <uv.h>

/* All zeroes is a pacer that has not been started. */
typedef struct Pacer {
    Hub *hub;  /* NULL unless it runs */
    int timer; /* a timerfd, as libuv's own timers count whole milliseconds */
    double armed_ms;
    double reading_until_ms; /* no tick interrupts reading before this time */
    bool serving;            /* spectators are waiting for their turn */
    double polled_ms;
    uint32_t messages, last_messages; /* received since the last update, and before it */
    uv_poll_t timer_poll;
    uv_prepare_t before_poll;
    uv_check_t after_poll;
    uv_idle_t keep_turning;
    Histogram tick_times;
} Pacer;

/* Logs why it fails. */
bool pacer_start(Pacer *pacer, uv_loop_t *loop, Hub *hub);
/* The pacer must stay valid until the loop's next iteration. */
void pacer_stop(Pacer *pacer);

/* Ticks now, if this iteration of the loop has run so long that the tick is overdue. Call it from
 * callbacks that may run thousands of times in one iteration. Never call it from within the hub. */
void pacer_catch_up(Pacer *pacer, double now_ms);

static inline void pacer_note_message(Pacer *pacer)
{
    pacer->messages++;
}

/* Until when messages may gather unread. It is never as late as the hub's next deadline, so an
 * input that arrives before its tick is read before it. */
double pacer_gather_until_ms(const Pacer *pacer, double deadline_ms);

MetricsSource pacer_write_metrics;
