#include "server/site/status.h"

#include "common/version.h"
#include "server/base/log.h"

#include <sys/resource.h>
#include <uv.h>

static void write_hub_metrics(void *hub, MetricsPage *page)
{
    HubStats stats = hub_stats(hub);
    metrics_gauge(page, "carom_rooms", "Open rooms.", (double)stats.rooms);
    metrics_gauge(page, "carom_players", "People in seats.", (double)stats.players);
    metrics_gauge(page, "carom_spectators", "People watching.", (double)stats.spectators);
    metrics_gauge(page, "carom_bots", "Bots in seats.", (double)stats.bots);
    metrics_gauge(page, "carom_overload_idle_stride",
                  "How many times slower rooms run that no person plays in.", stats.idle_stride);
    metrics_gauge(page, "carom_overload_spectator_stretch",
                  "How many times rarer spectators' messages are than they asked for.",
                  stats.spectator_stretch);
    metrics_gauge(page, "carom_overload_player_stride", "Ticks in each message to a player.",
                  stats.player_stride);
    metrics_gauge(page, "carom_overload_refusing", "1 while newcomers are refused.",
                  stats.refusing);
    metrics_counter(page, "carom_ticks_total", "Ticks, each of which steps every room.",
                    (double)stats.ticks);
    metrics_counter(page, "carom_late_ticks_total", "Ticks that began late.",
                    (double)stats.late_ticks);
    metrics_counter(page, "carom_inputs_total", "Inputs taken.", (double)stats.inputs);
    metrics_counter(page, "carom_late_inputs_total", "Inputs that came after their tick.",
                    (double)stats.late_inputs);
    metrics_counter(page, "carom_forgiven_inputs_total", "Late inputs that acted at their tick.",
                    (double)stats.forgiven_inputs);
    metrics_counter(page, "carom_snapshot_messages_total", "Snapshot messages sent.",
                    (double)stats.snapshot_messages);
    metrics_counter(page, "carom_skipped_snapshots_total", "Snapshots that a slow reader missed.",
                    (double)stats.skipped_snapshots);
}

static double seconds_of(struct timeval time)
{
    return (double)time.tv_sec + (double)time.tv_usec / 1e6;
}

static void write_process_metrics(void *context, MetricsPage *page)
{
    (void)context;
    metrics_family(page, "carom_build_info", "gauge", "Always 1.");
    metrics_sample(page, "version", CAROM_VERSION, 1);
    metrics_counter(page, "carom_dropped_log_lines_total", "Lines left out of the log.",
                    (double)log_dropped_lines());

    struct rusage usage;
    if (getrusage(RUSAGE_SELF, &usage) == 0)
        metrics_counter(page, "process_cpu_seconds_total", "CPU time, in user and kernel mode.",
                        seconds_of(usage.ru_utime) + seconds_of(usage.ru_stime));
    size_t resident = 0;
    if (uv_resident_set_memory(&resident) == 0)
        metrics_gauge(page, "process_resident_memory_bytes", "Resident memory.", (double)resident);
}

void status_send_metrics(Metrics *metrics, HttpRequest *request)
{
    char *text = metrics_render(metrics);
    if (text == NULL) {
        http_respond_error(request, 500, "The server is out of memory.");
        return;
    }
    http_respond(request, &(HttpResponse){.type = "text/plain; version=0.0.4; charset=utf-8",
                                          .body = bytes_of_string(text),
                                          .owner = text});
}

void status_add_sources(Metrics *metrics, Hub *hub)
{
    metrics_add_source(metrics, write_hub_metrics, hub);
    metrics_add_source(metrics, write_process_metrics, NULL);
}
