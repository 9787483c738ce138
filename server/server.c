#include "server/server.h"

#include "common/worlds.h"
#include "server/admin/journal.h"
#include "server/admin/service.h"
#include "server/base/entropy.h"
#include "server/base/log.h"
#include "server/base/memory_guard.h"
#include "server/base/trap.h"
#include "server/cluster/service.h"
#include "server/faults/service.h"
#include "server/net/network.h"
#include "server/net/transport.h"
#include "server/site/invitation.h"
#include "server/site/lobby.h"
#include "server/site/page.h"
#include "server/site/status.h"
#include "server/storage/service.h"

#include "server/base/clock.h"
#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    DRAIN_MS = 1000,
};

static const Service *const SERVICES[] = {&FAULTS_SERVICE, &STORAGE_SERVICE, &CLUSTER_SERVICE,
                                          &ADMIN_SERVICE};

typedef enum ProcessStage {
    STAGE_SERVING,
    STAGE_DRAINING,
    STAGE_STOPPED,
} ProcessStage;

typedef struct RunningService {
    const Service *service;
    void *self;
} RunningService;

typedef struct Process {
    Server server;
    ProcessStage stage;
    uv_loop_t loop;
    uv_signal_t interrupt, terminate, hang_up;
    uv_timer_t drain_timer;
    uint64_t signalled_ms;

    Catalogue *catalogue;
    Network *network;
    Pacer pacer;
    Routes routes;
    Metrics metrics;
    Refusals refusals;
    MemoryGuard memory_guard;
    Invitation invitation;

    RunningService services[COUNT_OF(SERVICES)];
    size_t service_count, services_to_drain;
} Process;

/* Starting */

static Bytes find_content(void *context, const World *world, const char *name)
{
    const Process *process = context;
    return catalogue_content(process->catalogue, world_content_kind(world), name);
}

static bool is_name_held(void *context, const char *room)
{
    const Process *process = context;
    return name_map_find(&process->server.held_names, room) != NULL;
}

static void note_refusal(void *context, Refusal reason, const char *address)
{
    Process *process = context;
    refusals_add(&process->refusals, reason, address, NULL);
}

static bool has_memory(void *context, bool opens_room, double now_ms)
{
    Process *process = context;
    return memory_guard_admits(&process->memory_guard, opens_room, now_ms);
}

static void report_level_problem(void *context, const char *problem, bool loaded)
{
    (void)context;
    log_kind(LOG_LEVEL_WARN, NULL, "%s %s", loaded ? "reading past a slip in" : "leaving out",
             problem);
}

static bool install_traps(void)
{
    int error = trap_install();
    if (error != 0)
        log_error("cannot set the timer that ends a world's endless loop: %s", strerror(error));
    return error == 0;
}

static bool load_levels(Process *process)
{
    const FlagList *folders = &process->server.settings->level_folders;
    for (size_t i = 0; i < folders->count; i++) {
        DIR *folder = opendir(folders->items[i]);
        if (folder == NULL) {
            log_error("cannot read --levels %s: %s; give a folder that holds level sets",
                      folders->items[i], strerror(errno));
            return false;
        }
        closedir(folder);
    }
    process->catalogue = catalogue_create(&(CatalogueDef){
        .worlds = WORLDS,
        .folders = (const char *const *)folders->items,
        .folder_count = folders->count,
        .report = report_level_problem,
    });
    return process->catalogue != NULL;
}

static bool create_hub(Process *process)
{
    const Settings *settings = process->server.settings;
    process->memory_guard = memory_guard_start("");
    process->server.hub = hub_create(&(HubDef){
        .transport = NETWORK_TRANSPORT,
        .limits = settings->limits,
        .build = PAGE_BUILD,
        .volatile_storage = settings->redis == NULL && settings->data == NULL,
        .context = process,
        .random = entropy_fill,
        .find_content = find_content,
        .is_name_held = is_name_held,
        .refused = note_refusal,
        .cpu_ms = clock_cpu_ms,
        .has_memory = has_memory,
    });
    journal_observe(process->server.hub);
    return true;
}

