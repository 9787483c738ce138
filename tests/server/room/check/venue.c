#include "tests/server/room/check/venue.h"

#include <math.h>
#include <stdlib.h>

#include "common/random.h"
#include "server/base/allocate.h"
#include "tests/server/room/check/bus.h"
#include "tests/server/storage/backend.h"

enum {
    SLOWEST_WRITE_MS = 60,
};

typedef struct Process {
    Hub *hub;
    Cluster *cluster; /* NULL if there is no mirror */
} Process;

struct Link {
    ListNode node;
    Venue *venue;
    Process *process;
    Session *session;
    void *client;
    bool silent, pinged, closed, backed_up;
};

/* The store's, on its way to the recorder. */
typedef struct Answer {
    ListNode node;
    StoreCallback *done;
    void *context;
    StoreReply reply;
    bool given;
    double due_ms;
} Answer;

struct Venue {
    Store slow_store;
    Backend *backend;
    Recorder *recorder;
    Process owner, mirror;
    bool has_mirror;
    VenueListener listener;
    Random random;
    uint64_t fence;
    ListNode links, answers;
    double poll_ms, upkeep_ms;
    const char *problem;
};

Hub *venue_hub(const Venue *venue)
{
    return venue->owner.hub;
}

double venue_now_ms(void)
{
    return bus_now_ms;
}

static bool try_send(void *self, Bytes message, bool is_text)
{
    const Link *link = self;
    if (!link->backed_up)
        link->venue->listener.received(link->client, message, is_text);
    return !link->backed_up;
}

static void send_reliable(void *self, Bytes message)
{
    const Link *link = self;
    link->venue->listener.received(link->client, message, true);
}

static void note_ping(void *link)
{
    ((Link *)link)->pinged = true;
}

static void note_close(void *self, CloseCode code, const char *reason)
{
    (void)reason;
    Link *link = self;
    link->closed = true;
    link->venue->listener.closed(link->client, (int)code);
}

static void draw_bytes(void *context, void *bytes, size_t size)
{
    for (uint8_t *byte = bytes; size-- > 0; byte++)
        *byte = (uint8_t)random_below(&((Venue *)context)->random, 256);
}

static double wall_clock_ms(void *context)
{
    (void)context;
    return 1.8e12 + bus_now_ms;
}

static void keep_answer(void *context, const StoreReply *reply)
{
    Answer *answer = context;
    answer->reply = *reply;
    answer->reply.problem = "the store has failed";
    answer->given = true;
}

/* The store's thread is waited for, so that only the seed says when the answer comes. */
static void write_slowly(Store *store, const RoomWrite *write, StoreCallback *done, void *context)
{
    Venue *venue = (Venue *)store;
    Answer *answer = allocate(sizeof *answer);
    *answer = (Answer){.done = done,
                       .context = context,
                       .due_ms = bus_now_ms + random_between(&venue->random, 0, SLOWEST_WRITE_MS)};
    RoomWrite urgent = *write;
    urgent.urgent = true;
    store_write(venue->backend->store, &urgent, keep_answer, answer);
    RUN_UNTIL(&venue->backend->loop, answer->given);
    list_init(&answer->node);
    list_append(&venue->answers, &answer->node);
}

static void give_answers(Venue *venue, double due_ms)
{
    LIST_EACH (node, &venue->answers) {
        Answer *answer = LIST_ITEM(node, Answer, node);
        if (answer->due_ms > due_ms)
            return;
        list_remove(node);
        answer->done(answer->context, &answer->reply);
        free(answer);
    }
}

static Hub *create_hub(Venue *venue)
{
    /* The projector asks about the party once for each guest who returns after a restart. */
    Limits limits = DEFAULT_LIMITS;
    limits.message_burst = 16 * MAX_GUESTS;
    return hub_create(&(HubDef){.transport = {try_send, send_reliable, note_ping, note_close},
                                .limits = limits,
                                .context = venue,
                                .random = draw_bytes});
}

static void start_owner(Venue *venue)
{
    venue->owner.hub = create_hub(venue);
    venue->recorder = recorder_create(&(RecorderDef){.hub = venue->owner.hub,
                                                     .store = &venue->slow_store,
                                                     .checkpoints = true,
                                                     .max_recording_bytes = UINT32_MAX,
                                                     .context = venue,
                                                     .random = draw_bytes,
                                                     .wall_clock_ms = wall_clock_ms});
    if (venue->has_mirror)
        venue->owner.cluster = bus_add_owner(venue->owner.hub, ++venue->fence);
}

static void end_process(Venue *venue, Process *process)
{
    LIST_EACH (node, &venue->links) {
        Link *link = LIST_ITEM(node, Link, node);
        if (link->process != process)
            continue;
        if (!link->closed)
            venue->listener.closed(link->client, 0);
        list_remove(node);
        free(link);
    }
    hub_destroy(process->hub);
    if (process->cluster != NULL)
        bus_remove(process->cluster);
}

static void end_owner(Venue *venue)
{
    LIST_EACH (node, &venue->answers)
        free(LIST_ITEM(node, Answer, node));
    list_init(&venue->answers);
    recorder_destroy(venue->recorder);
    end_process(venue, &venue->owner);
}

