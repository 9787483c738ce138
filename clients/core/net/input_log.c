#include "clients/core/net/input_log.h"

void input_log_add(InputLog *log, SentInput sent)
{
    while (log->count > 0 && input_log_newest(log)->tick >= sent.tick)
        log->count--;
    log->inputs[log->count++ % INPUTS_REMEMBERED] = sent;
}

void input_log_note_sent(InputLog *log, uint32_t count, double now_ms)
{
    for (uint32_t age = 1; age <= count && age <= log->count; age++)
        log->inputs[(log->count - age) % INPUTS_REMEMBERED].sent_ms = now_ms;
}

const SentInput *input_log_newest(const InputLog *log)
{
    return log->count > 0 ? &log->inputs[(log->count - 1) % INPUTS_REMEMBERED] : NULL;
}

const SentInput *input_log_at(const InputLog *log, int64_t tick)
{
    for (uint32_t age = 1; age <= log->count && age <= INPUTS_REMEMBERED; age++) {
        const SentInput *sent = &log->inputs[(log->count - age) % INPUTS_REMEMBERED];
        if (sent->tick <= tick)
            return sent;
    }
    return NULL;
}
