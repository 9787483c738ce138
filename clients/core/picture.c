#include "clients/core/picture.h"

static const double THUMB_ROOM_SHARE = 0.16;
static const double THUMB_ROOM_PIXELS = 130;

Canvas picture_canvas(const Stage *stage, Viewport viewport, ShapeList *list)
{
    Box area = viewport.area;
    if (viewport.touch && stage->scene->steered_from_below && stage->me != NO_PLAYER)
        area.height -= scalar_min(area.height * THUMB_ROOM_SHARE, THUMB_ROOM_PIXELS);
    return canvas_fit(list, stage->scene->bounds(stage_state(stage)), area);
}

void picture_draw(Stage *stage, Viewport viewport, double elapsed_ms, Frame *frame)
{
    const Scene *scene = stage->scene;
    Between between = {stage_older_state(stage), stage_state(stage), stage->tick, stage->share};
    motion_advance(&stage->motion, scene, between, stage->me, elapsed_ms);
    effects_advance(&stage->effects, elapsed_ms, frame);

    Canvas canvas = picture_canvas(stage, viewport, &frame->shapes);
    Box bounds = scene->bounds(stage_state(stage));
    frame->picture =
        (Box){canvas.origin.x + bounds.x * canvas.scale, canvas.origin.y + bounds.y * canvas.scale,
              bounds.width * canvas.scale, bounds.height * canvas.scale};
    if (!(canvas.scale > 0))
        return;

    scene->draw_ground(&frame->view, &canvas);
    if (!viewport.calm)
        motion_draw_trails(&stage->motion, &canvas);
    scene->draw(&frame->view, &canvas);
    if (!viewport.calm)
        effects_draw(&stage->effects, &canvas);
}
