#include "clients/sdl/speaker.h"

#include <SDL.h>
#include <stdlib.h>

#include "clients/native/program.h"
#include "clients/sdl/asset_files.h"

enum {
    BUFFER_SAMPLES = 512
}; /* 11 ms */

static void fill_buffer(void *synth, Uint8 *buffer, int size)
{
    synth_render(synth, (float *)buffer, (size_t)size / sizeof(float));
}

static void open_device(Speaker *speaker)
{
    SDL_AudioSpec wish = {.freq = SAMPLE_RATE,
                          .format = AUDIO_F32SYS,
                          .channels = 1,
                          .samples = BUFFER_SAMPLES,
                          .callback = fill_buffer,
                          .userdata = &speaker->synth};
    speaker->tried = true;
    if (SDL_InitSubSystem(SDL_INIT_AUDIO) == 0)
        speaker->device = SDL_OpenAudioDevice(NULL, 0, &wish, NULL, 0);
    if (speaker->device)
        SDL_PauseAudioDevice(speaker->device, 0);
    else
        program_log("There will be no sound: %s.", SDL_GetError());
}

static SoundClip clip_of(Speaker *speaker, const char *name)
{
    for (size_t i = 0; i < speaker->sound_count; i++)
        if (string_equal(speaker->sounds[i].name, name))
            return speaker->sounds[i].clip;
    if (speaker->sound_count == MAX_SOUNDS)
        return (SoundClip){0};
    NamedSound *sound = &speaker->sounds[speaker->sound_count++];
    *sound = (NamedSound){name, sound_clip_decode(name, asset_bytes(name))};
    return sound->clip;
}

static void start_tone(Speaker *speaker, Tone tone)
{
    SoundClip clip = tone.sound ? clip_of(speaker, tone.sound) : (SoundClip){0};
    SDL_LockAudioDevice(speaker->device);
    if (tone.sound)
        synth_start_clip(&speaker->synth, tone, clip);
    else
        synth_start(&speaker->synth, tone);
    SDL_UnlockAudioDevice(speaker->device);
}

void speaker_play(Speaker *speaker, const Tone *tones, size_t count)
{
    if (speaker->muted)
        return;
    if (!speaker->tried)
        open_device(speaker);
    for (size_t i = 0; i < count && speaker->device; i++)
        start_tone(speaker, tones[i]);
}

void speaker_close(Speaker *speaker)
{
    if (speaker->device)
        SDL_CloseAudioDevice(speaker->device);
    speaker->device = 0;
    while (speaker->sound_count > 0)
        free(speaker->sounds[--speaker->sound_count].clip.samples);
}
