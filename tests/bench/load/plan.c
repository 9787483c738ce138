#include "tests/bench/load/plan.h"

#include <err.h>
#include <stdlib.h>
#include <string.h>

#include "common/worlds.h"
#include "common/worlds/breakout/classic/breakout.h"
#include "proto/input_message.h"

static _Noreturn void usage(const char *culprit)
{
    errx(
        2,
        "cannot use %s\nusage: load carom|plain|colyseus --port N --pid N [--rooms N] "
        "[--players N] [--spectators N] [--rate N] [--inputs N] [--late-percent N] [--news 1] "
        "[--batch N] [--party 1] [--mode ring|catch|feast|mural] [--warm-up-ms N] [--measure-ms N] "
        "[--arrival-ms N]",
        culprit);
}

static Dialect dialect_named(const char *name)
{
    static const char *const names[] = {"carom", "plain", "colyseus"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (strcmp(name, names[i]) == 0)
            return (Dialect)i;
    }
    usage(name);
}

static const World *contest_named(const char *mode)
{
    for (const World *const *world = WORLDS; *world != NULL; world++) {
        if ((*world)->seconds > 0 && strcmp((*world)->mode, mode) == 0)
            return *world;
    }
    usage(mode);
}

static int *setting_named(Plan *plan, const char *flag)
{
    const struct {
        const char *flag;
        int *value;
    } settings[] = {
        {"--port", &plan->port},
        {"--pid", &plan->server_pid},
        {"--rooms", &plan->rooms},
        {"--players", &plan->players},
        {"--spectators", &plan->spectators},
        {"--rate", &plan->rate},
        {"--inputs", &plan->inputs},
        {"--late-percent", &plan->late_percent},
        {"--news", &plan->news},
        {"--batch", &plan->batch},
        {"--party", &plan->party},
        {"--warm-up-ms", &plan->warm_up_ms},
        {"--measure-ms", &plan->measure_ms},
        {"--arrival-ms", &plan->arrival_ms},
    };
    for (size_t i = 0; i < COUNT_OF(settings); i++) {
        if (strcmp(flag, settings[i].flag) == 0)
            return settings[i].value;
    }
    usage(flag);
}

static int whole_number(const char *text)
{
    char *end;
    long value = strtol(text, &end, 10);
    if (end == text || *end != '\0' || value < 0 || value > 1 << 22)
        usage(text);
    return (int)value;
}

Plan plan_from_arguments(int count, char **arguments)
{
    if (count < 2 || count % 2 != 0)
        usage("these arguments");
    Plan plan = {.dialect = dialect_named(arguments[1]),
                 .rooms = 1,
                 .players = 4,
                 .inputs = 10,
                 .batch = 1,
                 .world = &BREAKOUT_WORLD,
                 .warm_up_ms = 3500,
                 .measure_ms = 4000};
    for (int i = 2; i < count; i += 2) {
        if (strcmp(arguments[i], "--mode") == 0)
            plan.world = contest_named(arguments[i + 1]);
        else
            *setting_named(&plan, arguments[i]) = whole_number(arguments[i + 1]);
    }
    if (plan.batch < 1 || plan.batch > MAX_BATCH_INPUTS)
        usage("that --batch");
    plan.party = plan.party && plan.dialect == DIALECT_CAROM;
    if (plan.port == 0 || plan.server_pid == 0 || plan.rooms == 0 || plan.inputs == 0)
        usage("0 for --port, --pid, --rooms or --inputs");
    return plan;
}
