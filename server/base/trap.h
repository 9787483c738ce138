/*
 * Calls a function that may crash or never return, and abandons it if it does:
 *
 *     trap_install();
 *     const Trapped *trapped = trap_call(run_rules, &call, TRAP_PATIENT_MS);
 *
 * The function must allocate nothing, hold no lock and do no I/O, because nothing is unwound. A
 * call makes no system call. A crash anywhere else ends the process, as it would without this.
 */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* A call's limit is in processor time, so waiting for a core, or being stopped, does not count. */
enum {
    TRAP_PATIENT_MS = 100, /* the usual limit */
};

typedef enum TrapCause {
    TRAP_CRASH,
    TRAP_STACK_OVERFLOW,
    TRAP_LOOP,
} TrapCause;

typedef struct Trapped {
    TrapCause cause;
    char sentence[96]; /* such as "SIGSEGV at address 0x0" */
} Trapped;

/* For the thread that makes the calls. Until then, a call is an ordinary one. Returns an errno. */
int trap_install(void);

/* NULL if the function returned. Calls do not nest. The answer lasts until the next call. */
const Trapped *trap_call(void (*function)(void *argument), void *argument, uint32_t limit_ms);

/* Names the room that this thread works on, or NULL for none, and returns the one before. The name
 * is not copied. */
const char *trap_blame(const char *room);
const char *trap_blamed(void);

/* Called from a signal handler when the process is about to die of a crash, if a room is to blame.
 * So it must be async-signal-safe. NULL for none. */
void trap_on_death(void (*note)(void *context, const char *room), void *context);
