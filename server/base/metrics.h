/*
 * The page of /metrics, in Prometheus's text format. A module keeps its own numbers, and writes
 * them when the page is asked for:
 *
 *     static void write_metrics(void *context, MetricsPage *page)
 *     {
 *         const Store *store = context;
 *         metrics_counter(page, "carom_saves_total", "Checkpoints written.", store->saves);
 *     }
 *
 *     metrics_add_source(server->metrics, write_metrics, store);
 *
 * A counter's name ends in _total, and units are seconds and bytes.
 */
#pragma once

#include "common/memory.h"

typedef struct MetricsPage MetricsPage;
typedef void MetricsSource(void *context, MetricsPage *page);

/* Zero is empty. */
typedef struct Metrics {
    size_t count;
    struct {
        MetricsSource *write;
        void *context;
    } sources[16];
} Metrics;

void metrics_add_source(Metrics *metrics, MetricsSource *source, void *context);
/* The whole page, for the caller to free(). NULL without memory. */
char *metrics_render(const Metrics *metrics);

void metrics_counter(MetricsPage *page, const char *name, const char *help, double value);
void metrics_gauge(MetricsPage *page, const char *name, const char *help, double value);

/* Starts a "counter" or a "gauge" whose samples follow, each with one label. A label's value must
 * be a constant of the program, never a user's text. */
void metrics_family(MetricsPage *page, const char *name, const char *type, const char *help);
void metrics_sample(MetricsPage *page, const char *label, const char *label_value, double value);

enum {
    HISTOGRAM_BUCKETS = 14,
};

/* Of durations from 50 µs to 1 s. Zero is empty. */
typedef struct Histogram {
    uint64_t buckets[HISTOGRAM_BUCKETS], count;
    double sum_seconds;
} Histogram;

void histogram_add(Histogram *histogram, double seconds);
void metrics_histogram(MetricsPage *page, const char *name, const char *help,
                       const Histogram *histogram);
