#include "tests/server/room/check/wall_judge.h"

#include <stdlib.h>

#include "clients/core/client.h"
#include "common/worlds/breakout/mural/bricks.h"
#include "common/worlds/breakout/mural/seams.h"
#include "common/worlds/breakout/mural/wall.h"
#include "server/base/allocate.h"
#include "server/storage/replay_file.h"

enum {
    MAX_BALL_ID = 8 * MURAL_MAX_WALL_CELLS,
    /* A rewind may show a ball at one place for two ticks. */
    LONGEST_REST_TICKS = 10,
    LONGEST_FLIGHT_TICKS = 20 * TICKS_PER_SECOND, /* without coming to a seam or to the paddles */
    /* A checkpoint is taken each second, and the next waits until the store has answered. */
    MOST_UNDONE_TICKS = TICKS_PER_SECOND + 10,
    MAX_REPLAY_BYTES = 8 * 1024 * 1024 - 256 * 1024, /* beyond which a server leaves ticks out */
    REPLAY_GLANCES = 4,
};

typedef struct BallRecord {
    uint32_t census;               /* in which it was last found */
    const MuralCrossing *crossing; /* at the panel that has it, if it is in a seam there */
    Fixed x, y;
    uint32_t moved_at, came_down_at; /* by the wall's clock */
} BallRecord;

struct WallJudge {
    WallTally *tally;
    uint32_t census, tick, clock;
    uint32_t found, in_mail; /* balls, in this census */
    const char *fault;
    BallRecord balls[MAX_BALL_ID];
};

WallJudge *wall_judge_create(WallTally *tally)
{
    WallJudge *judge = allocate(sizeof *judge);
    judge->tally = tally;
    return judge;
}

static void require(WallJudge *judge, bool holds, const char *fault)
{
    if (!holds && judge->fault == NULL)
        judge->fault = fault;
}

static const Mural *state_at(const Room *room, uint32_t table)
{
    return (const Mural *)table_state(room_table(room, table));
}

static BallRecord *count_ball(WallJudge *judge, uint32_t id, const MuralCrossing *crossing)
{
    BallRecord *record = &judge->balls[id % MAX_BALL_ID];
    require(judge, record->census != judge->census, "a ball is doubled");
    if (crossing != NULL || record->census + 1 != judge->census)
        record->moved_at = record->came_down_at = judge->clock;
    record->census = judge->census;
    record->crossing = crossing;
    judge->found++;
    return record;
}

static void count_flying_ball(WallJudge *judge, const Mural *panel, const MuralBall *ball)
{
    BallRecord *record = count_ball(judge, ball->id, NULL);
    if (ball->x != record->x || ball->y != record->y)
        record->moved_at = judge->clock;
    if (ball->y / FIXED_ONE % MURAL_CELL_HEIGHT >= MURAL_PADDLE_TOP - 3)
        record->came_down_at = judge->clock;
    record->x = ball->x;
    record->y = ball->y;
    require(judge,
            panel->stops_at != 0 || (judge->clock - record->moved_at < LONGEST_REST_TICKS &&
                                     judge->clock - record->came_down_at < LONGEST_FLIGHT_TICKS),
            "a ball is stuck in a cell");
}

static void count_own_balls(WallJudge *judge, const Mural *panel)
{
    for (uint32_t i = 0; i < panel->ball_count; i++)
        count_flying_ball(judge, panel, &panel->balls[i]);
    for (uint32_t i = 0; i < panel->crossing_count; i++) {
        const MuralCrossing *crossing = &panel->crossings[i];
        require(judge,
                panel->stops_at != 0 || crossing->until - judge->clock - 1 < MURAL_SEAM_TICKS,
                "a ball is stuck in a seam");
        if (mural_crossing_table(panel, crossing) == panel->table)
            count_ball(judge, crossing->id, crossing);
    }
}

static WallSight direction_of(const Mural *panel, const MuralBall *ball)
{
    return ball->x < 0                                                      ? WALL_LEFT
           : ball->x >= panel->block.columns * MURAL_CELL_WIDTH * FIXED_ONE ? WALL_RIGHT
           : ball->y < 0                                                    ? WALL_UP
                                                                            : WALL_DOWN;
}

/* Its sender keeps a copy while the seam holds it. Until its parcel is due, that is the only one.
 */
static void count_leaving_ball(WallJudge *judge, const Mural *panel, const MuralCrossing *crossing)
{
    const BallRecord *record = &judge->balls[crossing->id % MAX_BALL_ID];
    uint32_t age = judge->clock + MURAL_SEAM_TICKS - crossing->until;
    if (record->census != judge->census) {
        require(judge, age < MURAL_PARCEL_DELAY, "a ball is lost between two panels");
        count_ball(judge, crossing->id, crossing);
        judge->in_mail++;
        return;
    }
    require(judge,
            record->crossing != NULL && record->crossing->until == crossing->until &&
                record->crossing->ball.dx == crossing->ball.dx &&
                record->crossing->ball.dy == crossing->ball.dy,
            "a ball is doubled: two panels disagree about it");
    judge->tally->sights[direction_of(panel, &crossing->ball)] +=
        age == MURAL_PARCEL_DELAY && world_in_play(panel);
}

