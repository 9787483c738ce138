/* Who is in a room. A state knows its players only by number. */
#pragma once

#include "clients/core/types/frame.h"

typedef struct RosterEntry {
    bool seated, bot, connected, ready;
    char name[NAME_SIZE];
} RosterEntry;

typedef struct SeatList {
    uint32_t spectators, seats, free_seats;
    uint32_t heat; /* in a round of several, or else 1 */
    bool unstarted;
    RosterEntry players[MAX_SEATS]; /* by player number */
} SeatList;

/* Fills in the frame's standings and counts. `state` gives the scores, and may be NULL. */
void roster_report(const SeatList *roster, const void *state, Frame *frame);

/* Puts the name that the server gave a bot, "Bot 3", into the reader's language. */
void roster_translate_bot(char name[NAME_SIZE]);
