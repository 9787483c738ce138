#include "common/worlds/breakout/mural/parcels.h"

#include "common/state.h"
#include "common/worlds/breakout/mural/bricks.h"
#include "common/worlds/breakout/mural/fields.h"
#include "common/worlds/breakout/mural/seams.h"
#include "common/worlds/breakout/mural/wall.h"

/* Checkpoints hold these, so they keep their numbers and the order of their values. */
enum {
    PARCEL_BALL, /* to a neighbour: a ball that has entered their seam, at its place on the wall */
    PARCEL_POINTS, /* to the panel of a ball's owner */
    PARCEL_BRICKS, /* to the map: what still stands in a cell */
    PARCEL_METER, /* from the map: how much is broken, whether that is enough, and the teams' scores
                   */
    PARCEL_GAINS, /* to the map: what the teams have scored since the last of these */
};

enum {
    METER_TICKS = 20,
};

static void send_ball(const Mural *game, MuralCrossing crossing, ParcelList *parcels)
{
    uint32_t table = mural_crossing_table(game, &crossing);
    if (crossing.until != game->clock + MURAL_SEAM_TICKS || table == game->table)
        return;
    const MuralBall *ball = &crossing.ball;
    mural_shift_crossing(&crossing, vec2_add(mural_block_corner(game->block),
                                             mural_wrap_shift(game, ball->x, ball->y)));
    MuralOwner owner = ball->owner;
    parcels_add(parcels, (Parcel){table,
                                  PARCEL_BALL,
                                  {(int32_t)ball->id, crossing.from_x, crossing.from_y,
                                   (int32_t)crossing.until, ball->x, ball->y, ball->dx, ball->dy,
                                   owner.player, owner.table, owner.stint, owner.team, ball->spent,
                                   ball->hops, ball->fire, ball->crossed}});
}

static MuralOwner owner_from(const int32_t *values)
{
    return (MuralOwner){(int8_t)values[0], (uint8_t)values[1], (uint8_t)values[2],
                        (uint8_t)values[3]};
}

static bool receive_ball(Mural *game, const int32_t *v)
{
    if (!mural_has_room_for_a_ball(game))
        return false;
    MuralCrossing crossing = {(uint32_t)v[0],
                              v[1] % MURAL_MAX_PLACE,
                              v[2] % MURAL_MAX_PLACE,
                              (uint32_t)v[3],
                              {(uint32_t)v[0], v[4] % MURAL_MAX_PLACE, v[5] % MURAL_MAX_PLACE, v[6],
                               v[7], owner_from(v + 8), v[12] != 0, (uint8_t)v[13], (uint8_t)v[14],
                               (uint8_t)v[15]}};
    mural_shift_crossing(&crossing, vec2_scale(mural_block_corner(game->block), -1));
    if (game->cell_count > 0 && state_out_of_bounds(MURAL_CROSSING_FIELDS, &crossing) == NULL &&
        mural_crossing_is_near(game, &crossing))
        game->crossings[game->crossing_count++] = crossing;
    return true;
}

static void send_bricks(const Mural *game, uint32_t cell, ParcelList *parcels)
{
    Parcel parcel = {0, PARCEL_BRICKS, {(int32_t)mural_cell_on_wall(game, cell)}};
    for (uint32_t row = 0; row < MURAL_BRICK_ROWS; row++)
        parcel.values[1 + row] = mural_standing_bricks(game, cell, row);
    parcels_add(parcels, parcel);
}

static void receive_bricks(Mural *game, const int32_t *values)
{
    uint32_t cell = (uint32_t)values[0];
    for (uint32_t row = 0; row < MURAL_BRICK_ROWS && cell < game->map_count / MURAL_BRICK_ROWS;
         row++) {
        uint8_t *standing = &game->map[cell * MURAL_BRICK_ROWS + row];
        game->broken += (uint32_t)__builtin_popcount(*standing & ~(uint32_t)values[1 + row]);
        *standing &= (uint8_t)values[1 + row];
    }
}

void mural_count_gains(Mural *game)
{
    const Contest *contest = &game->base.contest;
    if (game->table == 0 || game->clock % METER_TICKS != 0)
        return;
    game->told_count = game->gain_count = contest->team_count;
    for (uint32_t team = 0; team < contest->team_count; team++) {
        game->gains[team].score = contest->teams[team].score - game->told[team].score;
        game->told[team] = contest->teams[team];
    }
}

static void put_teams(int32_t *values, const Team *teams, uint32_t count)
{
    for (uint32_t team = 0; team < count; team++)
        values[team] = (int32_t)teams[team].score;
}

static void receive_teams(Mural *game, const int32_t *values, bool are_gains)
{
    for (uint32_t team = 0; team < game->base.contest.team_count; team++) {
        uint32_t before =
            are_gains && team < game->wall_team_count ? game->wall_teams[team].score : 0;
        game->wall_teams[team].score = before + (uint32_t)values[team];
    }
    game->wall_team_count = game->base.contest.team_count;
}

static void send_gains(const Mural *game, ParcelList *parcels)
{
    Parcel parcel = {.kind = PARCEL_GAINS};
    put_teams(parcel.values, game->gains, game->gain_count);
    if (game->gain_count > 0 && game->clock % METER_TICKS == 0)
        parcels_add(parcels, parcel);
}

static void send_meter(const Mural *game, ParcelList *parcels)
{
    if (game->clock % METER_TICKS != 0 && game->falls_at != game->clock + MURAL_NEWS_TICKS)
        return;
    Parcel parcel = {1, PARCEL_METER, {(int32_t)game->broken, (int32_t)game->falls_at}};
    put_teams(parcel.values + 2, game->wall_teams, game->wall_team_count);
    for (; parcel.to <= mural_panel_count(game); parcel.to++)
        parcels_add(parcels, parcel);
}

void mural_send(const void *state, ParcelList *parcels)
{
    const Mural *game = state;
    if (!world_in_play(game))
        return;
    if (mural_is_map(game))
        send_meter(game, parcels);
    else
        send_gains(game, parcels);
    for (uint32_t i = 0; i < game->crossing_count; i++)
        send_ball(game, game->crossings[i], parcels);
    for (const MuralCredit *credit = game->credits; credit < game->credits + game->credit_count;
         credit++)
        parcels_add(parcels,
                    (Parcel){credit->owner.table,
                             PARCEL_POINTS,
                             {credit->owner.player, credit->owner.table, credit->owner.stint,
                              credit->owner.team, (int32_t)credit->points}});
    for (uint32_t cell = 0; cell < game->cell_count; cell++) {
        if (game->cells[cell].broken_at == game->clock)
            send_bricks(game, cell, parcels);
    }
}

/* Nothing scores in the countdown after a pause, so points wait for its end. */
bool mural_receive(void *state, const Parcel *parcel)
{
    Mural *game = state;
    const int32_t *values = parcel->values;
    switch (parcel->kind) {
    case PARCEL_BALL: return receive_ball(game, values);
    case PARCEL_POINTS:
        if (!world_in_play(game))
            return false;
        if (owner_from(values).table == game->table)
            mural_give_points(game, owner_from(values), (uint32_t)values[4]);
        break;
    case PARCEL_BRICKS: receive_bricks(game, values); break;
    case PARCEL_METER:
        game->broken = (uint32_t)values[0];
        game->falls_at = (uint32_t)values[1];
        receive_teams(game, values + 2, false);
        break;
    case PARCEL_GAINS: receive_teams(game, values, true); break;
    default: break;
    }
    return true;
}
