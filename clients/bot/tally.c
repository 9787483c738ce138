#include "clients/bot/tally.h"

#include "common/text.h"
#include "proto/record.h"

static bool count_record(Traffic *traffic, Meter *meter, Record record)
{
    int64_t tick = meter->tick + 1;
    if (record.kind == RECORD_TABLE || record.kind == RECORD_NOTE)
        return true;
    if (record.kind == RECORD_KEYFRAME ? !record_keyframe_tick(record, &tick) : !meter->has_tick)
        return false;
    if (!meter->has_tick || tick > meter->tick)
        traffic->ticks++;
    if (meter->has_tick && tick > meter->tick)
        traffic->skipped_ticks += (uint64_t)(tick - meter->tick - 1);
    meter->tick = tick;
    meter->has_tick = true;
    return true;
}

bool traffic_count(Traffic *traffic, Meter *meter, Bytes message, double now_ms)
{
    traffic->messages++;
    traffic->bytes += message.size;
    if (meter->has_message)
        histogram_add(&traffic->gaps, now_ms - meter->last_message_ms);
    meter->has_message = true;
    meter->last_message_ms = now_ms;

    for (Record record; record_take(&message, &record);)
        if (!count_record(traffic, meter, record))
            return false;
    return message.size == 0;
}

void tally_problem(RunTally *tally, const char *code, const char *message)
{
    ProblemCount problem = {.count = 1};
    text_copy(problem.code, sizeof problem.code, code);
    text_copy(problem.message, sizeof problem.message, message);
    for (size_t i = 0; i < tally->problem_count; i++) {
        if (string_equal(tally->problems[i].code, problem.code)) {
            tally->problems[i].count++;
            return;
        }
    }
    if (tally->problem_count < MAX_PROBLEM_KINDS)
        tally->problems[tally->problem_count++] = problem;
}
