/* Loads one server on loopback as a Plan says, and prints what it measured as a line of JSON. */
#include <err.h>
#include <math.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/epoll.h>

#include "common/random.h"
#include "tests/bench/load/client.h"

enum {
    EVENT_BATCH = 64,
    MAX_ARRIVING = 256, /* more at once could overflow a server's listen queue */
    ARRIVAL_PATIENCE_MS = 60000,
    SEATING_PATIENCE_MS = 10000,
    SAMPLED_ROOMS = 4,
    SAMPLED_SPECTATORS = 8,
};

/* When a player next steers and pings, in milliseconds from the start. */
typedef struct Agenda {
    double input_ms, ping_ms;
} Agenda;

typedef struct Load {
    Plan plan;
    int poller;
    Client *clients; /* the players first */
    Client host;
    RoomAudit *rooms; /* in a party: the waiting room, and then each table */
    int player_count, client_count;
    int seated, tables; /* in a party */
    int opened, arriving, lost;
    double start_ms;
    Agenda *agendas; /* one for each player */
    double scanned_ms;
    Random random;
    Tally tally;
} Load;

static void *zeroed(size_t count, size_t size)
{
    void *memory = calloc(count, size);
    if (!memory)
        err(1, "calloc");
    return memory;
}

/* Two players in each of a few rooms, so that they can be compared, and spectators spread out. */
static bool is_sampled(const Load *load, int index)
{
    const Plan *plan = &load->plan;
    if (index < load->player_count)
        return index % plan->players < 2 && index / plan->players < SAMPLED_ROOMS;
    int spectator_count = load->client_count - load->player_count;
    return (index - load->player_count) % (spectator_count / SAMPLED_SPECTATORS + 1) == 0;
}

static void create_clients(Load *load)
{
    const Plan *plan = &load->plan;
    load->player_count = plan->rooms * plan->players;
    load->client_count = load->player_count + plan->rooms * plan->spectators;
    load->clients = zeroed(load->client_count, sizeof(Client));
    load->agendas = zeroed(load->player_count, sizeof(Agenda));
    load->rooms = zeroed(plan->party ? 1 + load->player_count : plan->rooms, sizeof(RoomAudit));
    for (int i = 0; i < load->client_count; i++) {
        Client *client = &load->clients[i];
        client->is_player = i < load->player_count;
        client->room = client->is_player ? i / plan->players : i % plan->rooms;
        client->audit.room = &load->rooms[plan->party ? 0 : client->room];
        if (!plan->party && is_sampled(load, i))
            audit_sample(&client->audit);
    }
}

/* The stream of a guest who is given a seat begins anew, and is that table's. */
static void follow_to_table(void *context, Client *client)
{
    Load *load = context;
    if (client->audit.room != &load->rooms[0])
        return;
    if (client->table < 0 || client->table >= load->player_count)
        errx(1, "a guest was seated at table %d", client->table + 1);
    client->audit = (Audit){.room = &load->rooms[1 + client->table], .seat = client->audit.seat};
    /* At a panel, only the state tells a player where their pointer belongs. */
    bool is_needed = load->plan.world->panels != NULL && !client->audit.room->is_decoded;
    if (is_needed || (client->table < SAMPLED_ROOMS && client->audit.seat < 2))
        audit_sample(&client->audit);
    load->seated++;
    load->tables = client->table < load->tables ? load->tables : client->table + 1;
}

static void open_client(Load *load, Client *client)
{
    client->on_seated = load->plan.party ? follow_to_table : NULL;
    client->context = load;
    client_open(client, &load->plan);
    load->arriving++;
    struct epoll_event event = {.events = EPOLLIN, .data.ptr = client};
    if (epoll_ctl(load->poller, EPOLL_CTL_ADD, client->socket, &event) < 0)
        err(1, "epoll_ctl");
}

static void read_client(Load *load, Client *client)
{
    ClientPhase before = client->phase;
    client_read(client, &load->plan, &load->tally);
    load->arriving -= before < CLIENT_STREAMING && client->phase >= CLIENT_STREAMING;
    load->lost += before != CLIENT_LOST && client->phase == CLIENT_LOST;
}

/* Whether it is time, and if so when next. A newcomer begins at a moment of its own, and the
 * intervals vary by `spread`, so that no two players keep step. */
static bool is_due(double *due_ms, double now_ms, double interval_ms, double spread, Random *random)
{
    if (*due_ms == 0)
        *due_ms = now_ms + interval_ms * random_next(random);
    if (now_ms < *due_ms)
        return false;
    *due_ms += interval_ms * random_between(random, 1 - spread, 1 + spread);
    return true;
}

static bool is_at_table(const Client *client)
{
    return client->audit.seat != NOT_SEATED && client->audit.started;
}