static void take_census(WallJudge *judge, const Room *room)
{
    const Mural *map = state_at(room, 0);
    judge->census++;
    judge->tick = map->base.tick;
    judge->clock = map->clock;
    judge->found = judge->in_mail = 0;
    uint32_t served = 0;
    for (uint32_t table = 1; table < room_table_count(room); table++) {
        const Mural *panel = state_at(room, table);
        count_own_balls(judge, panel);
        for (uint32_t cell = 0; cell < panel->cell_count; cell++)
            served += panel->cells[cell].served;
    }
    for (uint32_t table = 1; table < room_table_count(room); table++) {
        const Mural *panel = state_at(room, table);
        for (uint32_t i = 0; i < panel->crossing_count; i++) {
            if (mural_crossing_table(panel, &panel->crossings[i]) != table)
                count_leaving_ball(judge, panel, &panel->crossings[i]);
        }
    }
    require(judge, judge->found == served, "the wall has not as many balls as it has served");
}

const char *wall_judge_tick(WallJudge *judge, const Room *room)
{
    const Mural *map = state_at(room, 0);
    require(judge, mural_is_map(map), "the wall has no panels");
    for (uint32_t table = 1; table < room_table_count(room); table++) {
        const Mural *panel = state_at(room, table);
        require(judge,
                panel->base.tick == map->base.tick && panel->clock == map->clock &&
                    panel->base.contest.last_tick == map->base.contest.last_tick,
                "the panels are not at one tick");
    }
    if (map->base.tick != judge->tick)
        take_census(judge, room);
    return judge->fault;
}

const char *wall_judge_restored(WallJudge *judge, const Room *room, bool saved)
{
    uint32_t undone = judge->tick - state_at(room, 0)->base.tick;
    require(judge, undone <= (saved ? 0 : MOST_UNDONE_TICKS), "a restart has undone too much");
    /* What is known of each ball's past may have been undone too. */
    judge->census++;
    take_census(judge, room);
    judge->tally->sights[WALL_RESTORED_PARCEL] += judge->in_mail;
    return wall_judge_tick(judge, room);
}

static void judge_map(WallJudge *judge, const Room *room)
{
    const Mural *map = state_at(room, 0);
    uint32_t broken = 0;
    for (uint32_t table = 1; table < room_table_count(room); table++) {
        const Mural *panel = state_at(room, table);
        for (uint32_t i = 0; i < panel->cell_count * MURAL_BRICK_ROWS; i++) {
            uint32_t cell = i / MURAL_BRICK_ROWS, row = i % MURAL_BRICK_ROWS;
            uint8_t standing = mural_standing_bricks(panel, cell, row);
            require(judge,
                    map->map[mural_cell_on_wall(panel, cell) * MURAL_BRICK_ROWS + row] == standing,
                    "the map has other bricks than the panels");
            broken += MURAL_BRICK_COLUMNS - (uint32_t)__builtin_popcount(standing);
        }
    }
    require(judge, map->broken == broken, "the meter has miscounted");
}

static void keep_replay(void *file, const StoreReply *reply)
{
    *(Buffer *)file = replay_file_create(reply->file, reply->json);
}

static void watch_replay(WallJudge *judge, Client *client, const Mural *end)
{
    const Frame *frame = client_frame(client, 0);
    double duration_ms = frame->duration_ms;
    uint32_t broken = 0;
    for (int glance = 0; glance <= REPLAY_GLANCES; glance++) {
        client_seek(client, duration_ms * glance / REPLAY_GLANCES);
        frame = client_frame(client, glance);
        require(judge, frame->scene != NULL && frame->shapes.count > 0, "the replay does not play");
        if (judge->fault != NULL)
            return;
        const Mural *shown = frame->view.state;
        require(judge, glance > 0 ? shown->broken >= broken : shown->broken == 0,
                "the replay does not show the wall being uncovered");
        broken = shown->broken;
    }
    require(judge, memory_equal(((const Mural *)frame->view.state)->map, end->map, end->map_count),
            "the replay does not end on the wall as it was left");
}

const char *wall_judge_end(WallJudge *judge, const Room *room, Venue *venue, const char *replay)
{
    judge_map(judge, room);
    Buffer file = {0};
    venue_read(venue, (StoreQuery){.kind = READ_REPLAY, .key = replay}, keep_replay, &file);
    require(judge, file.size <= MAX_REPLAY_BYTES, "the replay is too large");
    if (file.size > judge->tally->largest_replay)
        judge->tally->largest_replay = file.size;
    Client *client = client_create(reallocate(NULL, client_size()));
    client_set_viewport(client, (Viewport){.area = {0, 0, 1280, 720}});
    client_play_replay(client, buffer_bytes(&file), 0);
    watch_replay(judge, client, state_at(room, 0));
    free(client);
    buffer_free(&file);
    return judge->fault;
}
