#include "clients/core/picture.h"

static const double THUMB_ROOM_SHARE = 0.16;
static const double THUMB_ROOM_PIXELS = 130;

static bool is_steered(const Timeline *timeline)
{
    return world_player(timeline_state(timeline), timeline->me) != NULL;
}

static Framing framing_of(const Timeline *timeline, Viewport viewport)
{
    Box area = viewport.area;
    if (viewport.touch && timeline->scene->steered_from_below && timeline->me != NO_PLAYER)
        area.height -= scalar_min(area.height * THUMB_ROOM_SHARE, THUMB_ROOM_PIXELS);
    return (Framing){timeline->scene->bounds(timeline_state(timeline)), area};
}

Surface picture_surface(const Timeline *timeline, Viewport viewport)
{
    return (Surface){
        .canvas = camera_canvas(&timeline->camera, framing_of(timeline, viewport)),
        .moving = timeline->camera.following,
        .stick = viewport.touch && timeline->scene->steered_by_stick,
    };
}

void picture_draw(Timeline *timeline, Viewport viewport, const Devices *devices, double elapsed_ms,
                  Frame *frame)
{
    const Scene *scene = timeline->scene;
    Between between = {timeline_older_state(timeline), timeline_state(timeline), timeline->tick,
                       timeline->share, timeline->lead};
    motion_advance(&timeline->motion, scene, between, timeline->me, elapsed_ms);
    effects_advance(&timeline->effects, elapsed_ms, frame);

    Camera *camera = &timeline->camera;
    Framing framing = framing_of(timeline, viewport);
    if (scene->focus == NULL || !is_steered(timeline) || viewport.whole)
        *camera = (Camera){0};
    else if (scene->fits_focus)
        camera_fit(camera, framing, scene->focus(&frame->view).box);
    else
        camera_follow(camera, framing, scene->focus(&frame->view), elapsed_ms);
    frame->following = camera->following;
    frame->picture = camera_picture(camera, framing);

    Surface surface = picture_surface(timeline, viewport);
    Canvas *canvas = &surface.canvas;
    canvas->list = &frame->shapes;
    frame->canvas = *canvas;
    if (!(canvas->scale > 0))
        return;
    Vec2 corner = canvas_to_world(canvas, vec2(frame->picture.x, frame->picture.y));
    if (camera->following)
        frame->view.window = (Box){corner.x, corner.y, canvas_pixels(canvas, frame->picture.width),
                                   canvas_pixels(canvas, frame->picture.height)};
    scene->draw_ground(&frame->view, canvas);
    if (!viewport.calm)
        motion_draw_trails(&timeline->motion, canvas);
    scene->draw(&frame->view, canvas);
    if (!viewport.calm)
        effects_draw(&timeline->effects, canvas);
    if (camera->following)
        camera_draw_markers(canvas, frame->picture, frame->view.bodies);
    if (surface.stick && is_steered(timeline))
        devices_draw_stick(devices, &frame->shapes);
}
