#include "clients/core/net/link.h"

#include "common/sentence.h"
#include "common/text.h"

enum {
    OPEN_TIMEOUT_MS = 4000,
    JOIN_TIMEOUT_MS = 6000,
    QUIET_MS = 400,
    PATIENT_QUIET_MS = 2000,
    STALLED_AFTER_PROBE_MS = 400,
    DEAD_AFTER_PROBE_MS = 3000,

    FIRST_RETRY_MS = 80,
    QUICK_RETRY_MS = 600,
    PATIENT_RETRY_MS = 1500,
    SLOW_RETRY_MS = 5000,
    QUICK_RETRIES_FOR_MS = 60000,
    POLICY_PAUSE_MS = 3000,
    STEADY_AFTER_MS = 2000, /* a connection that lasts this long ends a run of failures */
    UNREACHABLE_AFTER_MS = 2500,
    UNREACHABLE_AFTER_TRIES = 4,
};

static void enter(Link *link, LinkPhase phase, double now_ms)
{
    link->phase = phase;
    link->phase_since_ms = now_ms;
}

void link_start(Link *link, Outbox *outbox, uint32_t seed, double now_ms)
{
    *link = (Link){.outbox = outbox, .random = {.seed = seed}};
    link_open(link, now_ms);
}

void link_open(Link *link, double now_ms)
{
    if (link->phase == PHASE_FAILED) {
        link->failures = 0;
        link_report(link, "", "");
    }
    enter(link, PHASE_OPENING, now_ms);
    outbox_add(link->outbox, COMMAND_OPEN, (Bytes){0});
}

void link_opened(Link *link, double now_ms)
{
    enter(link, PHASE_JOINING, now_ms);
    link->probing = false;
}

void link_heard(Link *link, double now_ms)
{
    link->was_answered = true;
    link->heard_ms = now_ms;
    link->probing = false;
}

void link_joined(Link *link, double now_ms)
{
    link->was_joined = true;
    if (link->phase != PHASE_JOINED)
        enter(link, PHASE_JOINED, now_ms);
}

void link_report(Link *link, const char *code, const char *sentence)
{
    text_copy(link->problem.code, sizeof link->problem.code, code);
    text_copy(link->problem.sentence, sizeof link->problem.sentence, sentence);
}

void link_stop(Link *link)
{
    if (link->phase == PHASE_OPENING || link_is_open(link))
        outbox_add(link->outbox, COMMAND_CLOSE, (Bytes){0});
    link->phase = PHASE_IDLE;
}

void link_fail(Link *link, const char *code, const char *sentence)
{
    link_stop(link);
    link->phase = PHASE_FAILED;
    link_report(link, code, sentence);
}

/*
 * Exponential backoff. At first it is capped at well under a second, so that play resumes as soon
 * as a restarted server is ready. Half of the wait is random, so that clients do not all return
 * together.
 */
static double backoff_ms(Link *link, double now_ms)
{
    double most = link->patient ? PATIENT_RETRY_MS : QUICK_RETRY_MS;
    if (now_ms - link->failing_since_ms > QUICK_RETRIES_FOR_MS)
        most = SLOW_RETRY_MS;
    double wait = link->patient ? 4 * FIRST_RETRY_MS : FIRST_RETRY_MS;
    for (uint32_t i = 1; i < link->failures && wait < most; i++)
        wait *= 2;
    return scalar_min(wait, most) * random_between(&link->random, 0.5, 1);
}

static void schedule_retry(Link *link, double now_ms)
{
    if (link->phase == PHASE_JOINED && now_ms - link->phase_since_ms >= STEADY_AFTER_MS)
        link->failures = 0;
    if (link->failures++ == 0)
        link->failing_since_ms = link->phase == PHASE_JOINED ? now_ms : link->phase_since_ms;
    enter(link, PHASE_WAITING, now_ms);
    link->retry_at_ms = now_ms + backoff_ms(link, now_ms);

    /* A server that has answered once will be back. If it never has, the address is probably
     * wrong. */
    bool hopeless = link->failures >= UNREACHABLE_AFTER_TRIES &&
                    now_ms - link->failing_since_ms > UNREACHABLE_AFTER_MS;
    if (!link->was_answered && hopeless)
        link_fail(link, "unreachable", N_("The server cannot be reached."));
}

void link_try_again(Link *link, double now_ms)
{
    outbox_add(link->outbox, COMMAND_CLOSE, (Bytes){0});
    schedule_retry(link, now_ms);
}

