#include "common/worlds/breakout/ring/rim.h"

/* A wider stretch would curl up the sides of the screen, where a pointer cannot follow it. */
#define MAX_REACH (TRIG_TURN * 50 / 360)

/* A paddle's length is this, plus the following share of its stretch. */
#define PADDLE_LENGTH 1.5
#define PADDLE_SHARE 0.17
#define WIDE_FACTOR 1.7

enum {
    /* When the stretches have just moved, no goal counts for this long. */
    GRACE_TICKS = TICKS_PER_SECOND,
};

/* Each team gets an equal part of the rim, so a smaller team gets as many balls to play. Without
 * teams, all players are treated as one team. */
static void lay_out_stretches(Ring *game)
{
    uint32_t members[MAX_TEAMS] = {0};
    uint32_t teams = 0;
    for (uint32_t i = 0; i < game->guard_count; i++)
        teams += members[game->base.players[i].team]++ == 0;

    uint32_t part = 0;
    for (uint32_t team = 0; team < COUNT_OF(members); team++) {
        if (members[team] == 0)
            continue;
        double pitch = TRIG_TURN / (teams * members[team]);
        double bearing = TRIG_TURN * part++ / teams;
        if (teams > 1)
            bearing -= pitch * (members[team] - 1) / 2;
        for (RingGuard *guard = game->guards; guard < game->guards + game->guard_count; guard++) {
            if (ring_player_of(game, guard)->team != team)
                continue;
            guard->bearing = ring_wrap(bearing);
            guard->reach = scalar_min(pitch / 2, MAX_REACH);
            bearing += pitch;
        }
    }
}

void ring_share_rim(Ring *game)
{
    lay_out_stretches(game);
    game->layouts++;
    for (uint32_t i = 0; i < game->guard_count && game->clock > 0; i++) {
        if (game->guards[i].shield_until < game->clock + GRACE_TICKS)
            game->guards[i].shield_until = game->clock + GRACE_TICKS;
    }
}

const RingGuard *ring_guard_at(const Ring *game, double bearing)
{
    /* Rounding must leave no crack between neighbours. */
    const double overlap = 1e-9;
    for (uint32_t i = 0; i < game->guard_count; i++) {
        const RingGuard *guard = &game->guards[i];
        if (scalar_abs(ring_wrap(bearing - guard->bearing)) <= guard->reach + overlap)
            return game->base.players[i].present ? guard : NULL;
    }
    return NULL;
}

double ring_paddle_reach(const Ring *game, const RingGuard *guard)
{
    double reach = PADDLE_LENGTH / 2 / ring_board(game)->radius + PADDLE_SHARE * guard->reach;
    return scalar_min(reach * (ring_is_wide(game, guard) ? WIDE_FACTOR : 1), guard->reach);
}

static Fixed within(Fixed value, Fixed low, Fixed high)
{
    return value < low ? low : value > high ? high : value;
}

void ring_move_paddles(Ring *game)
{
    for (uint32_t i = 0; i < game->guard_count; i++) {
        RingGuard *guard = &game->guards[i];
        const Input *input = &game->base.players[i].input;
        Fixed place = guard->place + input->move * RING_KEY_STEP;
        if (input->aiming && input->move == 0)
            place = within(input->target, place - RING_POINTER_STEP, place + RING_POINTER_STEP);
        Fixed end = (Fixed)(FIXED_ONE * (1 - ring_paddle_reach(game, guard) / guard->reach));
        guard->place = within(place, -end, end);
    }
}
