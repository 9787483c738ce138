/* The connection: opening it, noticing that it has died, and trying again. */
#pragma once

#include "clients/core/net/messages.h"
#include "clients/core/net/outbox.h"
#include "common/random.h"

typedef enum LinkPhase {
    PHASE_IDLE,
    PHASE_WAITING, /* for the next try */
    PHASE_OPENING,
    PHASE_JOINING,
    PHASE_JOINED,
    PHASE_FAILED,
} LinkPhase;

enum {
    PINGS_REMEMBERED = 32,
};

typedef struct Link {
    Outbox *outbox;
    LinkPhase phase;
    double phase_since_ms;
    Problem problem;
    /* For a spectator: there may be thousands, so each pings and retries less often. */
    bool patient;

    bool was_answered, was_joined;
    uint32_t failures; /* in a row */
    double failing_since_ms, retry_at_ms;
    Random random;

    double heard_ms;
    /* The link went quiet, and the ping sent at `pinged_ms` tests whether it is alive. */
    bool probing;
    double pinged_ms;
    uint32_t pings;
    double ping_sent_ms[PINGS_REMEMBERED];
    double round_trip_ms;
} Link;

void link_start(Link *link, Outbox *outbox, uint32_t seed, double now_ms);
void link_open(Link *link, double now_ms);
void link_poll(Link *link, double now_ms);
LinkState link_state(const Link *link, double now_ms);

static inline bool link_is_open(const Link *link)
{
    return link->phase == PHASE_JOINING || link->phase == PHASE_JOINED;
}

/* Events from the socket. */
void link_opened(Link *link, double now_ms);
void link_heard(Link *link, double now_ms);
void link_joined(Link *link, double now_ms);
void link_closed(Link *link, int code, double now_ms);

/* Three ways to close the link: to retry, after a permanent error, and because the user left. */
void link_try_again(Link *link, double now_ms);
void link_fail(Link *link, const char *code, const char *sentence);
void link_stop(Link *link);

/* Empty strings clear the problem. */
void link_report(Link *link, const char *code, const char *sentence);

void link_send_text(Link *link, const char *text);
bool link_ping_is_due(const Link *link, double interval_ms, double now_ms);
/* Returns the id for a ping that the caller sends now. */
uint32_t link_note_ping(Link *link, double now_ms);
/* Pings, unless it did so within `interval_ms`. With `may_piggyback`, the server may delay the pong
 * until its next snapshot message. */
void link_ping(Link *link, double interval_ms, bool may_piggyback, double now_ms);
/* Measures the round trip up to `due_ms`, when the pong would have arrived if the server had not
 * delayed it. Sets `sent_ms` to when the ping was sent. Returns false for an unknown ping. */
bool link_pong(Link *link, uint32_t id, double due_ms, double *sent_ms);
