/*
 * A spectator's source of states: a jitter buffer. Ticks arrive in bundles, at uneven times. They
 * are queued as encoded records, which are hundreds of times smaller than states. They are decoded
 * at an even pace, just far enough behind that the next bundle arrives before they run out.
 */
#pragma once

#include "clients/core/net/clock.h"
#include "clients/core/timeline/timeline.h"
#include "proto/decoder.h"
#include "proto/finals.h"

enum {
    PLAYBACK_QUEUE_SIZE = 2 * MAX_RECORD_SIZE,
};

typedef struct Playback {
    Decoder *decoder; /* which has read a table of this scene's world */
    Finals *finals;   /* given no notes, it takes every tick as final */
    const Scene *scene;
    double bundle_ticks;
    bool eager; /* it shows the newest tick at once, however uneven that looks */

    Clock clock;
    double position;
    double needed, sampled_ms; /* the worst since the clock's last sample */
    int64_t newest_tick;       /* in the queue; -1 before the first keyframe */
    size_t start, end;
    AnyState state;
    uint8_t queue[PLAYBACK_QUEUE_SIZE];
} Playback;

void playback_start(Playback *playback, Decoder *decoder, Finals *finals, const Scene *scene,
                    double rate, bool eager);

/* The tick of the stream that it should have reached by now. MAX_TICK before the first keyframe. */
double playback_due(Playback *playback, double now_ms);

/* These return false if the stream is damaged. */

/* `record` is a keyframe, a delta or a note of finals.h, and `bytes` is the whole of it. */
bool playback_add(Playback *playback, Timeline *timeline, Record record, Bytes bytes,
                  double now_ms);
bool playback_advance(Playback *playback, Timeline *timeline, double now_ms);
/* For streams that must keep in step: each is given the least of their due ticks. */
bool playback_advance_to(Playback *playback, Timeline *timeline, double due);