static void get_health(void *context, HttpRequest *request)
{
    const Process *process = context;
    const char *problem = process->stage != STAGE_SERVING ? "stopping" : NULL;
    const char *flaw = NULL;
    for (size_t i = 0; i < process->service_count; i++) {
        const RunningService *running = &process->services[i];
        if (problem == NULL && running->service->unready != NULL)
            problem = running->service->unready(running->self);
        if (flaw == NULL && running->service->impaired != NULL)
            flaw = running->service->impaired(running->self);
    }
    if (problem == NULL && http_query(request, "strict") != NULL)
        problem = flaw;
    if (problem != NULL) {
        http_respond_error(request, 503, problem);
        return;
    }
    char body[200];
    snprintf(body, sizeof body, "ok%s%s\n", flaw != NULL ? ", but " : "", flaw != NULL ? flaw : "");
    http_respond(request, &(HttpResponse){.type = HTTP_TEXT, .body = bytes_of_string(body)});
}

static bool create_network(Process *process)
{
    const Server *server = &process->server;
    page_add_route(server->routes);
    process->network = network_create(&(NetworkDef){
        .options = &server->settings->network,
        .silence_timeout_ms = server->settings->limits.silence_timeout_ms,
        .loop = server->loop,
        .hub = server->hub,
        .pacer = &process->pacer,
        .routes = server->routes,
        .refusals = &process->refusals,
    });
    if (process->network == NULL)
        return false;

    process->invitation =
        (Invitation){&server->settings->network, network_port(process->network), server->routes};
    invitation_add_routes(server->routes, &process->invitation);
    lobby_add_routes(server->routes, server->hub, process->catalogue);
    http_route(server->routes, "/healthz", get_health, process);
    metrics_add_source(server->metrics, network_write_metrics, process->network);
    status_add_sources(server->metrics, server->hub);
    metrics_add_source(server->metrics, pacer_write_metrics, &process->pacer);
    metrics_add_source(server->metrics, refusals_write_metrics, &process->refusals);
    return true;
}

static bool start_services(Process *process)
{
    for (size_t i = 0; i < COUNT_OF(SERVICES); i++) {
        void *self = NULL;
        bool started = SERVICES[i]->start(&process->server, &self);
        if (self != NULL)
            process->services[process->service_count++] = (RunningService){SERVICES[i], self};
        if (!started)
            return false;
    }
    return true;
}

/* The port is taken before the services start, so that a second server touches none of their data.
 */
static bool start(Process *process)
{
    return install_traps() && load_levels(process) && create_hub(process) &&
           create_network(process) && start_services(process) && network_listen(process->network) &&
           pacer_start(&process->pacer, &process->loop, process->server.hub);
}

static void print_where_data_is(const Settings *settings)
{
    if (settings->redis != NULL)
        puts("Games and results are kept in Redis.");
    else if (settings->data != NULL)
        printf("Games and results are kept in %s\n", settings->data);
    else
        puts("Games and results are only in memory, and end with this server.");
    fflush(stdout);
}

/* Stopping */

/* Closes every handle, so that the loop ends by itself. */
static void stop(Process *process)
{
    process->stage = STAGE_STOPPED;
    uv_close((uv_handle_t *)&process->drain_timer, NULL);
    pacer_stop(&process->pacer);
    if (process->server.hub != NULL)
        hub_stop(process->server.hub, CLOSE_GOING_AWAY);
    if (process->network != NULL)
        network_stop(process->network);
    for (size_t i = process->service_count; i-- > 0;) {
        const RunningService *running = &process->services[i];
        if (running->service->stop != NULL)
            running->service->stop(running->self);
    }
}

static void end_draining(uv_timer_t *timer)
{
    stop(timer->data);
}

static void drain_next_service(void *waiter)
{
    Process *process = waiter;
    if (process->stage != STAGE_DRAINING)
        return;
    while (process->services_to_drain > 0) {
        const RunningService *running = &process->services[--process->services_to_drain];
        if (running->service->drain != NULL) {
            running->service->drain(running->self, drain_next_service, process);
            return;
        }
    }
    /* Not at once, for a service may say that it is done from within the hub. */
    uv_timer_start(&process->drain_timer, end_draining, 0, 0);
}

