#include "tests/common/worlds/mural/hall.h"

#include "common/trig.h"
#include "common/worlds/breakout/mural/forecast.h"
#include "common/worlds/breakout/mural/wall.h"

/* As in Ring: a ball's radius, and a twentieth of the way that a finger has to go. */
#define SPREAD (MURAL_BALL_RADIUS + 0.05 * MURAL_CELL_WIDTH)

enum {
    HAND_STREAM = 1000,
    /* One that was this near, 200 ms ago, has been saved or missed by now. */
    PAST_TICKS = 9,
};

static void seat_player(Hall *hall, HallDef def, uint32_t table)
{
    uint32_t number = hall->player_count++;
    HallPlayer *player = &hall->players[number];
    Manner manner = def.manners != NULL ? def.manners[number] : MANNER_ORDINARY;
    *player = (HallPlayer){.manner = manner,
                           .table = table,
                           .seat = (int)hall_state(hall, table)->base.player_count,
                           .hand.random = {def.seed, HAND_STREAM + number, 0},
                           .hand.sloppiness = manner == MANNER_CAREFUL  ? 0.5
                                              : manner == MANNER_SLOPPY ? 2
                                                                        : 1};
    player->sweep_phase = random_next(&player->hand.random);
    player->sweep_ticks = random_between(&player->hand.random, 0.75, 3) * TICKS_PER_SECOND;
    table_seat(hall->tables[table], player->seat, number + 1,
               def.teams > 0 ? (int)(number * def.teams / def.players) : NO_TEAM);
    if (manner == MANNER_AWAY)
        table_set_present(hall->tables[table], player->seat, false);
}

void hall_open(Hall *hall, HallDef def)
{
    Setup setup = setup_default(&MURAL_WORLD);
    setup.teams = def.teams;
    setup.seconds = def.seconds;
    hall->table_count = MURAL_WORLD.panels->count(def.players);
    hall->player_count = 0;
    MuralBlock wall = mural_wall_for(def.players);
    uint32_t places = 0, all = (uint32_t)wall.columns * wall.rows;
    for (uint32_t table = 0; table < hall->table_count; table++) {
        hall->tables[table] = table_create(&(TableDef){.world = &MURAL_WORLD,
                                                       .seats = MAX_SEATS,
                                                       .setup = &setup,
                                                       .seed = def.seed,
                                                       .is_panel = hall->table_count > 1,
                                                       .crowd = def.players,
                                                       .number = table});
        places += hall->table_count > 1 ? hall_state(hall, table)->cell_count : all;
        while (hall->player_count * all < places * def.players)
            seat_player(hall, def, table);
        table_end_tick(hall->tables[table]);
    }
}

void hall_close(Hall *hall)
{
    for (uint32_t table = 0; table < hall->table_count; table++)
        table_destroy(hall->tables[table]);
}

static const MuralPaddle *paddle_of(const Hall *hall, uint32_t player)
{
    return mural_paddle_of(hall_state(hall, hall->players[player].table),
                           hall->players[player].seat);
}

/* From the cell's middle. They see where a ball that flies straight will land. */
static double look(const Mural *game, const MuralPaddle *paddle, double middle)
{
    MuralArrival arrivals[3];
    uint32_t count = mural_forecast(game, paddle->cell, arrivals, COUNT_OF(arrivals)), next = 0;
    while (next < count && arrivals[next].ticks < PAST_TICKS)
        next++;
    return next < count ? arrivals[next].x - middle : 0;
}

static void play(Hall *hall, uint32_t number)
{
    HallPlayer *player = &hall->players[number];
    Mural *game = hall_state(hall, player->table);
    const MuralPaddle *paddle = paddle_of(hall, number);
    if (player->manner == MANNER_STILL || player->manner == MANNER_AWAY || paddle == NULL)
        return;
    player->wait = paddle->saves != player->saves
                       ? 0
                       : player->wait + (game->clock > 0 && game->stops_at == 0);
    player->saves = paddle->saves;
    player->longest_wait =
        player->wait > player->longest_wait ? player->wait : player->longest_wait;

    double middle = mural_cell_box(game, paddle->cell).x + MURAL_CELL_WIDTH / 2.0;
    double *goal = &player->goals[game->base.tick % HALL_REACTION_TICKS];
    double swing = player->sweep_phase + game->base.tick / player->sweep_ticks;
    Input input = {0};
    input_aim(&input, middle + (player->manner == MANNER_SWEEPING
                                    ? 0.4 * MURAL_CELL_WIDTH * trig_direction(TRIG_TURN * swing).y
                                    : hand_move(&player->hand, vec2(*goal, 0), SPREAD).x));
    *goal = look(game, paddle, middle);
    world_set_input(game, player->seat, input);
}

bool hall_step(Hall *hall)
{
    for (uint32_t player = 0; player < hall->player_count; player++)
        play(hall, player);
    for (uint32_t table = 0; table < hall->table_count && hall->table_count > 1; table++) {
        Bytes due = table_parcels_due(hall->tables[table]);
        for (size_t i = 0; i < due.size / sizeof(Parcel); i++)
            table_deliver(hall->tables[((const Parcel *)due.data)[i].to],
                          (const Parcel *)due.data + i);
    }
    for (uint32_t table = 0; table < hall->table_count; table++) {
        table_step(hall->tables[table]);
        table_end_tick(hall->tables[table]);
    }
    return !world_is_over(hall_state(hall, 0));
}

uint32_t hall_score(const Hall *hall, uint32_t player)
{
    return mural_player_of(hall_state(hall, hall->players[player].table), paddle_of(hall, player))
        ->score;
}

uint32_t hall_cell(const Hall *hall, uint32_t player)
{
    return mural_cell_on_wall(hall_state(hall, hall->players[player].table),
                              paddle_of(hall, player)->cell);
}
