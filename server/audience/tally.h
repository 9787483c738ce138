/*
 * A crowd's cheers and votes, as counts, so that what a client is sent does not grow with them.
 *
 * A room's owner counts into the tally that everyone is shown. A mirror counts into a share, which
 * it hands over now and then:
 *
 *     tally_follow_ballot(&share, &shown);                      at the mirror
 *     Bytes report = tally_take_share(&share, buffer);
 *     tally_add_share(&shown, report);                          at the owner
 */
#pragma once

#include "server/room/definitions.h"

enum {
    CHEER_KINDS = 6,
    CHEERS_PER_SECOND = 5, /* that count, from one connection */
    NOTE_TALLY = 'C',
    MAX_TALLY_NOTE = 320,
};

/* All zeroes is silence, with no vote open. */
typedef struct RoomTally {
    uint32_t cheers[CHEER_KINDS]; /* running totals, which wrap */
    uint32_t ballot;
    uint32_t rounds; /* how many of `votes` are in use; 0 while there is no voting */
    uint32_t votes[MAX_ROUNDS];
    uint32_t finalists;       /* how many of `fans` are in use; 0 outside a final */
    uint32_t fans[MAX_SEATS]; /* the cheers for each seat */
} RoomTally;

/* What one connection has put into a tally. All zeroes is nothing. */
typedef struct TallyVoice {
    double rested_ms;
    uint32_t ballot, round;
} TallyVoice;

/* These three say whether the tally changed. `round` counts from 1. */
bool tally_cheer(RoomTally *tally, TallyVoice *voice, CheerMessage cheer, double now_ms);
bool tally_vote(RoomTally *tally, TallyVoice *voice, uint32_t round);
bool tally_withdraw(RoomTally *tally, TallyVoice *voice);

/* Clears the votes and the fans, unless this is the ballot that is open. */
void tally_open_ballot(RoomTally *tally, Ballot ballot);

static inline void tally_follow_ballot(RoomTally *share, const RoomTally *shown)
{
    tally_open_ballot(share, (Ballot){shown->ballot, shown->rounds, shown->finalists});
}

/* Adds `,"cheers":[…]`, `,"votes":[…]` while there is voting, and `,"fans":[…]` in a final. */
void tally_write_json(const RoomTally *tally, Text *text);
/* A whole record, within `buffer`. */
Bytes tally_write_note(const RoomTally *tally, uint8_t buffer[MAX_TALLY_NOTE]);
/* Of a whole record. False, changing nothing, for anything else. */
bool tally_read_note(RoomTally *tally, Bytes note);

/* What was counted since the last call, which is empty if nothing was. */
Bytes tally_take_share(RoomTally *share, uint8_t buffer[MAX_TALLY_NOTE]);
bool tally_add_share(RoomTally *tally, Bytes report);
