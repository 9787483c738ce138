/* The people of a room. Each has one record, and whatever refers to a person holds its id. */
#pragma once

#include "server/base/digest.h"
#include "server/base/key_index.h"
#include "server/base/names.h"
#include "server/room/definitions.h"

enum {
    MAX_REMOVED_GUESTS = 256, /* past these, the oldest is forgotten and may come back */
};

typedef struct Guest {
    uint32_t id; /* from 1, by arrival; never used twice in a room */
    char name[NAME_SIZE];
    NameKey name_key;
    bool renamed; /* by a host, so it stays */
    Digest token, browser;
    uint32_t team;
    bool chose_team; /* so they are not moved to even the teams */
    uint32_t colour; /* the number of the seat that has it */

    void *connection;          /* NULL while they are away */
    Capabilities capabilities; /* of their newest connection */
    bool hosts;                /* that connection was a host's */
    double away_since_ms;
    bool expected; /* they were here when the room was saved, and are not back yet */
    bool left;     /* on purpose */
    bool removed;  /* by a host or the operator. The record keeps them out */

    uint32_t queue_place; /* from 1 while a full party has no place for them; else 0 */
    uint32_t table;
    int seat; /* or NO_SEAT */
} Guest;

/* All zeroes is empty. A pointer to a guest lasts until one is added or deleted. */
typedef struct GuestList {
    uint32_t count, last_id;
    uint32_t connected;
    Guest *all;     /* in order of id */
    KeyIndex index; /* their ids by token, browser and name, and by some that they once had */
} GuestList;

#define EACH_GUEST(guest, list) \
    for (Guest * (guest) = (list)->all; (guest) != guests_end(list); (guest)++)

static inline const Guest *guests_end(const GuestList *list)
{
    return list->count > 0 ? list->all + list->count : list->all;
}

/* The new guest has a colour that is free, if any is, and no name yet. */
Guest *guests_add(GuestList *list);
void guests_delete(GuestList *list, Guest *guest);
void guests_free(GuestList *list);

/* Call it when a guest has been given a token or a browser. NULL stands for all of them. */
void guests_index(GuestList *list, const Guest *guest);

/* These give NULL if there is none. */
Guest *guests_find(const GuestList *list, uint32_t id);
Guest *guests_find_by_token(const GuestList *list, const Digest *token);
Guest *guests_find_by_browser(const GuestList *list, const Digest *browser);

uint32_t guests_count_removed(const GuestList *list);

/* An empty name is "Player N". One that is taken gets a number after it. */
void guests_name(GuestList *list, Guest *guest, const char *wish, uint32_t max_characters);

/* Every guest is away in a list that is loaded. */
void guests_archive(GuestList *list, Archive *archive, double now_ms);
