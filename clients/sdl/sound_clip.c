#include "clients/sdl/sound_clip.h"

#include <SDL.h>
#include <stdlib.h>

#include "clients/native/program.h"

/* An SDL_AudioStream would be simpler, but it drops the end of a sound that it resamples. */
static SoundClip convert(const SDL_AudioSpec *format, const Uint8 *data, Uint32 size)
{
    SDL_AudioCVT converter;
    if (SDL_BuildAudioCVT(&converter, format->format, format->channels, format->freq, AUDIO_F32SYS,
                          1, SAMPLE_RATE) < 0)
        return (SoundClip){0};
    float *samples = must_have(malloc((size_t)size * (size_t)converter.len_mult + 1));
    memory_copy(samples, data, size);
    converter.buf = (Uint8 *)samples;
    converter.len = (int)size;
    bool converted = SDL_ConvertAudio(&converter) == 0;
    return (SoundClip){samples, converted ? converter.len_cvt / (int)sizeof(float) : 0};
}

SoundClip sound_clip_decode(const char *name, Bytes wav)
{
    SDL_AudioSpec format;
    Uint8 *data = NULL;
    Uint32 size;
    SoundClip clip = {0};
    if (wav.size > 0 &&
        SDL_LoadWAV_RW(SDL_RWFromConstMem(wav.data, (int)wav.size), true, &format, &data, &size))
        clip = convert(&format, data, size);
    if (clip.length == 0)
        program_log("Cannot play the sound %s: %s.", name,
                    wav.size == 0 ? "there is no such asset" : SDL_GetError());
    SDL_FreeWAV(data);
    return clip;
}
