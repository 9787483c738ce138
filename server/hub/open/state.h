/* What an open room knows beyond its game: who its people are, who waits, and how its game stands.
 */
#pragma once

#include "server/hub/parts.h"

enum {
    MAX_LEAVERS = MAX_PLACINGS - MAX_SEATS,
    MAX_APPLICANTS = 128,
};

/* The person in a seat. */
typedef struct Sitter {
    Digest identity;
    bool attended;    /* a result waits for them */
    bool paused;      /* when their link dropped */
    bool launching;   /* in the last tick */
    uint32_t banked;  /* their score when the level began */
    double absent_ms; /* since when */
} Sitter;

/* Someone who gave up their seat in this game, and stays in its result. */
typedef struct Leaver {
    Digest identity;
    Placing placing;
    uint32_t banked;
} Leaver;

/* A session that waits for a seat. */
typedef struct Applicant {
    ListNode node;
    Session *session;
    uint32_t place; /* from 1 */
    uint32_t rate;
    char name[NAME_SIZE];
} Applicant;

typedef struct OpenRoom {
    Sitter sitters[MAX_SEATS];
    Leaver *leavers;
    uint32_t leaver_count;
    ListNode applicants;

    uint32_t level;          /* that the scores were banked for */
    uint32_t result_ticks;   /* for how long the result has shown */
    uint32_t deserted_ticks; /* since the last person gave up their seat */
    uint32_t pause_ticks;
    bool going_on; /* someone has asked for the next game */
    bool awaiting; /* the game stands still, for its people's links are down */
} OpenRoom;
