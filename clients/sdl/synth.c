#include "clients/sdl/synth.h"

#include <math.h>

#define LOUDNESS 0.35
#define ATTACK_SAMPLES (0.004 * SAMPLE_RATE) /* a tone that began at once would click */
#define FINAL_LEVEL 0.002
#define LONGEST_MS 5000

static int32_t samples_in(double duration_ms)
{
    return (int32_t)(scalar_clamp(duration_ms, 0, LONGEST_MS) * SAMPLE_RATE / 1000);
}

static float audible(float hz)
{
    return (float)scalar_clamp(hz, 20, SAMPLE_RATE / 4.0);
}

static void start_voice(Synth *synth, Tone tone, const float *samples, int32_t length)
{
    tone.volume = (float)scalar_clamp(tone.volume, 0, 1);
    for (SynthVoice *voice = synth->voices; voice < synth->voices + MAX_VOICES; voice++) {
        if (voice->age >= voice->length) {
            *voice = (SynthVoice){tone, samples, -samples_in(tone.delay_ms), length, 0};
            return;
        }
    }
}

void synth_start(Synth *synth, Tone tone)
{
    tone.from_hz = audible(tone.from_hz);
    tone.to_hz = tone.to_hz > 0 ? audible(tone.to_hz) : tone.from_hz;
    start_voice(synth, tone, NULL, samples_in(tone.duration_ms));
}

void synth_start_clip(Synth *synth, Tone tone, SoundClip clip)
{
    start_voice(synth, tone, clip.samples, clip.length);
}

static double wave_at(Wave wave, double phase)
{
    double sine = sin(2 * M_PI * phase);
    switch (wave) {
    case WAVE_TRIANGLE: return asin(sine) * 2 / M_PI;
    /* True corners would have overtones beyond what the sample rate can carry. */
    case WAVE_SQUARE: return tanh(6 * sine);
    default: return sine;
    }
}

static double next_sample(SynthVoice *voice)
{
    int32_t age = voice->age++;
    if (age < 0)
        return 0;
    const Tone *tone = &voice->tone;
    if (voice->samples)
        return voice->samples[age] * tone->volume;
    double progress = (double)age / voice->length;
    double hz = tone->from_hz * pow((double)tone->to_hz / tone->from_hz, progress);
    voice->phase = fmod(voice->phase + hz / SAMPLE_RATE, 1);
    double level = fmin(age / ATTACK_SAMPLES, 1) * pow(FINAL_LEVEL, progress);
    return wave_at(tone->wave, voice->phase) * level * tone->volume;
}

void synth_render(Synth *synth, float *samples, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        double sum = 0;
        for (SynthVoice *voice = synth->voices; voice < synth->voices + MAX_VOICES; voice++)
            if (voice->age < voice->length)
                sum += next_sample(voice);
        /* Many tones at once are squeezed, not clipped. */
        samples[i] = (float)tanh(sum * LOUDNESS);
    }
}
