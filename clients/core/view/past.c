#include "clients/core/view/past.h"

void past_clear(Past *past)
{
    for (size_t i = 0; i < PAST_TICKS; i++)
        past->ticks[i].count = 0;
}

void past_record(Past *past, int64_t tick, const BodyList *bodies)
{
    PastTick *record = &past->ticks[(uint64_t)tick % PAST_TICKS];
    record->tick = tick;
    record->count = bodies->count < MAX_PAST_BODIES ? bodies->count : MAX_PAST_BODIES;
    for (uint32_t i = 0; i < record->count; i++) {
        const Body *body = &bodies->bodies[i];
        record->bodies[i] = (PastBody){body->key,
                                       body->look,
                                       body->colour,
                                       (float)body->position.x,
                                       (float)body->position.y,
                                       (float)body->angle,
                                       (float)body->trail,
                                       (float)body->doubt};
    }
}

bool past_recall(const Past *past, int64_t tick, uint32_t place, Body *body)
{
    const PastTick *record = &past->ticks[(uint64_t)tick % PAST_TICKS];
    for (uint32_t i = 0; i < record->count && record->tick == tick; i++) {
        const PastBody *was = &record->bodies[(place + i) % record->count];
        if (was->key == body->key) {
            *body = (Body){.key = was->key,
                           .position = {was->x, was->y},
                           .angle = was->angle,
                           .trail = was->trail,
                           .colour = was->colour,
                           .doubt = was->doubt,
                           .look = was->look};
            return true;
        }
    }
    return false;
}
