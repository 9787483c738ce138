#include "server/base/trap.h"

#include <errno.h>
#include <pthread.h>
#include <setjmp.h>
#include <signal.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

#include "common/memory.h"

enum {
    BEAT_MS = 4,
    /* A kernel that ticks every 10 ms merges beats. More than that are a pause of the machine. */
    MOST_MERGED_BEATS = 3,
    /* A debugger passes this signal on without stopping. */
    BEAT_SIGNAL = SIGVTALRM,
    HANDLER_STACK_SIZE = 256 * 1024,
    /* A frame may reach so far below the stack's end before it touches anything. */
    STACK_MARGIN = 16 * 1024 * 1024,
};

static const int CRASH_SIGNALS[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGABRT};
static const char *const SIGNAL_NAMES[NSIG] = {
    [SIGSEGV] = "SIGSEGV", [SIGBUS] = "SIGBUS",   [SIGFPE] = "SIGFPE",
    [SIGILL] = "SIGILL",   [SIGTRAP] = "SIGTRAP", [SIGABRT] = "SIGABRT"};

/* The manual has this name, and only newer C libraries do. */
#ifndef sigev_notify_thread_id
#define sigev_notify_thread_id _sigev_un._tid
#endif

/* Signals belong to the process, so this cannot be anything but global. */
static struct sigaction earlier_actions[NSIG];
static uintptr_t stack_bottom, stack_top;
static void (*death_note)(void *context, const char *room);
static void *death_context;

static _Thread_local struct {
    sigjmp_buf escape;
    volatile sig_atomic_t limit_ms; /* 0 outside a call */
    volatile sig_atomic_t spent_ms; /* -1 until the call's first beat */
    volatile sig_atomic_t signal;
    void *volatile address;
    const char *volatile room;
} current;

/* UBSan finds a null read or a division by zero before the processor does. It would then exit. */
// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming,cert-dcl*)
const char *__ubsan_default_options(void);
const char *__ubsan_default_options(void)
{
    return "abort_on_error=1";
}
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming,cert-dcl*)

static void abandon(int number, void *address)
{
    current.limit_ms = 0;
    current.signal = number;
    current.address = address;
    siglongjmp(current.escape, 1);
}

static void on_beat(int number, siginfo_t *info, void *context)
{
    (void)context;
    if (current.limit_ms == 0 || info->si_code != SI_TIMER)
        return;
    int beats = info->si_overrun < MOST_MERGED_BEATS ? info->si_overrun + 1 : MOST_MERGED_BEATS;
    current.spent_ms = current.spent_ms < 0 ? 0 : current.spent_ms + beats * BEAT_MS;
    if (current.spent_ms >= current.limit_ms)
        abandon(number, NULL);
}

static void on_crash(int number, siginfo_t *info, void *context)
{
    (void)context;
    bool was_sent = info->si_code <= 0;
    bool is_own = !was_sent || info->si_pid == getpid();
    if (is_own && current.limit_ms != 0)
        abandon(number, was_sent ? NULL : info->si_addr);
    if (is_own && current.room != NULL && death_note != NULL)
        death_note(death_context, current.room);
    /* A faulting instruction runs again on return, so a core dump shows the place itself. */
    sigaction(number, &earlier_actions[number], NULL);
    if (was_sent || number == SIGTRAP)
        (void)raise(number);
}

static int find_stack(void)
{
    pthread_attr_t attributes;
    void *bottom;
    size_t size;
    int error = pthread_getattr_np(pthread_self(), &attributes);
    if (error != 0)
        return error;
    pthread_attr_getstack(&attributes, &bottom, &size);
    pthread_attr_destroy(&attributes);
    stack_bottom = (uintptr_t)bottom;
    stack_top = stack_bottom + size;
    return 0;
}

static int start_beat(void)
{
    struct sigevent event = {.sigev_notify = SIGEV_THREAD_ID, .sigev_signo = BEAT_SIGNAL};
    event.sigev_notify_thread_id = gettid();
    struct timespec beat = {.tv_nsec = BEAT_MS * 1000000L};
    timer_t timer;
    bool started = timer_create(CLOCK_THREAD_CPUTIME_ID, &event, &timer) == 0 &&
                   timer_settime(timer, 0, &(struct itimerspec){beat, beat}, NULL) == 0;
    return started ? 0 : errno;
}

static sigset_t handled_signals(void)
{
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, BEAT_SIGNAL);
    for (size_t i = 0; i < COUNT_OF(CRASH_SIGNALS); i++)
        sigaddset(&signals, CRASH_SIGNALS[i]);
    return signals;
}

static void unblock_signals(void)
{
    sigset_t signals = handled_signals();
    pthread_sigmask(SIG_UNBLOCK, &signals, NULL);
}

int trap_install(void)
{
    static _Alignas(16) char handler_stack[HANDLER_STACK_SIZE];
    if (sigaltstack(&(stack_t){.ss_sp = handler_stack, .ss_size = sizeof handler_stack}, NULL) != 0)
        return errno;
    struct sigaction action = {.sa_sigaction = on_crash,
                               .sa_mask = handled_signals(),
                               .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESTART};
    for (size_t i = 0; i < COUNT_OF(CRASH_SIGNALS); i++)
        sigaction(CRASH_SIGNALS[i], &action, &earlier_actions[CRASH_SIGNALS[i]]);
    action.sa_sigaction = on_beat;
    sigaction(BEAT_SIGNAL, &action, NULL);
    unblock_signals();
    /* Without /proc the stack cannot be found, and an overflow is reported as a crash. */
    (void)find_stack();
    return start_beat();
}

static const Trapped *explain(uint32_t limit_ms)
{
    static Trapped trapped;
    unblock_signals();
    uintptr_t address = (uintptr_t)current.address;
    const char *name = SIGNAL_NAMES[current.signal];
    char *sentence = trapped.sentence;
    trapped.cause = TRAP_CRASH;
    if (current.signal == BEAT_SIGNAL) {
        trapped.cause = TRAP_LOOP;
        snprintf(sentence, sizeof trapped.sentence, "no return after %u ms of processor time",
                 limit_ms);
    } else if (current.signal != SIGSEGV && current.signal != SIGBUS) {
        snprintf(sentence, sizeof trapped.sentence, "%s", name);
    } else if (address < stack_top && address + STACK_MARGIN >= stack_bottom) {
        trapped.cause = TRAP_STACK_OVERFLOW;
        snprintf(sentence, sizeof trapped.sentence, "%s at the end of the stack", name);
    } else {
        snprintf(sentence, sizeof trapped.sentence, "%s at address 0x%jx", name,
                 (uintmax_t)address);
    }
    return &trapped;
}

const Trapped *trap_call(void (*function)(void *argument), void *argument, uint32_t limit_ms)
{
    /* Saving the signal mask would be a system call, so `explain` mends it instead. */
    if (sigsetjmp(current.escape, 0) != 0)
        return explain(limit_ms);
    current.spent_ms = -1;
    current.limit_ms = (sig_atomic_t)limit_ms;
    function(argument);
    current.limit_ms = 0;
    return NULL;
}

const char *trap_blame(const char *room)
{
    const char *before = current.room;
    current.room = room;
    return before;
}

const char *trap_blamed(void)
{
    return current.room;
}

void trap_on_death(void (*note)(void *context, const char *room), void *context)
{
    death_context = context;
    death_note = note;
}
