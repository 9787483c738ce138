#include "clients/core/input_source.h"

#include "clients/core/picture.h"

Input input_source_take(InputSource *input_source, const Timeline *timeline)
{
    const void *state = timeline_state(timeline);
    if (world_player(state, timeline->me) == NULL)
        return (Input){0};
    if (input_source->is_bot)
        return timeline->scene->world->bot(state, timeline->me, input_source->skill);
    Surface surface = picture_surface(timeline, input_source->viewport);
    Controls controls = devices_take(&input_source->devices, &surface);
    Input input = timeline->scene->steer(state, timeline->me, controls);
    input.buttons |= controls.buttons;
    return world_allowed_input(timeline->scene->world, input);
}
