#include "server/table/guard.h"

#include <stdlib.h>
#include <string.h>

#include "server/base/allocate.h"
#include "server/base/trap.h"

const char *const FAULT_CAUSE_NAMES[] = {"crash", "stack_overflow", "loop", "bounds"};

_Static_assert((int)TRAP_CRASH == FAULT_CRASH && (int)TRAP_LOOP == FAULT_LOOP &&
                   (int)TRAP_STACK_OVERFLOW == FAULT_STACK_OVERFLOW,
               "a trap's cause is used as a fault's");

struct Guard {
    void (*report)(void *context, const Fault *fault);
    void *context;
    int64_t tick;
    bool has_looped; /* any world, in this window */
    Buffer worlds;   /* pointers to GuardedWorlds */
};

#define EACH_GUARDED(each, guard)                                                              \
    for (GuardedWorld * *(each) = (GuardedWorld **)(guard)->worlds.data;                       \
         (size_t)((uintptr_t)(each) - (uintptr_t)(guard)->worlds.data) < (guard)->worlds.size; \
         (each)++)

Guard *guard_create(void)
{
    return allocate(sizeof(Guard));
}

void guard_destroy(Guard *guard)
{
    EACH_GUARDED(each, guard)
    {
        bounds_destroy((*each)->bounds);
        free((*each)->spare);
        free(*each);
    }
    buffer_free(&guard->worlds);
    free(guard);
}

void guard_listen(Guard *guard, void (*report)(void *context, const Fault *fault), void *context)
{
    guard->report = report;
    guard->context = context;
}

void guard_tick(Guard *guard)
{
    if (++guard->tick % LOOP_WINDOW_TICKS != 0)
        return;
    guard->has_looped = false;
    EACH_GUARDED(each, guard)
    {
        (*each)->loops = 0;
        (*each)->loops_in_play = false;
        if (guard->tick - (*each)->looped_tick > SUSPICION_TICKS)
            (*each)->suspects = 0;
    }
}

static GuardedWorld *find_world(const Guard *guard, const World *world)
{
    EACH_GUARDED(each, guard)
    {
        if ((*each)->world == world)
            return *each;
    }
    return NULL;
}

bool guard_holds_back(const Guard *guard, const World *world)
{
    const GuardedWorld *guarded = guard->has_looped ? find_world(guard, world) : NULL;
    return guarded != NULL && guarded->loops >= LOOPS_PER_WINDOW && guarded->loops_in_play;
}

GuardedWorld *guard_world(Guard *guard, const World *world)
{
    GuardedWorld *guarded = find_world(guard, world);
    if (guarded != NULL)
        return guarded;
    guarded = allocate(sizeof *guarded);
    *guarded = (GuardedWorld){.world = world,
                              .guard = guard,
                              .bounds = bounds_create(world),
                              .failing_crowd = UINT32_MAX};
    buffer_add(&guard->worlds, (Bytes){(const uint8_t *)&guarded, sizeof(GuardedWorld *)});
    return guarded;
}

static void report(const GuardedWorld *guarded, Fault fault)
{
    bool has_state = fault.call->kind != CALL_START && fault.call->kind < CALL_COUNT;
    fault.before = has_state ? fault.before : NULL;
    fault.seed = has_state ? fault.before->seed : fault.call->seed;
    fault.tick = has_state ? fault.before->tick + (fault.call->kind == CALL_STEP) : 0;
    if (guarded->guard->report != NULL)
        guarded->guard->report(guarded->guard->context, &fault);
}

static void note_loop(GuardedWorld *guarded, const void *room, CallKind kind)
{
    guarded->guard->has_looped = true;
    guarded->suspects |= 1U << kind;
    guarded->looped_tick = guarded->guard->tick;
    guarded->loops++;
    guarded->loops_in_play |= kind != CALL_START && kind != CALL_JOIN;
    guarded->looping_room = room;
    guarded->looping_call = kind;
}

static bool is_presumed_to_loop(const GuardedWorld *guarded, const void *room, CallKind kind)
{
    return guarded->loops >= LOOPS_PER_WINDOW &&
           (kind == CALL_START || (room == guarded->looping_room && kind == guarded->looping_call));
}

bool guard_call(GuardedWorld *guarded, const void *room, WorldCall *call, const WorldBase *before)
{
    uint32_t limit_ms = TRAP_PATIENT_MS;
    if (guarded->suspects != 0 || guarded->guard->has_looped) {
        if (is_presumed_to_loop(guarded, room, call->kind)) {
            report(guarded, (Fault){.cause = FAULT_LOOP,
                                    .function = call->kind,
                                    .sentence = "not called, since this world keeps looping",
                                    .call = call,
                                    .before = before,
                                    .presumed = true});
            return false;
        }
        /* Setting a game up may take long, and is cut short only where it has looped itself. */
        bool sets_up = call->kind == CALL_START || call->kind == CALL_REFIT ||
                       call->kind == CALL_DEFAULT_CONTENT;
        if (guarded->suspects >> call->kind & 1)
            limit_ms = SUSPECT_MS;
        else if (guarded->guard->has_looped && !sets_up)
            limit_ms = WARY_MS;
    }
    const Trapped *trapped = trap_call(world_call_run, call, limit_ms);
    if (trapped == NULL)
        return true;
    if (trapped->cause == TRAP_LOOP)
        note_loop(guarded, room, call->kind);
    report(guarded, (Fault){.cause = (FaultCause)trapped->cause,
                            .function = call->running,
                            .sentence = trapped->sentence,
                            .call = call,
                            .before = before});
    return false;
}

void guard_report_bounds(const GuardedWorld *guarded, const WorldCall *call,
                         const WorldBase *before, const char *sentence)
{
    bool is_bots_input = call->bots != 0 && strstr(sentence, "players[") == sentence &&
                         strstr(sentence, "].input.") != NULL;
    report(guarded, (Fault){.cause = FAULT_BOUNDS,
                            .function = is_bots_input ? CALL_BOT : call->kind,
                            .sentence = sentence,
                            .call = call,
                            .before = before});
}

bool guard_count_panels(Guard *guard, const World *world, uint32_t crowd, uint32_t *count)
{
    GuardedWorld *guarded = guard_world(guard, world);
    WorldCall call = {.kind = CALL_COUNT, .world = world, .crowd = crowd};
    if (crowd < guarded->failing_crowd && !guard_call(guarded, guard, &call, NULL))
        guarded->failing_crowd = crowd;
    *count = call.answer;
    return crowd < guarded->failing_crowd;
}
