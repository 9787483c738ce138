/*
 * Drives the hub from the loop. It wakes at the hub's deadline, which is an absolute time, so work
 * never stretches the period; and not at all while the hub has none. Each turn of the loop reads
 * the sockets first, then ticks if that is due, then serves spectators for a moment.
 */
#pragma once

#include "server/base/metrics.h"
#include "server/hub/hub.h"

#include <uv.h>

/* Zero has not been started. */
typedef struct Pacer {
    Hub *hub;  /* NULL unless it runs */
    int timer; /* a timerfd, as libuv's own timers count whole milliseconds */
    double armed_ms;
    double reading_until_ms; /* no tick breaks into a turn before then */
    bool serving;            /* spectators are waiting for their turn */
    uv_poll_t timer_poll;
    uv_prepare_t before_poll;
    uv_check_t after_poll;
    uv_idle_t keep_turning;
    Histogram tick_times;
} Pacer;

/* Logs why it fails. */
bool pacer_start(Pacer *pacer, uv_loop_t *loop, Hub *hub);
/* The pacer must last until the loop has turned. */
void pacer_stop(Pacer *pacer);

/* Ticks now, if the turn of the loop has run so long that the tick is overdue. For callbacks that
 * may come by the thousand in one turn. Never call it from within the hub. */
void pacer_catch_up(Pacer *pacer, double now_ms);

MetricsSource pacer_write_metrics;
