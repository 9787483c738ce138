#include "clients/sdl/speaker.h"

#include <SDL.h>

#include "clients/native/program.h"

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

void speaker_play(Speaker *speaker, const Tone *tones, size_t count)
{
    if (speaker->muted)
        return;
    if (!speaker->tried)
        open_device(speaker);
    if (!speaker->device || count == 0)
        return;
    SDL_LockAudioDevice(speaker->device);
    for (size_t i = 0; i < count; i++)
        synth_start(&speaker->synth, tones[i]);
    SDL_UnlockAudioDevice(speaker->device);
}

void speaker_close(Speaker *speaker)
{
    if (speaker->device)
        SDL_CloseAudioDevice(speaker->device);
    speaker->device = 0;
}
