#include "clients/core/timeline/timeline.h"

void timeline_clear(Timeline *timeline)
{
    timeline->scene = NULL;
    timeline->me = NO_PLAYER;
    timeline->tick = 0;
    timeline->share = 1;
    timeline->confirmed = NULL;
    timeline->confirmed_tick = timeline->snapshot_tick = 0;
    timeline->lead = 0;
    timeline->held = false;
    timeline->newer = 0;
    timeline->camera = (Camera){0};
    motion_clear(&timeline->motion);
    effects_clear(&timeline->effects);
}

static void push(Timeline *timeline, const void *state, int64_t tick)
{
    timeline->newer = 1 - timeline->newer;
    timeline->tick = tick;
    memory_copy(&timeline->states[timeline->newer], state, timeline->scene->world->state_size);
    if (timeline->watched)
        motion_remember(&timeline->motion, timeline->scene, state, tick, timeline->me);
    if (timeline->watched && tick == timeline->motion.tick)
        motion_correct(&timeline->motion, timeline->scene, state, timeline->me);
}

void timeline_rewind(Timeline *timeline, const void *state, int64_t tick)
{
    push(timeline, state, tick);
    memory_copy(&timeline->states[1 - timeline->newer], state, timeline->scene->world->state_size);
}

void timeline_show(Timeline *timeline, const Scene *scene, const void *state, int64_t tick,
                   Certainty certainty)
{
    bool follows = scene == timeline->scene && tick == timeline->tick + 1 &&
                   steps_between(timeline_state(timeline), state) <= 1;
    if (certainty == STATE_CONFIRMED) {
        timeline->held = follows && steps_between(timeline_state(timeline), state) == 0;
        timeline->confirmed = NULL;
        timeline->lead = 0;
        timeline->confirmed_tick = timeline->snapshot_tick = tick;
    }
    if (follows) {
        if (timeline->observer != NULL)
            timeline->observer(timeline->observer_context, (Step){timeline_state(timeline), state,
                                                                  tick, timeline->snapshot_tick});
        timeline_play_events(timeline, timeline_state(timeline), state, tick, certainty);
        push(timeline, state, tick);
        return;
    }
    timeline->scene = scene;
    timeline->camera = (Camera){0};
    motion_clear(&timeline->motion);
    effects_clear(&timeline->effects);
    timeline_rewind(timeline, state, tick);
}

void timeline_play_events(Timeline *timeline, const void *before, const void *after, int64_t tick,
                          Certainty certainty)
{
    if (!timeline->watched || steps_between(before, after) != 1)
        return;
    EventList list;
    list.count = 0;
    timeline->scene->events(before, after, timeline->me, &list);
    for (uint32_t i = 0; i < list.count; i++) {
        const Event *event = &list.events[i];
        if (certainty >= (event->needs_proof ? STATE_CONFIRMED
                          : event->doubtful  ? STATE_SENT
                                             : STATE_PREDICTED))
            effects_play(&timeline->effects, event, tick);
    }
}

void timeline_place(Timeline *timeline, double position)
{
    timeline->share = scalar_clamp(position - (double)(timeline->tick - 1), 0, 1);
}
