/* The inputs that this player has sent, each with the tick from which it applies. */
#pragma once

#include "common/input.h"

enum {
    INPUTS_REMEMBERED = 128,
};

typedef struct SentInput {
    int64_t tick;
    double sent_ms;
    Input input;
} SentInput;

typedef struct InputLog {
    uint32_t count; /* the total, including overwritten ones; 0 empties the log */
    SentInput inputs[INPUTS_REMEMBERED]; /* a ring, in order of tick */
} InputLog;

/* Drops any earlier entries for the same tick or a later one, as the server does. */
void input_log_add(InputLog *log, SentInput sent);
/* The newest `count` inputs have left only now. */
void input_log_note_sent(InputLog *log, uint32_t count, double now_ms);
/* NULL in an empty log. */
const SentInput *input_log_newest(const InputLog *log);
/* The input that holds at `tick`, or NULL if that lies before the log. */
const SentInput *input_log_at(const InputLog *log, int64_t tick);
