#include "clients/core/pilot.h"

#include "clients/core/picture.h"

Input pilot_input(Pilot *pilot, const Stage *stage)
{
    const void *state = stage_state(stage);
    if (world_player(state, stage->me) == NULL)
        return (Input){0};
    if (pilot->is_bot)
        return stage->scene->world->bot(state, stage->me, pilot->skill);
    Canvas canvas = picture_canvas(stage, pilot->viewport, NULL);
    return stage->scene->steer(state, stage->me, devices_take(&pilot->devices, &canvas));
}
