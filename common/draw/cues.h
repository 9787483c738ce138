/* Sounds and short events that scenes share. The notes are on one pentatonic scale, so they sound
 * good together even when sixteen players trigger them at once. */
#pragma once

#include "common/draw/scene.h"

/* An Event.key or a Body.key for the `n`th time that `subject` does something of one `kind`. */
uint32_t cue_key(uint32_t kind, uint32_t subject, uint32_t n);

/* A short note. Degree 0 is middle C, and every five more are an octave higher, up to 19. */
Tone cue_note(Wave wave, uint32_t degree, double volume);

/* These events have `needs_proof`, so they play only once the server has confirmed them. */
void cue_ball_lost(EventList *events, uint32_t key, Vec2 position, double reach, Colour colour);
/* On success, rising notes and fireworks over `area`. Otherwise falling notes. */
void cue_result(EventList *events, uint32_t key, Box area, bool success);

/* The beep with which a countdown reaches `seconds_left`; 0 is the start. */
void cue_countdown(EventList *events, uint32_t key, uint32_t seconds_left);
