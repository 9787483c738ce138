/* Sounds and sparks. Each event is played once, however often its tick is simulated. */
#pragma once

#include "clients/core/types/frame.h"

enum {
    EVENTS_REMEMBERED = 512,
    MAX_BURSTS = 48,
};

typedef struct PlayedEvent {
    uint32_t key;
    uint32_t tick; /* its low bits */
} PlayedEvent;

/* The sparks of one event. Each one's flight follows from the seed and the age. */
typedef struct Burst {
    Vec2 position;
    double reach, age_ms;
    Colour colour;
    uint32_t sparks, seed;
} Burst;

typedef struct EffectSet {
    uint32_t played_count, burst_count, tone_count;
    PlayedEvent played[EVENTS_REMEMBERED]; /* a ring */
    Burst bursts[MAX_BURSTS];
    Tone tones[MAX_TONES];
} EffectSet;

void effects_clear(EffectSet *effects);
void effects_play(EffectSet *effects, const Event *event, int64_t tick);
/* Ages the sparks, and moves the tones that are waiting to the frame. */
void effects_advance(EffectSet *effects, double elapsed_ms, Frame *frame);
void effects_draw(const EffectSet *effects, Canvas *canvas);
