#include "clients/bot/report.h"

#include <cJSON.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "clients/native/program.h"

static void print_spread(const char *label, const Durations *histogram)
{
    if (histogram->count > 0)
        printf("  %-12s median %.1f ms, p99 %.1f ms, longest %.1f ms\n", label,
               histogram_quantile(histogram, 0.5), histogram_quantile(histogram, 0.99),
               histogram->longest_ms);
}

static void print_role(const char *role, Turnout attendance, const Traffic *traffic, double seconds)
{
    if (attendance.asked == 0)
        return;
    printf("%-14s %d of %d\n", role, attendance.placed, attendance.asked);
    double client_seconds = attendance.placed * seconds;
    if (client_seconds <= 0)
        return;
    printf("  %-12s %.1f ticks, %.1f messages and %.0f bytes a second\n", "each got",
           (double)traffic->ticks / client_seconds, (double)traffic->messages / client_seconds,
           (double)traffic->bytes / client_seconds);
    printf("  %-12s %" PRIu64 " ticks\n", "skipped", traffic->skipped_ticks);
    print_spread("gaps", &traffic->gaps);
}

void report_print(const Report *report)
{
    const RunTally *tally = report->tally;
    printf("%.1f s in %d room%s at %s\n", report->seconds, report->rooms,
           report->rooms == 1 ? "" : "s", report->link);
    print_role("players", report->players, &tally->players, report->seconds);
    print_spread("round trip", &tally->round_trips);
    if (report->players.placed > 0)
        printf("  %-12s %" PRIu32 "\n", "best score", report->best_score);
    print_role("spectators", report->spectators, &tally->spectators, report->seconds);
    printf("%-14s %" PRIu64 "\n", "dropped links", tally->drops);
}

static double in_tenths(double value)
{
    return round(value * 10) / 10;
}

static void add_spread(cJSON *parent, const char *key, const Durations *histogram)
{
    if (histogram->count == 0) {
        cJSON_AddNullToObject(parent, key);
        return;
    }
    cJSON *spread = cJSON_AddObjectToObject(parent, key);
    cJSON_AddNumberToObject(spread, "median", in_tenths(histogram_quantile(histogram, 0.5)));
    cJSON_AddNumberToObject(spread, "p99", in_tenths(histogram_quantile(histogram, 0.99)));
    cJSON_AddNumberToObject(spread, "longest", in_tenths(histogram->longest_ms));
}

static cJSON *add_role(cJSON *parent, const char *key, Turnout attendance, const Traffic *traffic)
{
    cJSON *role = cJSON_AddObjectToObject(parent, key);
    cJSON_AddNumberToObject(role, "asked", attendance.asked);
    cJSON_AddNumberToObject(role, "placed", attendance.placed);
    cJSON_AddNumberToObject(role, "messages", (double)traffic->messages);
    cJSON_AddNumberToObject(role, "bytes", (double)traffic->bytes);
    cJSON_AddNumberToObject(role, "ticks", (double)traffic->ticks);
    cJSON_AddNumberToObject(role, "skipped_ticks", (double)traffic->skipped_ticks);
    add_spread(role, "gap_ms", &traffic->gaps);
    return role;
}

void report_print_json(const Report *report)
{
    const RunTally *tally = report->tally;
    cJSON *root = cJSON_CreateObject();
    cJSON_AddNumberToObject(root, "seconds", round(report->seconds * 1000) / 1000);
    cJSON_AddNumberToObject(root, "rooms", report->rooms);
    cJSON *players = add_role(root, "players", report->players, &tally->players);
    add_spread(players, "round_trip_ms", &tally->round_trips);
    cJSON_AddNumberToObject(players, "best_score", report->best_score);
    add_role(root, "spectators", report->spectators, &tally->spectators);
    cJSON_AddNumberToObject(root, "drops", (double)tally->drops);
    cJSON *problems = cJSON_AddObjectToObject(root, "problems");
    for (size_t i = 0; i < tally->problem_count; i++)
        cJSON_AddNumberToObject(problems, tally->problems[i].code,
                                (double)tally->problems[i].count);

    char *text = must_have(cJSON_PrintUnformatted(root));
    puts(text);
    free(text);
    cJSON_Delete(root);
}
