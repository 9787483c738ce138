#include "clients/core/input_source.h"

#include "clients/core/picture.h"

Input input_source_take(InputSource *input_source, const Timeline *timeline)
{
    const void *state = timeline_state(timeline);
    if (world_player(state, timeline->me) == NULL)
        return (Input){0};
    if (input_source->is_bot)
        return timeline->scene->world->bot(state, timeline->me, input_source->skill);
    Canvas canvas = picture_canvas(timeline, input_source->viewport, NULL);
    return timeline->scene->steer(state, timeline->me,
                                  devices_take(&input_source->devices, &canvas));
}
