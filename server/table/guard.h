/*
 * What all the tables of a process share in guarding against their worlds' faults: whom to tell,
 * and how much time endless loops may cost. rules.h is one table's part.
 *
 * A first loop runs for TRAP_PATIENT_MS. Those that follow it get less, and a world may
 * have only LOOPS_PER_WINDOW of them in LOOP_WINDOW_TICKS. For the rest of that window its rooms
 * are not stepped, it is dealt no new game, and the room that had the last loop loses every table
 * that comes to the same call.
 */
#pragma once

#include "server/table/bounds.h"
#include "server/table/call.h"

enum {
    LOOPS_PER_WINDOW = 3,
    LOOP_WINDOW_TICKS = 16,
    SUSPICION_TICKS = 10 * TICKS_PER_SECOND, /* for which a call that has looped gets less time */
    SUSPECT_MS = 8,
    WARY_MS = 24, /* for any other call, in a window that has had a loop */
    FAULT_SENTENCE_SIZE = 256,
};

typedef enum FaultCause {
    FAULT_CRASH,
    FAULT_STACK_OVERFLOW,
    FAULT_LOOP,
    FAULT_BOUNDS,
    FAULT_CAUSES,
} FaultCause;

/* Indexed by FaultCause. */
extern const char *const FAULT_CAUSE_NAMES[];

/* Valid only while it is reported. */
typedef struct Fault {
    FaultCause cause;
    CallKind function;
    const char *sentence;
    uint32_t seed, tick;
    const WorldCall *call;
    const WorldBase *before; /* the state that the call was given, if it takes one */
    bool presumed;           /* the call was not made, because others like it have looped */
} Fault;

typedef struct Guard Guard;

/* What a guard knows of one world. */
typedef struct GuardedWorld {
    const World *world;
    Guard *guard;
    Bounds *bounds;
    void *spare; /* a game that has started well, to show in place of one that has not; or NULL */

    uint32_t suspects; /* a bit for each CallKind that has looped lately */
    int64_t looped_tick;
    uint32_t loops;           /* in this window */
    bool loops_in_play;       /* and not only in starting and joining */
    const void *looping_room; /* the last of them was in this room, */
    CallKind looping_call;    /* and in this call */
    uint32_t failing_crowd;   /* the least for which `panels.count` has failed */
} GuardedWorld;

Guard *guard_create(void);
void guard_destroy(Guard *guard);
/* `report` must not call into a table. */
void guard_listen(Guard *guard, void (*report)(void *context, const Fault *fault), void *context);

/* Call it before each tick of the process. */
void guard_tick(Guard *guard);
/* Whether that world's rooms must sit this tick out. */
bool guard_holds_back(const Guard *guard, const World *world);

GuardedWorld *guard_world(Guard *guard, const World *world);

/* Makes the call for a table of `room`, which is only compared. False if it was abandoned or
 * refused; the fault has then been reported. `before` is as in a Fault. */
bool guard_call(GuardedWorld *guarded, const void *room, WorldCall *call, const WorldBase *before);
/* Reports a call that returned, but left something out of its bounds. */
void guard_report_bounds(const GuardedWorld *guarded, const WorldCall *call,
                         const WorldBase *before, const char *sentence);

/* The world's `panels.count`. False if that has failed, now or for no more players before. */
bool guard_count_panels(Guard *guard, const World *world, uint32_t crowd, uint32_t *count);