/* Each player sweeps the board at a pace of its own. */
static void send_inputs(Load *load)
{
    const Plan *plan = &load->plan;
    Random *random = &load->random;
    double now_ms = clock_ms() - load->start_ms;
    if (now_ms - load->scanned_ms < 0.25)
        return;
    load->scanned_ms = now_ms;
    double spread = plan->inputs < TICKS_PER_SECOND ? 0.5 : 0;
    for (int i = 0; i < load->player_count; i++) {
        Client *client = &load->clients[i];
        Agenda *agenda = &load->agendas[i];
        if (client->phase != CLIENT_STREAMING || (plan->party && !is_at_table(client)))
            continue;
        if (is_due(&agenda->input_ms, now_ms, 1000.0 / plan->inputs, spread, random)) {
            double turn = i + now_ms / 1000 * (1 + i % 7 * 0.2);
            client_steer(client, plan, vec2(sin(turn), cos(0.7 * turn)),
                         100 * random_next(random) < plan->late_percent, &load->tally);
        }
        if (is_due(&agenda->ping_ms, now_ms, 1000.0 / PINGS_PER_SECOND, 0.05, random))
            client_ping(client, plan, &load->tally);
    }
}

static void poll_once(Load *load)
{
    struct epoll_event events[EVENT_BATCH];
    int count = epoll_wait(load->poller, events, EVENT_BATCH, 1);
    for (int i = 0; i < count; i++)
        read_client(load, events[i].data.ptr);
    /* One board's players must not wait in this program's queue behind its whole crowd. */
    if (count == EVENT_BATCH && load->plan.rooms == 1) {
        for (int i = 0; i < load->player_count && i < load->opened; i++)
            read_client(load, &load->clients[i]);
    }
    send_inputs(load);
}

static void run_for(Load *load, double duration_ms)
{
    for (double end_ms = clock_ms() + duration_ms; clock_ms() < end_ms;)
        poll_once(load);
}

/* Opens clients up to index `end`, evenly over `duration_ms`, and waits until each has a state. */
static void admit(Load *load, int end, double duration_ms)
{
    double start_ms = clock_ms();
    int first = load->opened;
    while (load->opened < end || load->arriving > 0) {
        double elapsed_ms = clock_ms() - start_ms;
        if (elapsed_ms > duration_ms + ARRIVAL_PATIENCE_MS)
            errx(1, "%d clients never got a snapshot", end - load->opened + load->arriving);
        double due = duration_ms > 0 ? first + (end - first) * elapsed_ms / duration_ms : end;
        for (int i = 0; i < 8 && load->opened < fmin(due, end) && load->arriving < MAX_ARRIVING;
             i++)
            open_client(load, &load->clients[load->opened++]);
        poll_once(load);
    }
}

/* Its guests arrive in the waiting room, and the host then starts the first round. */
static void gather_party(Load *load)
{
    load->host.is_host = true;
    open_client(load, &load->host);
    admit(load, 0, 0);
    admit(load, load->player_count, 0);
    client_start_party(&load->host);
    for (double end_ms = clock_ms() + SEATING_PATIENCE_MS; load->seated < load->player_count;) {
        if (clock_ms() > end_ms)
            errx(1, "the party seated %d of %d guests", load->seated, load->player_count);
        poll_once(load);
    }
}

/* A client that is sent nothing more misses no tick that its own stream could show. */
static double longest_silence_ms(const Load *load)
{
    double now_ms = clock_ms(), longest_ms = 0;
    for (int i = 0; i < load->client_count; i++) {
        if (load->clients[i].phase == CLIENT_STREAMING)
            longest_ms = fmax(longest_ms, now_ms - load->clients[i].last_snapshot_ms);
    }
    return longest_ms;
}

int main(int count, char **arguments)
{
    static Load load;
    load.plan = plan_from_arguments(count, arguments);
    load.poller = epoll_create1(0);
    load.start_ms = clock_ms();
    create_clients(&load);
    signal(SIGPIPE, SIG_IGN);
    const Plan *plan = &load.plan;
    int pid = plan->server_pid;

    printf("{\"idleKib\":%ld,", resident_kib(pid));
    if (plan->party)
        gather_party(&load);
    admit(&load, load.player_count, 0);
    if (plan->arrival_ms > 0) {
        run_for(&load, plan->warm_up_ms);
        printf("\"playersOnlyKib\":%ld,", resident_kib(pid));
    }
    tally_start(&load.tally, pid);
    admit(&load, load.client_count, plan->arrival_ms);
    tally_print(&load.tally, "arrival", pid);

    run_for(&load, plan->warm_up_ms);
    tally_start(&load.tally, pid);
    run_for(&load, plan->measure_ms);
    double silence_ms = longest_silence_ms(&load);
    printf(",");
    tally_print(&load.tally, "steady", pid);
    printf(",\"tables\":%d", plan->party ? load.tables : plan->rooms);
    printf(",\"silenceMaxMs\":%.1f,\"players\":%d,\"clients\":%d,\"lost\":%d}\n", silence_ms,
           load.player_count, load.client_count, load.lost);
    return 0;
}
