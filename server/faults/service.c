#include "server/faults/service.h"

#include <stdio.h>
#include <stdlib.h>

#include "common/worlds.h"
#include "server/base/allocate.h"
#include "server/base/log.h"
#include "server/base/trap.h"
#include "server/faults/scenario_folder.h"
#include "server/sim/scenario_call.h"

typedef struct Faults {
    ScenarioFolder folder;
    uint64_t counts[FAULT_CAUSES];
    bool is_trying_worlds;
} Faults;

static void report(void *context, const Fault *fault)
{
    Faults *faults = context;
    const World *world = fault->call->world;
    const char *function = CALL_NAMES[fault->function], *cause = FAULT_CAUSE_NAMES[fault->cause];
    faults->counts[fault->cause]++;
    char name[2 * WORLD_NAME_SIZE], about[2 * FAULT_SENTENCE_SIZE];
    snprintf(name, sizeof name, "%s%s%s", world->name, world->mode[0] != '\0' ? "/" : "",
             world->mode);
    snprintf(about, sizeof about, "world %s, seed %u, tick %u: %s in %s: %s", name, fault->seed,
             fault->tick, cause, function, fault->sentence);
    const char *room = trap_blamed();
    /* Each function has rate limits of its own, so a flood from one hides no other. */
    log_kind(LOG_LEVEL_ERROR, &CALL_NAMES[fault->function], "a game has failed%s%s: %s",
             faults->is_trying_worlds ? " in the start-up check"
             : room != NULL           ? " in room "
                                      : "",
             room != NULL ? room : "", about);

    char file[SCENARIO_NAME_SIZE];
    snprintf(file, sizeof file, "%s-%s-%s", name, function, cause);
    if (!fault->presumed && scenario_folder_takes(&faults->folder, file))
        scenario_folder_write(&faults->folder, file, scenario_of_fault(fault, about), function);
}

static void write_metrics(void *context, MetricsPage *page)
{
    const Faults *faults = context;
    metrics_family(page, "carom_world_faults_total", "counter",
                   "Games that a fault in their world's rules has ended.");
    for (int cause = 0; cause < FAULT_CAUSES; cause++)
        metrics_sample(page, "cause", FAULT_CAUSE_NAMES[cause], (double)faults->counts[cause]);
}

/* A new game fills with bots, one in each tick. */
static void try_world(Guard *guard, const World *world)
{
    Setup setup = setup_default(world);
    uint32_t seats = world_max_players(world);
    Table *table = table_create(
        &(TableDef){.world = world, .seats = seats, .setup = &setup, .seed = 1, .guard = guard});
    for (uint32_t bots = 1; bots <= seats && !table_has_ended(table); bots++) {
        table_end_tick(table);
        table_set_bots(table, bots, SKILL_NORMAL);
        table_step(table);
    }
    table_destroy(table);
}

static bool start(Server *server, void **self)
{
    Faults *faults = *self = allocate(sizeof *faults);
    scenario_folder_start(&faults->folder, server->loop, server->settings->data);
    Guard *guard = hub_guard(server->hub);
    guard_listen(guard, report, faults);
    metrics_add_source(server->metrics, write_metrics, faults);
    faults->is_trying_worlds = true;
    for (const World *const *world = WORLDS; *world != NULL; world++)
        try_world(guard, *world);
    faults->is_trying_worlds = false;
    return true;
}

const Service FAULTS_SERVICE = {.start = start, .destroy = free};
