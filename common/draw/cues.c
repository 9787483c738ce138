#include "common/draw/cues.h"

#include "common/random.h"

uint32_t cue_key(uint32_t kind, uint32_t subject, uint32_t n)
{
    return random_bits(random_mix(kind), subject, n);
}

Tone cue_note(Wave wave, uint32_t degree, double volume)
{
    static const float SCALE_HZ[] = {261.63F, 293.66F, 329.63F, 392.00F, 440.00F};
    float hz = SCALE_HZ[degree % 5] * (float)(1U << degree / 5 % 4);
    return (Tone){
        .wave = wave, .from_hz = hz, .to_hz = hz, .duration_ms = 110, .volume = (float)volume};
}

void cue_ball_lost(EventList *events, uint32_t key, Vec2 position, double reach, Colour colour)
{
    Tone fall = {
        .wave = WAVE_TRIANGLE, .from_hz = 262, .to_hz = 65, .duration_ms = 420, .volume = 0.6F};
    events_add(events, (Event){key, true, position, colour, 24, reach, fall, false});
}

void cue_result(EventList *events, uint32_t key, Box area, bool success)
{
    static const uint8_t RISING[] = {5, 7, 8, 10, 12};
    static const uint8_t FALLING[] = {7, 5, 4, 2, 0};
    for (uint32_t i = 0; i < COUNT_OF(RISING); i++) {
        Event event = {.key = cue_key(key, 0, i), .needs_proof = true};
        event.tone = cue_note(WAVE_TRIANGLE, success ? RISING[i] : FALLING[i], 0.5);
        event.tone.duration_ms = 260;
        event.tone.delay_ms = (float)(i * (success ? 90 : 160));
        event.position = vec2(area.x + area.width * (0.14 + 0.18 * i),
                              area.y + area.height * (i % 2 == 0 ? 0.35 : 0.2));
        event.colour = colour_of_player((int)i);
        event.sparks = success ? 28 : 0;
        event.reach = area.width / 6;
        events_add(events, event);
    }
}

void cue_countdown(EventList *events, uint32_t key, uint32_t seconds_left)
{
    Tone beep = cue_note(WAVE_SINE, seconds_left > 0 ? 5 : 10, 0.4);
    beep.duration_ms = seconds_left > 0 ? 120 : 320;
    events_add(events, (Event){.key = cue_key(key, 1, seconds_left), .tone = beep});
}