Venue *venue_create(uint32_t seed, bool has_mirror, VenueListener listener)
{
    const uint64_t plenty = 1 << 30;
    Venue *venue = allocate(sizeof *venue);
    *venue = (Venue){.slow_store.write = write_slowly,
                     .backend = backend_create(BACKEND_MEMORY, (StoreCaps){.replays = plenty,
                                                                           .replay_bytes = plenty,
                                                                           .parties = plenty,
                                                                           .party_bytes = plenty}),
                     .has_mirror = has_mirror,
                     .listener = listener,
                     .random = {.seed = seed, .stream = 1}};
    bus_now_ms = 1000;
    list_init(&venue->links);
    list_init(&venue->answers);
    start_owner(venue);
    if (has_mirror) {
        venue->mirror.hub = create_hub(venue);
        venue->mirror.cluster = bus_add_mirror(venue->mirror.hub);
    }
    return venue;
}

void venue_destroy(Venue *venue)
{
    end_owner(venue);
    if (venue->has_mirror)
        end_process(venue, &venue->mirror);
    backend_destroy(venue->backend);
    free(venue);
}

static void free_link(Link *link)
{
    hub_closed(link->process->hub, link->session, bus_now_ms);
    list_remove(&link->node);
    free(link);
    bus_deliver();
}

static void tend_links(Venue *venue)
{
    bus_deliver();
    LIST_EACH (node, &venue->links) {
        Link *link = LIST_ITEM(node, Link, node);
        if (link->pinged && !link->silent)
            hub_heard(link->session, bus_now_ms);
        link->pinged = false;
        if (link->closed)
            free_link(link);
    }
}

static void update(const Process *process, bool polls)
{
    hub_update(process->hub, bus_now_ms);
    while (hub_serve(process->hub, bus_now_ms))
        continue;
    bus_deliver();
    if (polls && process->cluster != NULL)
        bus_poll(process->cluster);
}

void venue_step(Venue *venue, double until_ms)
{
    double next_ms = fmin(hub_deadline(venue->owner.hub), venue->upkeep_ms);
    if (venue->has_mirror)
        next_ms = fmin(next_ms, fmin(hub_deadline(venue->mirror.hub), venue->poll_ms));
    bus_now_ms = fmax(bus_now_ms, fmin(next_ms, until_ms));
    give_answers(venue, bus_now_ms);
    bool polls = bus_now_ms >= venue->poll_ms;
    if (polls)
        venue->poll_ms = bus_now_ms + POLL_MS;
    update(&venue->owner, polls);
    if (venue->has_mirror)
        update(&venue->mirror, polls);
    if (bus_now_ms >= venue->upkeep_ms) {
        venue->upkeep_ms = bus_now_ms + 1000;
        recorder_update(venue->recorder);
    }
    tend_links(venue);
}

static void note_saved(void *context, StoreStatus status)
{
    ((Venue *)context)->problem = status == STORE_OK ? NULL : "it could not be saved";
}

static void keep_room(void *context, const StoreReply *reply)
{
    Buffer *parts = context;
    if (reply->count == 0)
        return;
    buffer_add(&parts[0], reply->rooms[0].checkpoint);
    buffer_add(&parts[1], reply->rooms[0].content);
}

const char *venue_restart(Venue *venue, bool saves)
{
    if (saves)
        recorder_save_all(venue->recorder, note_saved, venue);
    while (saves && !list_is_empty(&venue->answers))
        give_answers(venue, INFINITY);
    bus_deliver();
    end_owner(venue);
    start_owner(venue);
    Buffer parts[2] = {0};
    venue_read(venue, (StoreQuery){.kind = READ_ROOMS, .key = VENUE_ROOM}, keep_room, parts);
    SavedRoom saved = {VENUE_ROOM, venue->fence, buffer_bytes(&parts[0]), buffer_bytes(&parts[1]),
                       0};
    if (venue->problem == NULL)
        venue->problem = recorder_restore(venue->recorder, &saved, venue->fence, bus_now_ms);
    buffer_free(&parts[0]);
    buffer_free(&parts[1]);
    return venue->problem;
}

void venue_read(Venue *venue, StoreQuery query, StoreCallback *done, void *context)
{
    backend_read(venue->backend, query, done, context);
}

Link *venue_connect(Venue *venue, void *client, bool to_mirror, bool binary)
{
    Link *link = allocate(sizeof *link);
    *link = (Link){
        .venue = venue, .process = to_mirror ? &venue->mirror : &venue->owner, .client = client};
    list_init(&link->node);
    list_append(&venue->links, &link->node);
    link->session =
        hub_open(link->process->hub,
                 &(SessionDef){.link = link, .room = VENUE_ROOM, .binary = binary}, bus_now_ms);
    return link;
}

void link_send(Link *link, const char *text)
{
    hub_receive(link->process->hub, link->session, bytes_of_string(text), true, bus_now_ms);
    bus_deliver();
}

void link_send_binary(Link *link, Bytes message)
{
    hub_receive(link->process->hub, link->session, message, false, bus_now_ms);
    bus_deliver();
}

void link_fall_silent(Link *link)
{
    link->silent = true;
}

void link_set_backed_up(Link *link, bool backed_up)
{
    link->backed_up = backed_up;
}

void link_hang_up(Link *link)
{
    link->venue->listener.closed(link->client, 0);
    free_link(link);
}
