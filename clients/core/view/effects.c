#include "clients/core/view/effects.h"

#include "common/random.h"
#include "common/trig.h"

enum {
    SAME_EVENT_TICKS = TICKS_PER_SECOND,
    MAX_SPARKS = 32,
    SPARK_LIFE_MS = 450,
};

void effects_clear(EffectSet *effects)
{
    effects->played_count = 0;
    effects->burst_count = 0;
    effects->tone_count = 0;
}

static bool was_played(const EffectSet *effects, PlayedEvent event)
{
    for (uint32_t age = 1; age <= effects->played_count && age <= EVENTS_REMEMBERED; age++) {
        PlayedEvent played = effects->played[(effects->played_count - age) % EVENTS_REMEMBERED];
        if (played.key == event.key &&
            event.tick - played.tick + SAME_EVENT_TICKS <= 2 * SAME_EVENT_TICKS)
            return true;
    }
    return false;
}

void effects_play(EffectSet *effects, const Event *event, int64_t tick)
{
    PlayedEvent played = {event->key, (uint32_t)tick};
    if (was_played(effects, played))
        return;
    effects->played[effects->played_count++ % EVENTS_REMEMBERED] = played;

    if (event->tone.volume > 0 && effects->tone_count < MAX_TONES)
        effects->tones[effects->tone_count++] = event->tone;
    if (event->sparks == 0)
        return;
    if (effects->burst_count == MAX_BURSTS)
        ARRAY_REMOVE(effects->bursts, effects->burst_count, 0);
    effects->bursts[effects->burst_count++] = (Burst){
        .position = event->position,
        .reach = event->reach,
        .colour = event->colour,
        .sparks = event->sparks < MAX_SPARKS ? event->sparks : MAX_SPARKS,
        .seed = event->key + played.tick,
    };
}

void effects_advance(EffectSet *effects, double elapsed_ms, Frame *frame)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < effects->burst_count; i++) {
        effects->bursts[i].age_ms += elapsed_ms;
        if (effects->bursts[i].age_ms < SPARK_LIFE_MS)
            effects->bursts[kept++] = effects->bursts[i];
    }
    effects->burst_count = kept;

    memory_copy(frame->tones, effects->tones, effects->tone_count * sizeof(Tone));
    frame->tone_count = effects->tone_count;
    effects->tone_count = 0;
}

/* Sparks leave fast, slow down, and shrink as they fade. */
static void draw_burst(const Burst *burst, Canvas *canvas)
{
    double left = 1 - burst->age_ms / SPARK_LIFE_MS;
    double flown = 1 - left * left * left;
    Random random = {.seed = burst->seed};
    for (uint32_t i = 0; i < burst->sparks; i++) {
        Vec2 direction = trig_direction(TRIG_TURN * (i + random_next(&random)) / burst->sparks);
        double distance = burst->reach * random_between(&random, 0.35, 1) * flown;
        double radius = scalar_clamp(burst->reach * random_between(&random, 0.03, 0.06),
                                     canvas_pixels(canvas, 1.2), canvas_pixels(canvas, 5));
        canvas_disc(canvas, vec2_add(burst->position, vec2_scale(direction, distance)),
                    radius * (0.4 + 0.6 * left), colour_fade(burst->colour, left));
    }
}

void effects_draw(const EffectSet *effects, Canvas *canvas)
{
    for (uint32_t i = 0; i < effects->burst_count; i++)
        draw_burst(&effects->bursts[i], canvas);
}
