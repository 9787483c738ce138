#include "clients/core/overview/flight.h"

/* Of the view's height, left free around the board. */
static const double MARGIN_SHARE = 0.025;
/* A board that is not so many times a close view's height needs no dives. */
static const double LEAST_ZOOM = 1.4;
/* In widths of a close view, in a whole dive. */
static const double GLIDE = 0.9;
/* Multiples of these spread evenly over a square: the plastic number's first negative powers. */
static const Vec2 SPREAD = {0.7548776662, 0.5698402910};

static double fraction(double value)
{
    return value - scalar_floor(value);
}

static void move(Flight *flight, FlightDef def, bool is_large, double elapsed_ms)
{
    bool rests = flight->way == (flight->diving ? 1 : 0);
    flight->rested_ms = rests ? flight->rested_ms + elapsed_ms : 0;
    /* In a crowd someone is always calling, and that must not end the tour. */
    double stay_ms = flight->diving ? (def.is_called ? FLIGHT_LEAST_CLOSE_MS : FLIGHT_CLOSE_MS)
                                    : (def.is_called ? 2 : 1) * FLIGHT_WHOLE_MS;
    if (def.needs_whole || !is_large) {
        flight->diving = false;
        flight->rested_ms = 0;
    } else if (flight->rested_ms >= stay_ms && flight->diving) {
        flight->diving = false;
    } else if (flight->rested_ms >= stay_ms) {
        *flight = (Flight){.dives = flight->dives + 1, .diving = true};
    }
    double step = def.calm ? 1 : elapsed_ms / FLIGHT_MOVE_MS;
    flight->way = scalar_clamp(flight->way + (flight->diving ? step : -step), 0, 1);
    flight->glided_ms += def.calm ? 0 : elapsed_ms;
}

/* The middle of the close view. Some dives go right up to each edge. */
static Vec2 close_middle(const Flight *flight, FlightDef def)
{
    Vec2 size = vec2(def.close_height * def.aspect, def.close_height);
    double margin = MARGIN_SHARE * size.y;
    Vec2 room = vec2(scalar_max(def.board.x + 2 * margin - size.x, 0),
                     scalar_max(def.board.y + 2 * margin - size.y, 0));
    double glide = scalar_min(GLIDE * size.x, room.x);
    double gone = scalar_min(flight->glided_ms / (FLIGHT_CLOSE_MS + 2 * FLIGHT_MOVE_MS), 1);
    double across = scalar_clamp(1.2 * fraction(flight->dives * SPREAD.x) - 0.1, 0, 1);
    double down = scalar_clamp(1.4 * fraction(flight->dives * SPREAD.y) - 0.2, 0, 1);
    double x = across * (room.x - glide) + glide * (flight->dives % 2 == 1 ? gone : 1 - gone);
    return vec2(x + (def.board.x - room.x) / 2, down * room.y + (def.board.y - room.y) / 2);
}

static double fourth_root(double value)
{
    return scalar_sqrt(scalar_sqrt(value));
}

static Box view_around(Vec2 middle, double height, FlightDef def)
{
    double width = height * def.aspect;
    return (Box){middle.x - width / 2, middle.y - height / 2, width, height};
}

Box flight_whole(FlightDef def)
{
    double margin = MARGIN_SHARE * scalar_min(def.board.y, def.close_height);
    double height = scalar_max(def.board.y + 2 * margin, (def.board.x + 2 * margin) / def.aspect);
    return view_around(vec2_scale(def.board, 0.5), height, def);
}

Box flight_advance(Flight *flight, FlightDef def, double elapsed_ms)
{
    double whole = flight_whole(def).height;
    move(flight, def, def.close_height > 0 && whole > LEAST_ZOOM * def.close_height, elapsed_ms);
    if (flight->way == 0 || whole <= def.close_height)
        return flight_whole(def);

    /* A zoom looks even when it grows by about the same factor in each moment. */
    double eased = flight->way * flight->way * (3 - 2 * flight->way);
    double root = scalar_lerp(fourth_root(whole), fourth_root(def.close_height), eased);
    double height = root * root * root * root;
    Vec2 middle = vec2_lerp(vec2_scale(def.board, 0.5), close_middle(flight, def),
                            (whole - height) / (whole - def.close_height));
    return view_around(middle, height, def);
}
