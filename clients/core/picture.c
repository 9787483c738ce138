#include "clients/core/picture.h"

static const double THUMB_ROOM_SHARE = 0.16;
static const double THUMB_ROOM_PIXELS = 130;

Canvas picture_canvas(const Timeline *timeline, Viewport viewport, ShapeList *list)
{
    Box area = viewport.area;
    if (viewport.touch && timeline->scene->steered_from_below && timeline->me != NO_PLAYER)
        area.height -= scalar_min(area.height * THUMB_ROOM_SHARE, THUMB_ROOM_PIXELS);
    return canvas_fit(list, timeline->scene->bounds(timeline_state(timeline)), area);
}

void picture_draw(Timeline *timeline, Viewport viewport, double elapsed_ms, Frame *frame)
{
    const Scene *scene = timeline->scene;
    Between between = {timeline_older_state(timeline), timeline_state(timeline), timeline->tick,
                       timeline->share};
    motion_advance(&timeline->motion, scene, between, timeline->me, elapsed_ms);
    effects_advance(&timeline->effects, elapsed_ms, frame);

    Canvas canvas = picture_canvas(timeline, viewport, &frame->shapes);
    Box bounds = scene->bounds(timeline_state(timeline));
    frame->picture =
        (Box){canvas.origin.x + bounds.x * canvas.scale, canvas.origin.y + bounds.y * canvas.scale,
              bounds.width * canvas.scale, bounds.height * canvas.scale};
    if (!(canvas.scale > 0))
        return;

    scene->draw_ground(&frame->view, &canvas);
    if (!viewport.calm)
        motion_draw_trails(&timeline->motion, &canvas);
    scene->draw(&frame->view, &canvas);
    if (!viewport.calm)
        effects_draw(&timeline->effects, &canvas);
}
