/* carom-bot: lets its clients in a few at a time, keeps them going, and reports. */

#include <inttypes.h>
#include <math.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/resource.h>

#include "clients/bot/bot_client.h"
#include "clients/bot/party_host.h"
#include "clients/bot/report.h"
#include "clients/native/program.h"

enum {
    MAX_JOINING = 128, /* at one time, so that the server's backlog does not overflow */
    JOIN_PATIENCE_MS = 15000,
    SPARE_DESCRIPTORS = 32,
    SPECTATOR_UPDATE_TICKS = 15,
};

typedef struct BotRun {
    RunContext context;
    PartyHost host;
    BotClient *clients; /* the players of all rooms, then the spectators */
    int player_count, count, started;
    double next_tick_ms;
    uint64_t tick;
} BotRun;

static volatile sig_atomic_t interrupted;

static void on_signal(int number)
{
    (void)number;
    interrupted = 1;
}

static bool allow_descriptors(int connections)
{
    struct rlimit limit;
    rlim_t needed = (rlim_t)connections + SPARE_DESCRIPTORS;
    if (getrlimit(RLIMIT_NOFILE, &limit) != 0)
        return true;
    /* Twice over, as a link that is replaced may take a moment to close. */
    if (limit.rlim_cur < 2 * needed)
        limit.rlim_cur = limit.rlim_max < 2 * needed ? limit.rlim_max : 2 * needed;
    if (limit.rlim_cur >= needed && setrlimit(RLIMIT_NOFILE, &limit) == 0)
        return true;
    program_log("%d clients need more open files than are allowed. Raise the limit (ulimit -n "
                "%ju), or ask for fewer.",
                connections, (uintmax_t)needed);
    return false;
}

static int count_in_state(const BotRun *run, int from, int to, BotClientState state)
{
    int count = 0;
    for (int i = from; i < to && i < run->started; i++)
        count += run->clients[i].state == state;
    return count;
}

static void tick(BotRun *run, bool everyone)
{
    const double tick_ms = 1000.0 / TICKS_PER_SECOND;
    run->next_tick_ms = scalar_max(run->next_tick_ms + tick_ms, monotonic_ms());
    network_run_until(run->context.network, run->next_tick_ms);
    party_host_update(&run->host, monotonic_ms());
    everyone |= ++run->tick % SPECTATOR_UPDATE_TICKS == 0;
    for (int i = 0; i < run->started && (everyone || i < run->player_count); i++)
        bot_client_update(&run->clients[i], monotonic_ms());
}

static void start_next(BotRun *run)
{
    int rooms = run->context.options->rooms;
    int index = run->started++;
    bot_client_start(&run->clients[index], &run->context, index % rooms, index / rooms);
}

static bool is_dead_end(const RunContext *context)
{
    return !context->reached && context->failure.kind != FAILURE_NONE;
}

/* The first goes alone: one client is enough to find that there is no server. */
static void let_in(BotRun *run)
{
    int settled = 0;
    double progress_ms = monotonic_ms();
    while (settled < run->count && !interrupted && !is_dead_end(&run->context) &&
           monotonic_ms() - progress_ms < JOIN_PATIENCE_MS) {
        while (run->started < run->count &&
               run->started - settled < (run->context.reached ? MAX_JOINING : 1))
            start_next(run);
        tick(run, true);
        int now_settled = run->started - count_in_state(run, 0, run->count, BOT_CLIENT_JOINING);
        if (now_settled > settled)
            progress_ms = monotonic_ms();
        settled = now_settled;
    }
}

/* Returns the seconds that it lasted. The rush of joining is left out of the figures. */
static double measure(BotRun *run)
{
    RunTally *tally = &run->context.tally;
    memory_clear(&tally->players, sizeof tally->players);
    memory_clear(&tally->spectators, sizeof tally->spectators);
    memory_clear(&tally->round_trips, sizeof tally->round_trips);
    for (int i = 0; i < run->started; i++)
        run->clients[i].meter.has_message = false;

    double start_ms = monotonic_ms();
    while (!interrupted && monotonic_ms() - start_ms < 1000 * run->context.options->seconds) {
        tick(run, false);
        if (run->tick % SPECTATOR_UPDATE_TICKS == 0 &&
            count_in_state(run, 0, run->count, BOT_CLIENT_REFUSED) == run->count)
            break;
    }
    return (monotonic_ms() - start_ms) / 1000;
}

