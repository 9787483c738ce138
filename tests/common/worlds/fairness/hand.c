#include "tests/common/worlds/fairness/hand.h"

/* A spring that covers nine tenths of a move in about 150 ms. */
#define PULL 0.09
#define DAMPING 0.55
#define TREMOR 0.03

enum {
    MIN_ERROR_TICKS = 24,
    MAX_ERROR_TICKS = 60,
};

/* Near enough to a normal distribution, with a standard deviation of 1. */
static double bell(Random *random)
{
    double sum = 0;
    for (int i = 0; i < 3; i++)
        sum += random_between(random, -1, 1);
    return sum;
}

static Vec2 bell_pair(Random *random)
{
    double x = bell(random);
    return vec2(x, bell(random));
}

Vec2 hand_move(Hand *hand, Vec2 goal, double spread)
{
    if (!hand->placed)
        hand->position = goal;
    hand->placed = true;
    if (hand->error_ticks-- == 0) {
        hand->error = bell_pair(&hand->random);
        hand->error_ticks =
            MIN_ERROR_TICKS + random_below(&hand->random, MAX_ERROR_TICKS - MIN_ERROR_TICKS);
    }
    Vec2 aim = vec2_add(goal, vec2_scale(hand->error, spread * hand->sloppiness));
    Vec2 pull = vec2_scale(vec2_sub(aim, hand->position), hand->slow ? PULL / 2 : PULL);
    Vec2 tremor = vec2_scale(bell_pair(&hand->random), TREMOR * spread);
    hand->velocity = vec2_add(vec2_scale(hand->velocity, DAMPING), vec2_add(pull, tremor));
    hand->position = vec2_add(hand->position, hand->velocity);
    return hand->position;
}
