/* The people of a party, with their names, teams and points. */
#pragma once

#include "common/world.h"
#include "proto/protocol.h"
#include "server/base/names.h"
#include "server/party/digest.h"
#include "server/party/tally.h"

enum {
    MAX_GUESTS = 128,
    /* A guest who has been away for less, as for a reload, is still dealt in. */
    BRIEF_ABSENCE_TICKS = 10 * TICKS_PER_SECOND,
};

typedef struct Guest {
    uint32_t number; /* from 1, by arrival; never used twice in a party */
    char name[NAME_SIZE];
    NameKey name_key;
    bool renamed; /* by a host, so it stays */
    Digest token, browser;
    Digest host_token; /* of a guest who was promoted */
    bool hosts;        /* its newest connection was a host's */

    bool connected;
    uint32_t away_ticks; /* counts up to BRIEF_ABSENCE_TICKS */

    uint32_t team;
    uint32_t heat; /* its own in this round, from 1; 0 for none */
    bool late;     /* it came after the newest deal */
    bool seated;
    uint32_t seat;
    uint32_t points[MAX_ROUNDS]; /* by round; 0 for one that it has not played */
} Guest;

/* All zeroes is empty. A pointer to a guest lasts until one is removed. */
typedef struct GuestList {
    uint32_t count, last_number;
    Guest all[MAX_GUESTS]; /* in order of number */
} GuestList;

#define EACH_GUEST(guest, list)                                                                    \
    for (__typeof__ (&(list)->all[0])(guest) = (list)->all; (guest) < (list)->all + (list)->count; \
         (guest)++)

/* There must be room. It joins the smallest of `teams`. */
Guest *guests_add(GuestList *list, uint32_t teams);
void guests_remove(GuestList *list, Guest *guest);
/* NULL if there is none. */
Guest *guests_find(GuestList *list, uint32_t number);
uint32_t guests_connected(const GuestList *list);

/* An empty name is "Player N". One that is taken gets a number after it. */
void guests_name(GuestList *list, Guest *guest, const char *wish, uint32_t max_characters);

/* Moves as few as it can, and the newest first, so that the teams differ by one at most. */
void guests_even_teams(GuestList *list, uint32_t teams);
/* The mean of its guests' points. */
uint32_t guests_team_points(const GuestList *list, uint32_t team);

uint32_t guest_points(const Guest *guest);
/* From 1. Equals share one. */
uint32_t guests_place(const GuestList *list, const Guest *guest);
/* Best first, and then by arrival. */
void guests_rank(const GuestList *list, const Guest *standings[MAX_GUESTS]);

static inline bool guest_can_play(const Guest *guest)
{
    return guest->away_ticks < BRIEF_ABSENCE_TICKS;
}

void guests_archive(GuestList *list, Archive *archive);
