/* A WAV file, as samples that the synth can mix. */
#pragma once

#include "common/memory.h"

enum {
    SAMPLE_RATE = 48000,
};

typedef struct SoundClip {
    float *samples; /* of one channel, at SAMPLE_RATE */
    int32_t length;
} SoundClip;

/* Empty, with a line in the log, unless it is a WAV. The caller frees the samples. */
SoundClip sound_clip_decode(const char *name, Bytes wav);
