/* What a room says of its party and its results, which the core leaves to the front end. */
#pragma once

#include "clients/core/types/frame.h"

enum {
    MAX_ENTRIES = 64, /* of a list of places or guests; the rest is left out */
};

/* A row of a result, or a guest. */
typedef struct NewsEntry {
    char name[NAME_SIZE];
    int guest;  /* or NO_GUEST */
    int player; /* or NO_PLAYER */
    int team;   /* or NO_TEAM */
    int place, score, points;
    int heat; /* a guest's in this round, or 0 */
    bool bot, away;
} NewsEntry;

typedef struct EntryList {
    int count;
    NewsEntry entries[MAX_ENTRIES];
} EntryList;

typedef struct ResultNews {
    bool present;
    OutcomeKind kind;
    bool won, skipped;
    int level;
    int winning_team; /* or NO_TEAM */
    int team_count, team_scores[MAX_TEAMS];
    char replay[REPLAY_ID_SIZE];
    EntryList places;
} ResultNews;

typedef enum PartyMoment {
    MOMENT_NO_PARTY,
    MOMENT_WAITING,
    MOMENT_INTRO,
    MOMENT_PLAY,
    MOMENT_RESULTS,
    MOMENT_FINISHED,
} PartyMoment;

typedef struct PlannedRound {
    const Scene *scene; /* NULL if this build lacks it */
    bool is_choice;     /* it can be voted for */
} PlannedRound;

typedef struct PartyNews {
    PartyMoment moment;
    char title[NAME_SIZE];
    char results_id[REPLAY_ID_SIZE];
    int round, rounds, heat, heats, next;
    int64_t until; /* the room's tick, or 0 while it waits for a host */
    bool paused, code_hidden;
    int count;
    EntryList guests;
    NewsEntry you; /* its `guest` is NO_GUEST for a spectator */
    int team_count, team_points[MAX_TEAMS];
    PlannedRound plan[TALLIED_ROUNDS];
} PartyNews;

/* All zeroes is an open room in play. */
typedef struct RoomNews {
    PartyNews party;
    ResultNews result; /* a party's newest, or the one that an open room holds */
} RoomNews;

/* Takes in any text message. Whatever it holds, every number and team is in bounds afterwards. */
void room_news_read(RoomNews *news, Bytes message);
