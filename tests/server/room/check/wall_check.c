#include "tests/server/room/check/wall_check.h"

#include <stdio.h>

#include "common/random.h"
#include "tests/server/room/check/wall_game.h"

enum {
    TWINS_EVERY = 10,
    FULL_LENGTH_EVERY = 50,
    LARGER_EVERY = 20,
};

static const char *const SIGHT_NAMES[WALL_SIGHT_COUNT] = {
    "balls that crossed to the panel on the left",
    "to the one on the right",
    "to the one above",
    "to the one below",
    "late inputs that were forgiven",
    "that were not",
    "stalls",
    "latecomers",
    "drops",
    "kicks",
    "pauses",
    "restarts",
    "kills",
    "balls that were in the mail of a restored checkpoint",
    "walls that were the same with late inputs as with punctual ones",
};

/* Most are short and small. Balls rise through the bricks only in a longer game. */
static WallGameDef game_for(CheckDef def, uint32_t seed)
{
    Random random = {.seed = seed};
    uint32_t most_guests = seed % LARGER_EVERY == 3 ? 250 : 45;
    uint32_t usual_seconds = def.guests != 0 ? 20 : 5 + random_below(&random, 3);
    return (WallGameDef){
        .seed = seed,
        .guests = def.guests != 0 ? def.guests
                                  : MAX_SEATS + 1 + random_below(&random, most_guests - MAX_SEATS),
        .seconds = def.seconds != 0                ? def.seconds
                   : seed % FULL_LENGTH_EVERY == 1 ? 90
                                                   : usual_seconds,
        .teams = seed % 3 == 0 ? 2 + random_below(&random, 3) : 0,
        .mirrored = def.mirror_every != 0 && seed % def.mirror_every == 0,
        .delivery = DELIVERY_ROUGH};
}

static bool report(uint32_t seed, const char *fault)
{
    if (fault != NULL)
        printf("seed %u: %s\n", seed, fault);
    fflush(stdout);
    return fault == NULL;
}

static bool check_twins(WallGameDef def, WallTally *tally)
{
    WallOutcome twins[2];
    def.mirrored = false;
    for (int late = 0; late < 2; late++) {
        def.delivery = late ? DELIVERY_FORGIVEN : DELIVERY_PUNCTUAL;
        twins[late] = wall_game_play(def, tally);
        if (!report(def.seed, twins[late].fault))
            return false;
    }
    bool same = twins[0].hash == twins[1].hash;
    tally->sights[WALL_TWIN] += same;
    return report(def.seed, same ? NULL : "late inputs that were forgiven gave another wall");
}

CheckReport check_walls(CheckDef def)
{
    CheckReport result = {0};
    WallTally tally = {0};
    for (uint32_t seed = def.first_seed; seed - def.first_seed < def.runs; seed++) {
        if (def.begins != NULL)
            def.begins(seed);
        WallGameDef game = game_for(def, seed);
        result.failures += !report(seed, wall_game_play(game, &tally).fault) ||
                           (seed % TWINS_EVERY == 2 && !check_twins(game, &tally));
    }
    for (int sight = 0; sight < WALL_SIGHT_COUNT; sight++) {
        printf("%9u %s\n", tally.sights[sight], SIGHT_NAMES[sight]);
        result.unseen += tally.sights[sight] == 0;
    }
    printf("%9zu bytes in the largest replay\n", tally.largest_replay);
    printf("%u of %u runs failed\n", result.failures, def.runs);
    return result;
}
