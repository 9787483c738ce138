/* crowd cheering|life PORT PID COUNT SECONDS: fills a party on loopback, and prints a line of JSON
 * for each stage: what its players and spectators got, and what the server spent. */
#include <err.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

#include "common/world_base.h"
#include "tests/server/room/party/crowd/hall.h"

#define ROUND(world, mode, more) \
    "{\"world\":\"" world "\",\"mode\":\"" mode "\",\"seconds\":3600" more "}"

enum {
    CHEERING_GUESTS = 128,
};

/* A final for 32, which COUNT spectators watch while all the guests cheer. */
static void cheer(Hall *hall, int spectators, double stage_ms)
{
    hall->most_guests = CHEERING_GUESTS;
    hall->spectators = spectators;
    hall_open(hall, ROUND("breakout", "ring", ",\"best\":32") "," ROUND("circles", "catch",
                                                                        ",\"best\":32"));
    hall_admit_guests(hall, MAX_SEATS, 0);
    hall_command(hall, "start");
    hall_command(hall, "start");
    hall_run(hall, stage_ms / 2);

    hall_begin_stage(hall);
    hall->cheering = true;
    hall_admit_guests(hall, CHEERING_GUESTS, stage_ms / 2);
    hall_end_stage(hall, "arriving");
    hall->cheering = false;
    hall_run(hall, stage_ms);

    hall_begin_stage(hall);
    hall_run(hall, stage_ms);
    hall_end_stage(hall, "silent");
    hall->cheering = true;
    hall_run(hall, stage_ms);
    hall_end_stage(hall, "cheering");
    hall_command(hall, "skip");
    hall_command(hall, "skip");
    hall_command(hall, "start");
    hall_run(hall, stage_ms / 2);
    hall_end_stage(hall, "dealing");
}

static void play_round(Hall *hall, const char *name, double stage_ms, bool drops)
{
    hall_command(hall, "start");
    hall_run(hall, stage_ms / 10);
    hall_command(hall, "start");
    hall_run(hall, 1000.0 * COUNTDOWN_TICKS / TICKS_PER_SECOND + stage_ms / 2);
    if (drops) {
        hall_end_stage(hall, name);
        hall_drop_guests(hall);
        hall_run(hall, stage_ms / 4);
    }
    hall_command(hall, "skip");
    hall_run(hall, stage_ms / 10);
    hall_end_stage(hall, drops ? "all drop and return" : name);
}

/* COUNT guests, from their arrival to the podium. */
static void live(Hall *hall, int guests, double stage_ms)
{
    hall->most_guests = guests;
    hall_open(hall, ROUND("breakout", "ring", "") "," ROUND("circles", "catch", "") "," ROUND(
                        "fishbowl", "feast", "") "," ROUND("breakout", "ring", ",\"best\":8"));
    hall_begin_stage(hall);
    hall_admit_guests(hall, guests, stage_ms);
    hall_end_stage(hall, "arriving");
    play_round(hall, "ring", stage_ms, false);
    play_round(hall, "catch", stage_ms, true);
    play_round(hall, "feast", stage_ms, false);
    play_round(hall, "final", stage_ms, false);
    hall_command(hall, "start");
    hall_run(hall, stage_ms / 5);
    hall_end_stage(hall, "podium");
}

int main(int count, char **arguments)
{
    if (count != 6)
        errx(2, "usage: crowd cheering|life PORT PID COUNT SECONDS");
    signal(SIGPIPE, SIG_IGN);
    static Hall hall;
    hall.port = (int)strtol(arguments[2], NULL, 10);
    hall.server_pid = (int)strtol(arguments[3], NULL, 10);
    (strcmp(arguments[1], "life") == 0 ? live : cheer)(&hall, (int)strtol(arguments[4], NULL, 10),
                                                       1000 * strtod(arguments[5], NULL));
    return 0;
}