static void on_stop_signal(uv_signal_t *handle, int number)
{
    Process *process = handle->data;
    if (process->stage != STAGE_SERVING) {
        /* Under make or sudo, one Ctrl-C may arrive twice. A closing terminal asks for no haste. */
        if (number == SIGHUP || uv_now(&process->loop) - process->signalled_ms < DRAIN_MS)
            return;
        log_warn("exiting at once, on a second signal");
        _exit(1);
    }
    log_info("stopping on %s", number == SIGINT   ? "SIGINT"
                               : number == SIGHUP ? "SIGHUP"
                                                  : "SIGTERM");
    process->stage = STAGE_DRAINING;
    process->signalled_ms = uv_now(&process->loop);
    process->services_to_drain = process->service_count;
    network_refuse_newcomers(process->network);
    uv_timer_start(&process->drain_timer, end_draining, DRAIN_MS, 0);
    drain_next_service(process);
}

static void on_hang_up(uv_signal_t *handle, int number)
{
    (void)number;
    const Process *process = handle->data;
    network_reload_certificate(process->network);
}

/* The handle stays for as long as the loop runs, but does not keep it running. */
static void watch_signal(Process *process, uv_signal_t *handle, uv_signal_cb callback, int number)
{
    uv_signal_init(&process->loop, handle);
    handle->data = process;
    uv_signal_start(handle, callback, number);
    uv_unref((uv_handle_t *)handle);
}

/* For the times before and after the loop. Process 1 would ignore a signal that has no handler. */
static void handle_stop_signals(void (*handler)(int number))
{
    signal(SIGINT, handler);
    signal(SIGTERM, handler);
}

static void abandon_start(int number)
{
    (void)number;
    _exit(0);
}

static void close_signal(uv_handle_t *handle, void *unused)
{
    (void)unused;
    if (handle->type == UV_SIGNAL)
        uv_close(handle, NULL);
}

static void destroy(Process *process)
{
    uv_walk(&process->loop, close_signal, NULL);
    handle_stop_signals(SIG_IGN);
    signal(SIGHUP, SIG_IGN);
    uv_run(&process->loop, UV_RUN_DEFAULT);

    if (process->network != NULL)
        network_destroy(process->network);
    for (size_t i = process->service_count; i-- > 0;) {
        const RunningService *running = &process->services[i];
        if (running->service->destroy != NULL)
            running->service->destroy(running->self);
    }
    if (process->server.hub != NULL)
        hub_destroy(process->server.hub);
    tdestroy(process->server.held_names.root, free);
    if (process->catalogue != NULL)
        catalogue_destroy(process->catalogue);
    uv_loop_close(&process->loop);
}

bool server_run(const Settings *settings)
{
    Process process = {0};
    process.server = (Server){.settings = settings,
                              .loop = &process.loop,
                              .routes = &process.routes,
                              .metrics = &process.metrics};
    int error = uv_loop_init(&process.loop);
    if (error != 0) {
        log_error("cannot start the event loop: %s", uv_strerror(error));
        return false;
    }
    signal(SIGPIPE, SIG_IGN);
    handle_stop_signals(abandon_start);
    /* nohup has it ignored, so that the server outlives its terminal. */
    bool stops_on_hang_up =
        signal(SIGHUP, SIG_IGN) != SIG_IGN && settings->network.tls_cert == NULL;
    if (stops_on_hang_up)
        signal(SIGHUP, abandon_start);
    signal(SIGXFSZ, SIG_IGN); /* past `ulimit -f`, a write fails as on a full disk */
    uv_timer_init(&process.loop, &process.drain_timer);
    process.drain_timer.data = &process;

    bool started = start(&process);
    if (started) {
        watch_signal(&process, &process.interrupt, on_stop_signal, SIGINT);
        watch_signal(&process, &process.terminate, on_stop_signal, SIGTERM);
        if (settings->network.tls_cert != NULL)
            watch_signal(&process, &process.hang_up, on_hang_up, SIGHUP);
        else if (stops_on_hang_up)
            watch_signal(&process, &process.hang_up, on_stop_signal, SIGHUP);
        invitation_print(&process.invitation, stdout);
        print_where_data_is(settings);
    } else {
        stop(&process);
    }
    uv_run(&process.loop, UV_RUN_DEFAULT);
    destroy(&process);
    return started && !process.server.lost_data;
}
