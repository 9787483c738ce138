/* The sound device. Without one the game is played in silence. */
#pragma once

#include <SDL_audio.h>

#include "clients/sdl/synth.h"

enum {
    MAX_SOUNDS = 256,
};

typedef struct NamedSound {
    const char *name; /* a scene's own string */
    SoundClip clip;
} NamedSound;

typedef struct Speaker {
    SDL_AudioDeviceID device; /* 0 until sound is first wanted, and if there is none */
    bool tried, muted;
    Synth synth; /* shared with SDL's audio thread, under the device's lock */
    size_t sound_count;
    NamedSound sounds[MAX_SOUNDS]; /* each decoded when it is first played */
} Speaker;

void speaker_play(Speaker *speaker, const Tone *tones, size_t count);
void speaker_close(Speaker *speaker);
