/* Turns tones into samples. All zeroes is a silent one. */
#pragma once

#include "clients/sdl/sound_clip.h"
#include "common/draw/scene.h"

enum {
    MAX_VOICES = 24,
};

typedef struct SynthVoice {
    Tone tone;
    const float *samples; /* a recording's, or NULL for a note */
    int32_t age, length;  /* in samples; the age is below 0 during the delay */
    double phase;         /* 0 to 1 */
} SynthVoice;

typedef struct Synth {
    SynthVoice voices[MAX_VOICES];
} Synth;

/* A tone that finds no voice free is dropped: in such a din nobody misses it. */
void synth_start(Synth *synth, Tone tone);
/* Plays a recording at the tone's volume, after its delay. The samples must outlive it. */
void synth_start_clip(Synth *synth, Tone tone, SoundClip clip);
/* Writes the next samples, which lie between -1 and 1. */
void synth_render(Synth *synth, float *samples, size_t count);
