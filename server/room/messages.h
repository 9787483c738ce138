/* What a room says about itself, for others to send. docs/protocol.md has the keys. The caller
 * frees the strings that these return. */
#pragma once

#include "server/room/definitions.h"

/* Add the keys of a `welcome`: those that are the same for all, and those of one guest. */
void room_describe(const Room *room, cJSON *welcome);
void room_describe_guest(const Room *room, uint32_t id, cJSON *welcome);

/* The numbers in a roster that can change while its players do not. */
typedef struct RosterCounts {
    uint32_t spectators, free, waiting;
} RosterCounts;

RosterCounts room_roster_counts(const Room *room, uint32_t table, uint32_t spectators);
char *room_roster(const Room *room, uint32_t table, RosterCounts counts);
/* The name of whoever is in that seat, which must not be empty. */
void room_seat_name(const Room *room, uint32_t table, int seat, char name[NAME_SIZE]);

typedef struct NoticeVersion {
    uint32_t revision; /* changes with anything that the notice shows */
    uint32_t epoch;    /* changes when the last notice has become wrong, and not just old */
    uint32_t guests;   /* how many there are to tell */
} NoticeVersion;

NoticeVersion room_notice_version(const Room *room);
/* `party`, `outcome` or `outcome_over`. NULL if there is nothing to say, which can only be while it
 * `replaces` no earlier notice. */
char *room_notice(Room *room, bool for_host, bool replaces);
/* Objects whose keys complete a notice, so that the rest is printed once for everyone: for those
 * who are shown one table, and for one guest. */
char *room_table_notice(const Room *room, uint32_t table);
char *room_guest_notice(Room *room, uint32_t guest);
/* The one that is shown to whoever has no seat. */
uint32_t room_featured_table(const Room *room);

/* False for a room that is in no list just now. */
bool room_summarise(const Room *room, uint32_t spectators, bool is_empty, RoomSummary *summary);

/* A guest, as the operator sees them. */
typedef struct GuestSummary {
    uint32_t id;
    const char *name;
    bool hosts;
    void *connection; /* NULL while they are away */
} GuestSummary;

/* Gives the guest with the next higher id than `guest->id`, so begin with all zeroes. False after
 * the last. */
bool room_next_guest(const Room *room, GuestSummary *guest);
