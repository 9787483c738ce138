#include "common/worlds/breakout/ring/forecast.h"

#include "common/worlds/breakout/ring/board.h"

typedef struct RingSpot {
    Fixed x, y;
} RingSpot;

/* Whether a ball's path comes within `near` of a spot. This cheap integer test rules out most
 * balls. */
static bool passes_near(const RingBall *ball, RingSpot spot, int64_t near)
{
    int64_t aside = (spot.x - ball->x) * ball->dy - (spot.y - ball->y) * ball->dx;
    return aside * aside <= near * near * (ball->dx * ball->dx + ball->dy * ball->dy);
}

uint32_t ring_forecast(const Ring *game, const RingGuard *guard, double within_ticks,
                       RingArrival *arrivals, uint32_t capacity)
{
    double radius = ring_board(game)->radius;
    Vec2 middle = ring_point(guard->bearing, radius);
    /* A ball that lands just outside may still drift in. */
    double reach = guard->reach * radius + RING_BALL_RADIUS;
    RingSpot spot = {fixed_from_double(middle.x), fixed_from_double(middle.y)};
    Fixed near = fixed_from_double(reach + RING_BALL_RADIUS);
    uint32_t count = 0;
    for (const RingBall *ball = game->balls; ball < game->balls + game->ball_count; ball++) {
        if (!passes_near(ball, spot, near))
            continue;
        Vec2 centre = ring_ball_centre(ball);
        Vec2 velocity = ring_ball_velocity(ball);
        if (ball->out || vec2_dot(centre, middle) <= 0 || vec2_dot(centre, velocity) <= 0)
            continue;
        double flight = ring_ticks_to_rim(game, ball);
        Vec2 landing = vec2_add(centre, vec2_scale(velocity, flight));
        double ticks = flight + ball->wait;
        if (ticks > within_ticks || vec2_distance(landing, middle) > reach)
            continue;
        uint32_t rank = count;
        while (rank > 0 && arrivals[rank - 1].ticks > ticks)
            rank--;
        if (rank == capacity)
            continue;
        count -= count == capacity;
        ARRAY_INSERT(arrivals, count, rank);
        double place = ring_wrap(ring_bearing(landing) - guard->bearing) / guard->reach;
        arrivals[rank] = (RingArrival){ball, ticks, place};
    }
    return count;
}
