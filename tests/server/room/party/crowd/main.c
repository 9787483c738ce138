/* crowd PORT PID SPECTATORS SECONDS: fills a party on loopback, and prints a line of JSON for each
 * stage: what its players and spectators got, and what the server spent. */
#include <err.h>
#include <inttypes.h>
#include <math.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/epoll.h>
#include <time.h>

#include "server/audience/tally.h"
#include "server/base/allocate.h"
#include "server/base/clock.h"
#include "server/room/guests.h"
#include "tests/server/room/party/crowd/member.h"

enum {
    EVENT_BATCH = 64,
    MAX_ARRIVING = 256, /* more at once could overflow the listen queue */
    PATIENCE_MS = 60000,
    /* Together, just under the 240 messages a second for which a connection is closed. */
    INPUTS_PER_SECOND = 10,
    FASTEST_CHEERS_PER_SECOND = 220,
};

typedef struct Hall {
    int port, server_pid, poller;
    Member *members; /* the host, the guests, and then the spectators */
    int guests, spectators;
    bool cheering;
    double steered_ms, cheered_ms;
    double stage_ms, stage_cpu_ms;
    Takings takings;
} Hall;

static Member *guest_at(Hall *hall, int index)
{
    return &hall->members[1 + index];
}

static void open_member(Hall *hall, Member *member, MemberKind kind)
{
    member_open(member, kind, hall->port);
    hall->takings.arriving++;
    struct epoll_event event = {.events = EPOLLIN, .data.ptr = member};
    if (epoll_ctl(hall->poller, EPOLL_CTL_ADD, member->socket, &event) < 0)
        err(1, "epoll_ctl");
}

/* A beat that this program was too busy for is not made up. */
static bool is_due(double *last_ms, double per_second)
{
    double interval_ms = 1000 / per_second;
    if (clock_ms() - *last_ms < interval_ms)
        return false;
    *last_ms = fmax(*last_ms + interval_ms, clock_ms() - interval_ms);
    return true;
}

static void poll_once(Hall *hall)
{
    struct epoll_event events[EVENT_BATCH];
    int count = epoll_wait(hall->poller, events, EVENT_BATCH, 1);
    for (int i = 0; i < count; i++)
        member_read(events[i].data.ptr, &hall->takings);
    bool steer = is_due(&hall->steered_ms, INPUTS_PER_SECOND);
    bool cheer = hall->cheering && is_due(&hall->cheered_ms, FASTEST_CHEERS_PER_SECOND);
    for (int i = 0; i < hall->guests; i++) {
        Member *guest = guest_at(hall, i);
        /* The players must not wait in this program's queue behind the whole crowd. */
        if (guest->plays && count == EVENT_BATCH)
            member_read(guest, &hall->takings);
        if (guest->plays && steer)
            member_say(guest, "{\"type\":\"input\",\"target\":%.2f}", sin(i + clock_ms() / 700));
        if (guest->streaming && cheer)
            member_say(guest, "{\"type\":\"cheer\",\"cheer\":%d}", i % CHEER_KINDS);
        hall->takings.cheers_sent += guest->streaming && cheer;
    }
}

static void run_for(Hall *hall, double duration_ms)
{
    for (double end_ms = clock_ms() + duration_ms; clock_ms() < end_ms;)
        poll_once(hall);
}

static void wait_for_arrivals(Hall *hall, int still_arriving)
{
    for (double end_ms = clock_ms() + PATIENCE_MS; hall->takings.arriving > still_arriving;) {
        if (clock_ms() > end_ms)
            errx(1, "%d clients never got a snapshot", hall->takings.arriving);
        poll_once(hall);
    }
}

static void admit_guests(Hall *hall, int total, double duration_ms)
{
    for (double gap_ms = duration_ms / (total - hall->guests); hall->guests < total;) {
        open_member(hall, guest_at(hall, hall->guests++), MEMBER_GUEST);
        run_for(hall, gap_ms);
    }
    wait_for_arrivals(hall, 0);
}

static void admit_spectators(Hall *hall)
{
    for (int i = 0; i < hall->spectators; i++) {
        open_member(hall, guest_at(hall, MAX_GUESTS + i), MEMBER_SPECTATOR);
        if (i % 8 == 0)
            poll_once(hall);
        wait_for_arrivals(hall, MAX_ARRIVING);
    }
    wait_for_arrivals(hall, 0);
}

static double server_cpu_ms(const Hall *hall)
{
    clockid_t clock;
    struct timespec spent;
    if (clock_getcpuclockid(hall->server_pid, &clock) != 0 || clock_gettime(clock, &spent) != 0)
        errx(1, "the server has gone");
    return (double)spent.tv_sec * 1e3 + (double)spent.tv_nsec / 1e6;
}

static void begin_stage(Hall *hall)
{
    hall->takings = (Takings){.arriving = hall->takings.arriving};
    hall->stage_ms = clock_ms();
    hall->stage_cpu_ms = server_cpu_ms(hall);
}

static void end_stage(Hall *hall, const char *name)
{
    const Takings *takings = &hall->takings;
    printf("{\"stage\":\"%s\",\"ms\":%.0f,\"cpuMs\":%.0f,\"gapMaxMs\":%.1f,", name,
           clock_ms() - hall->stage_ms, server_cpu_ms(hall) - hall->stage_cpu_ms,
           takings->longest_gap_ms);
    printf("\"playerTicks\":%" PRIu64 ",\"missedTicks\":%" PRIu64 ",\"messages\":%" PRIu64
           ",\"bytes\":%" PRIu64 ",\"cheersSent\":%" PRIu64 ",\"cheersShown\":%" PRIu64 "}\n",
           takings->player_ticks, takings->missed_ticks, takings->spectator_messages,
           takings->spectator_bytes, takings->cheers_sent, takings->cheers_shown);
    begin_stage(hall);
}

static void command(Hall *hall, const char *name)
{
    member_say(&hall->members[0], "{\"type\":\"command\",\"command\":\"%s\"}", name);
}

static void play(Hall *hall, double stage_ms)
{
    admit_guests(hall, MAX_SEATS, 0);
    command(hall, "start");
    command(hall, "start");
    run_for(hall, stage_ms / 2);

    begin_stage(hall);
    hall->cheering = true;
    admit_guests(hall, MAX_GUESTS, stage_ms / 2);
    end_stage(hall, "arriving");
    hall->cheering = false;
    run_for(hall, stage_ms);

    begin_stage(hall);
    run_for(hall, stage_ms);
    end_stage(hall, "silent");
    hall->cheering = true;
    run_for(hall, stage_ms);
    end_stage(hall, "cheering");
    command(hall, "skip");
    command(hall, "skip");
    command(hall, "start");
    run_for(hall, stage_ms / 2);
    end_stage(hall, "dealing");
}

int main(int count, char **arguments)
{
    if (count != 5)
        errx(2, "usage: crowd PORT PID SPECTATORS SECONDS");
    signal(SIGPIPE, SIG_IGN);
    static Hall hall;
    hall.port = (int)strtol(arguments[1], NULL, 10);
    hall.server_pid = (int)strtol(arguments[2], NULL, 10);
    hall.spectators = (int)strtol(arguments[3], NULL, 10);
    hall.poller = epoll_create1(0);
    hall.members = allocate((size_t)(1 + MAX_GUESTS + hall.spectators) * sizeof(Member));
    open_member(&hall, &hall.members[0], MEMBER_HOST);
    wait_for_arrivals(&hall, 0);
    admit_spectators(&hall);
    play(&hall, 1000 * strtod(arguments[4], NULL));
    return 0;
}
