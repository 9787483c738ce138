#include "tests/server/room/party/crowd/hall.h"

#include <err.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <sys/epoll.h>
#include <time.h>

#include "server/audience/tally.h"
#include "server/base/allocate.h"
#include "server/base/clock.h"

enum {
    EVENT_BATCH = 64,
    MAX_ARRIVING = 256, /* more at once could overflow the listen queue */
    PATIENCE_MS = 60000,
    /* Together, just under the 240 messages a second for which a connection is closed. */
    BATCHES_PER_SECOND = TICKS_PER_SECOND / BATCH_TICKS,
    FASTEST_CHEERS_PER_SECOND = 210,
};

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
    bool steer = is_due(&hall->steered_ms, BATCHES_PER_SECOND);
    bool cheer = hall->cheering && is_due(&hall->cheered_ms, FASTEST_CHEERS_PER_SECOND);
    for (int i = 0; i < hall->guests; i++) {
        Member *guest = guest_at(hall, i);
        /* The players must not wait in this program's queue behind the whole crowd. */
        if (guest->plays && count == EVENT_BATCH && hall->spectators > 0)
            member_read(guest, &hall->takings);
        if (guest->plays && guest->in_step && steer)
            member_steer(guest, i + clock_ms() / 700);
        if (guest->streaming && cheer)
            member_say(guest, "{\"type\":\"cheer\",\"cheer\":%d}", i % CHEER_KINDS);
        hall->takings.cheers_sent += guest->streaming && cheer;
    }
}

void hall_run(Hall *hall, double duration_ms)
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

void hall_admit_guests(Hall *hall, int total, double duration_ms)
{
    for (double gap_ms = duration_ms / (total - hall->guests); hall->guests < total;) {
        open_member(hall, guest_at(hall, hall->guests++), MEMBER_GUEST);
        hall_run(hall, gap_ms);
    }
    wait_for_arrivals(hall, 0);
}

static void admit_spectators(Hall *hall)
{
    for (int i = 0; i < hall->spectators; i++) {
        open_member(hall, guest_at(hall, hall->most_guests + i), MEMBER_SPECTATOR);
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

void hall_begin_stage(Hall *hall)
{
    hall->takings = (Takings){.arriving = hall->takings.arriving};
    hall->stage_ms = clock_ms();
    hall->stage_cpu_ms = server_cpu_ms(hall);
}

void hall_end_stage(Hall *hall, const char *name)
{
    const Takings *takings = &hall->takings;
    printf("{\"stage\":\"%s\",\"ms\":%.0f,\"cpuMs\":%.0f,\"gapMaxMs\":%.1f,", name,
           clock_ms() - hall->stage_ms, server_cpu_ms(hall) - hall->stage_cpu_ms,
           takings->longest_gap_ms);
    printf("\"playerTicks\":%" PRIu64 ",\"missedTicks\":%" PRIu64 ",\"messages\":%" PRIu64
           ",\"bytes\":%" PRIu64 ",\"cheersSent\":%" PRIu64 ",\"cheersShown\":%" PRIu64
           ",\"resultsId\":\"%s\"}\n",
           takings->player_ticks, takings->missed_ticks, takings->spectator_messages,
           takings->spectator_bytes, takings->cheers_sent, takings->cheers_shown,
           hall->members[0].results_id);
    fflush(stdout);
    hall_begin_stage(hall);
}

void hall_command(Hall *hall, const char *name)
{
    member_say(&hall->members[0], "{\"type\":\"command\",\"command\":\"%s\"}", name);
}

void hall_open(Hall *hall, const char *rounds)
{
    hall->poller = epoll_create1(0);
    hall->members = allocate((size_t)(1 + hall->most_guests + hall->spectators) * sizeof(Member));
    hall->members[0].rounds = rounds;
    open_member(hall, &hall->members[0], MEMBER_HOST);
    wait_for_arrivals(hall, 0);
    admit_spectators(hall);
}

void hall_drop_guests(Hall *hall)
{
    for (int i = 0; i < hall->guests; i++)
        member_drop(guest_at(hall, i));
    for (int i = 0; i < hall->guests; i++) {
        open_member(hall, guest_at(hall, i), MEMBER_GUEST);
        wait_for_arrivals(hall, MAX_ARRIVING);
    }
    wait_for_arrivals(hall, 0);
}
