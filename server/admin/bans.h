/* The addresses that may join no room, and the rooms that nobody may open again yet. */
#pragma once

#include <cJSON.h>

#include "server/hub/definitions.h"

enum {
    MAX_OPERATOR_BANS = 1024,
};

typedef enum BanKind {
    BAN_ADDRESS,
    BAN_ROOM,
} BanKind;

/* Times are seconds since 1970, which mean the same after a restart and in another process. */
typedef struct OperatorBan {
    BanKind kind;
    char subject[ADDRESS_SIZE];
    double until_s;
} OperatorBan;

/* All zeroes is empty. */
typedef struct BanList {
    uint32_t count;
    OperatorBan all[MAX_OPERATOR_BANS];
} BanList;

/* NULL if there is none, or if it has run out. */
const OperatorBan *bans_find(const BanList *list, BanKind kind, const char *subject, double now_s);
/* Takes the place of any on the same subject, so a time that has passed lifts that. False if the
 * list is full. */
bool bans_set(BanList *list, BanKind kind, const char *subject, double until_s, double now_s);

/* An array of {"address" or "room", "until"}. */
cJSON *bans_json(const BanList *list, double now_s);
/* Replaces the list. Skips whatever in `json` is no ban. */
void bans_read(BanList *list, const cJSON *json, double now_s);
