/* One binary client of a crowded party. One that is refused or dropped ends the program. */
#pragma once

#include "server/base/buffer.h"
#include "server/room/definitions.h"

typedef enum MemberKind {
    MEMBER_HOST,
    MEMBER_GUEST,
    MEMBER_SPECTATOR,
} MemberKind;

typedef struct Member {
    MemberKind kind;
    int socket;
    bool upgraded, streaming, plays;
    bool in_step; /* it has had a tick since its last welcome */
    int64_t tick;
    double heard_ms;
    uint32_t cheers; /* the sum of its newest tally */
    Buffer unread;
    char token[TOKEN_SIZE];
    const char *rounds; /* that a host opens the party with */
    char results_id[PARTY_ID_SIZE];
} Member;

/* What the clients got in one stage. */
typedef struct Takings {
    int arriving;
    uint64_t player_ticks, missed_ticks;
    double longest_gap_ms; /* between one player's snapshots */
    uint64_t spectator_messages, spectator_bytes;
    uint64_t cheers_sent, cheers_shown; /* the second to the host */
} Takings;

void member_open(Member *member, MemberKind kind, int port);
/* Closes its socket. It keeps its token for the next member_open. */
void member_drop(Member *member);
/* Sends a batch in which its pointer moves in every tick. */
void member_steer(const Member *member, double phase);
void member_say(const Member *member, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
/* Handles whatever has arrived, without waiting. */
void member_read(Member *member, Takings *takings);