static bool conclude(const BotRun *run, double seconds)
{
    const Options *options = run->context.options;
    const RunTally *tally = &run->context.tally;
    UrlText link = address_lobby(&options->address);
    Report report = {
        .link = link.text,
        .rooms = options->rooms,
        .seconds = seconds,
        .players = {run->player_count,
                    count_in_state(run, 0, run->player_count, BOT_CLIENT_PLACED)},
        .spectators = {run->count - run->player_count,
                       count_in_state(run, run->player_count, run->count, BOT_CLIENT_PLACED)},
        .tally = tally,
    };
    for (int i = 0; i < run->started; i++)
        if (run->clients[i].best_score > report.best_score)
            report.best_score = run->clients[i].best_score;
    (options->json ? report_print_json : report_print)(&report);

    for (const ProblemCount *problem = tally->problems;
         problem < tally->problems + tally->problem_count; problem++)
        program_log("%" PRIu64 " x %s: %s", problem->count, problem->code, problem->message);
    int missing = run->count - report.players.placed - report.spectators.placed;
    if (missing > 0)
        program_log("%d of %d clients had no place at the end. The server's log may say why.",
                    missing, run->count);
    return missing == 0;
}

static bool open_party(BotRun *run)
{
    party_host_start(&run->host, &run->context);
    while (run->host.connection && !run->host.is_open && !interrupted)
        tick(run, false);
    return run->host.is_open;
}

static bool perform(BotRun *run, Options *options)
{
    if (options->hosts && !open_party(run))
        return false;
    let_in(run);
    Failure failure = run->context.failure;
    if (is_dead_end(&run->context) && failure.kind == FAILURE_STATUS && failure.status == 404 &&
        options->may_be_short_link && address_read_as_short_link(&options->address)) {
        bot_client_stop(&run->clients[--run->started]);
        run->context = (RunContext){.options = options, .network = run->context.network};
        let_in(run);
    }
    if (is_dead_end(&run->context)) {
        program_log("%s",
                    failure_describe(run->context.failure, &run->context.options->address).text);
        return false;
    }
    bool anyone = count_in_state(run, 0, run->count, BOT_CLIENT_PLACED) > 0;
    if (anyone && isinf(run->context.options->seconds)) {
        WebAddress first = options_room(run->context.options, 0);
        program_log("Joined %s. Ctrl+C stops and reports.", address_invitation(&first).text);
    }
    return conclude(run, anyone ? measure(run) : 0);
}

int main(int argc, char **argv)
{
    Options options = options_read(argc, argv);
    int count = options.rooms * (options.players + options.spectators);
    if (!allow_descriptors(count))
        return EXIT_FAILURE;
    EventLoop network;
    const char *problem = network_start(&network, CONNECTION_PROTOCOLS);
    if (problem) {
        program_log("%s", problem);
        return EXIT_FAILURE;
    }
    signal(SIGINT, on_signal);
    signal(SIGTERM, on_signal);

    BotRun *run = must_have(calloc(1, sizeof *run));
    run->context.options = &options;
    run->context.network = &network;
    run->clients = must_have(calloc((size_t)count, sizeof *run->clients));
    run->player_count = options.rooms * options.players;
    run->count = count;
    bool succeeded = perform(run, &options);

    for (int i = 0; i < run->started; i++)
        bot_client_stop(&run->clients[i]);
    party_host_stop(&run->host);
    bot_clients_forget_squads(&run->context);
    network_stop(&network);
    free(run->clients);
    free(run);
    return succeeded ? EXIT_SUCCESS : EXIT_FAILURE;
}
