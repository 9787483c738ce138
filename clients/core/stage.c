#include "clients/core/stage.h"

void stage_clear(Stage *stage)
{
    stage->scene = NULL;
    stage->me = NO_PLAYER;
    stage->tick = 0;
    stage->share = 1;
    stage->confirmed = NULL;
    stage->confirmed_tick = 0;
    stage->newer = 0;
    motion_clear(&stage->motion);
    effects_clear(&stage->effects);
}

static void push(Stage *stage, const void *state, int64_t tick)
{
    stage->newer = 1 - stage->newer;
    stage->tick = tick;
    memory_copy(&stage->states[stage->newer], state, stage->scene->world->state_size);
    if (stage->watched && tick == stage->motion.tick)
        motion_correct(&stage->motion, stage->scene, state, stage->me);
}

void stage_rewind(Stage *stage, const void *state, int64_t tick)
{
    push(stage, state, tick);
    memory_copy(&stage->states[1 - stage->newer], state, stage->scene->world->state_size);
}

void stage_show(Stage *stage, const Scene *scene, const void *state, int64_t tick,
                Certainty certainty)
{
    if (certainty == STATE_CONFIRMED) {
        stage->confirmed = NULL;
        stage->confirmed_tick = tick;
    }
    if (scene == stage->scene && tick == stage->tick + 1) {
        if (stage->observer != NULL)
            stage->observer(stage->observer_context,
                            (Step){stage_state(stage), state, tick, stage->confirmed_tick});
        stage_play_events(stage, stage_state(stage), state, tick, certainty);
        push(stage, state, tick);
        return;
    }
    stage->scene = scene;
    motion_clear(&stage->motion);
    effects_clear(&stage->effects);
    stage_rewind(stage, state, tick);
}

void stage_play_events(Stage *stage, const void *before, const void *after, int64_t tick,
                       Certainty certainty)
{
    if (!stage->watched)
        return;
    EventList list;
    list.count = 0;
    stage->scene->events(before, after, stage->me, &list);
    for (uint32_t i = 0; i < list.count; i++) {
        if (certainty == STATE_CONFIRMED || !list.events[i].needs_proof)
            effects_play(&stage->effects, &list.events[i], tick);
    }
}

void stage_place(Stage *stage, double position)
{
    stage->share = scalar_clamp(position - (double)(stage->tick - 1), 0, 1);
}
