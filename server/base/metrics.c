#include "server/base/metrics.h"

#include <assert.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

struct MetricsPage {
    FILE *text;
    const char *family;
};

/* One bound is a tick's length, to show how many ticks overran. */
static const double BUCKET_SECONDS[HISTOGRAM_BUCKETS] = {
    0.00005, 0.0001, 0.00025, 0.0005, 0.001, 0.002, 0.004,
    0.008,   0.0125, 0.0167,  0.033,  0.1,   0.25,  1,
};

void metrics_add_source(Metrics *metrics, MetricsSource *source, void *context)
{
    assert(metrics->count < COUNT_OF(metrics->sources));
    metrics->sources[metrics->count].write = source;
    metrics->sources[metrics->count++].context = context;
}

char *metrics_render(const Metrics *metrics)
{
    char *text = NULL;
    size_t size = 0;
    MetricsPage page = {.text = open_memstream(&text, &size)};
    if (page.text == NULL)
        return NULL;
    for (size_t i = 0; i < metrics->count; i++)
        metrics->sources[i].write(metrics->sources[i].context, &page);
    if (fclose(page.text) == 0)
        return text;
    free(text);
    return NULL;
}

void metrics_family(MetricsPage *page, const char *name, const char *type, const char *help)
{
    page->family = name;
    fprintf(page->text, "# HELP %s %s\n# TYPE %s %s\n", name, help, name, type);
}

void metrics_sample(MetricsPage *page, const char *label, const char *label_value, double value)
{
    fprintf(page->text, "%s{%s=\"%s\"} %.15g\n", page->family, label, label_value, value);
}

void metrics_counter(MetricsPage *page, const char *name, const char *help, double value)
{
    metrics_family(page, name, "counter", help);
    fprintf(page->text, "%s %.15g\n", name, value);
}

void metrics_gauge(MetricsPage *page, const char *name, const char *help, double value)
{
    metrics_family(page, name, "gauge", help);
    fprintf(page->text, "%s %.15g\n", name, value);
}

void histogram_add(Histogram *histogram, double seconds)
{
    size_t bucket = 0;
    while (bucket < HISTOGRAM_BUCKETS && seconds > BUCKET_SECONDS[bucket])
        bucket++;
    if (bucket < HISTOGRAM_BUCKETS)
        histogram->buckets[bucket]++;
    histogram->count++;
    histogram->sum_seconds += seconds;
}

void metrics_histogram(MetricsPage *page, const char *name, const char *help,
                       const Histogram *histogram)
{
    metrics_family(page, name, "histogram", help);
    uint64_t so_far = 0;
    for (size_t i = 0; i < HISTOGRAM_BUCKETS; i++) {
        so_far += histogram->buckets[i];
        fprintf(page->text, "%s_bucket{le=\"%g\"} %" PRIu64 "\n", name, BUCKET_SECONDS[i], so_far);
    }
    fprintf(page->text, "%s_bucket{le=\"+Inf\"} %" PRIu64 "\n", name, histogram->count);
    fprintf(page->text, "%s_sum %.15g\n", name, histogram->sum_seconds);
    fprintf(page->text, "%s_count %" PRIu64 "\n", name, histogram->count);
}
