#include "common/draw/scene.h"

Body view_body(const View *view, uint32_t key, Body otherwise)
{
    for (uint32_t i = 0; i < view->bodies->count; i++) {
        if (view->bodies->bodies[i].key == key)
            return view->bodies->bodies[i];
    }
    return otherwise;
}

Box view_window(const View *view, Box bounds)
{
    Box window = view->window;
    double left = scalar_max(window.x, bounds.x);
    double top = scalar_max(window.y, bounds.y);
    double right = scalar_min(window.x + window.width, bounds.x + bounds.width);
    double bottom = scalar_min(window.y + window.height, bounds.y + bounds.height);
    return right > left && bottom > top ? (Box){left, top, right - left, bottom - top} : bounds;
}

Colour colour_of_seat(const void *state, int player)
{
    int team = world_team(state, player);
    return team != NO_TEAM ? colour_of_team(team) : colour_of_player(player);
}

double doubt_within(double ticks)
{
    const double begins = 30, ends = 4;
    return scalar_clamp((begins - ticks) / (begins - ends), 0, 1);
}

void bodies_add(BodyList *list, Body body)
{
    if (list->count < MAX_BODIES)
        list->bodies[list->count++] = body;
}

void events_add(EventList *list, Event event)
{
    if (list->count < MAX_EVENTS)
        list->events[list->count++] = event;
}

bool scene_has_demo(const Scene *scene)
{
    return world_content_kind(scene->world) == NULL || scene->demo_content != NULL;
}

Bytes scene_demo_content(const Scene *scene)
{
    return scene->demo_content != NULL ? scene->demo_content() : (Bytes){0};
}