void link_closed(Link *link, int code, double now_ms)
{
    if (link->phase != PHASE_OPENING && !link_is_open(link))
        return;
    outbox_clear(link->outbox);
    schedule_retry(link, now_ms);
    if (code == CLOSE_POLICY)
        link->retry_at_ms += POLICY_PAUSE_MS;
    else if (code == CLOSE_REPLACED)
        link_fail(link, "replaced", N_("Your seat is now being played from another window."));
    else if (code == CLOSE_KICKED)
        link_fail(link, "kicked", N_("The host has removed you from this party."));
    else if (code == CLOSE_INVALID_TEXT || code == CLOSE_TOO_BIG)
        link_fail(link, "bad_message", N_("The server could not read what this client sent."));
}

/* Silence alone proves nothing: this process may have been suspended, with messages waiting for
 * it. So the link counts as dead only when a ping has gone unanswered as well. */
static void watch_for_silence(Link *link, double now_ms)
{
    double quiet_ms = link->patient ? PATIENT_QUIET_MS : QUIET_MS;
    if (!link->probing && now_ms - link->heard_ms > quiet_ms) {
        link_ping(link, 0, false, now_ms);
        link->probing = true;
    } else if (link->probing && now_ms - link->pinged_ms > DEAD_AFTER_PROBE_MS) {
        link_try_again(link, now_ms);
    }
}

void link_poll(Link *link, double now_ms)
{
    double waited_ms = now_ms - link->phase_since_ms;
    bool timed_out = (link->phase == PHASE_OPENING && waited_ms > OPEN_TIMEOUT_MS) ||
                     (link->phase == PHASE_JOINING && waited_ms > JOIN_TIMEOUT_MS);
    if (timed_out)
        link_try_again(link, now_ms);
    else if (link->phase == PHASE_JOINED)
        watch_for_silence(link, now_ms);
    else if (link->phase == PHASE_WAITING && now_ms >= link->retry_at_ms)
        link_open(link, now_ms);
}

LinkState link_state(const Link *link, double now_ms)
{
    bool stalled = link->probing && now_ms - link->pinged_ms > STALLED_AFTER_PROBE_MS;
    switch (link->phase) {
    case PHASE_IDLE: return LINK_IDLE;
    case PHASE_FAILED: return LINK_FAILED;
    case PHASE_JOINED: return stalled ? LINK_STALLED : LINK_LIVE;
    default: return link->was_joined ? LINK_RECONNECTING : LINK_CONNECTING;
    }
}

void link_send_text(Link *link, const char *text)
{
    if (link_is_open(link))
        outbox_add(link->outbox, COMMAND_SEND_TEXT, bytes_of_string(text));
}

bool link_ping_is_due(const Link *link, double interval_ms, double now_ms)
{
    return !link->probing && (link->pings == 0 || now_ms - link->pinged_ms >= interval_ms);
}

uint32_t link_note_ping(Link *link, double now_ms)
{
    link->ping_sent_ms[link->pings % PINGS_REMEMBERED] = now_ms;
    link->pinged_ms = now_ms;
    return link->pings++;
}

void link_ping(Link *link, double interval_ms, bool may_piggyback, double now_ms)
{
    if (!link_ping_is_due(link, interval_ms, now_ms))
        return;
    char message[48];
    Text text = TEXT_IN(message);
    text_add(&text, "{\"type\":\"ping\",\"id\":");
    text_add_integer(&text, link_note_ping(link, now_ms));
    text_add(&text, may_piggyback ? ",\"ride\":true}" : "}");
    link_send_text(link, message);
}

bool link_pong(Link *link, uint32_t id, double due_ms, double *sent_ms)
{
    if (id >= link->pings || link->pings - id > PINGS_REMEMBERED)
        return false;
    *sent_ms = link->ping_sent_ms[id % PINGS_REMEMBERED];

    /* The figure is for people to read, so it is smoothed, and one stall barely moves it. */
    double sample_ms = scalar_max(due_ms - *sent_ms, 0.1);
    double known_ms = link->round_trip_ms;
    double share = link->patient ? 0.5 : 0.125;
    if (link->patient && sample_ms < known_ms)
        share = 1; /* its samples are too rare to average out a slow one */
    link->round_trip_ms =
        known_ms == 0 ? sample_ms
                      : scalar_lerp(known_ms, scalar_min(sample_ms, 2 * known_ms + 100), share);
    return true;
}
