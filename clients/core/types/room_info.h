/* What a room has said of its party and its result. Every number is in bounds, whatever was sent.
 */
#pragma once

#include "common/draw/scene.h"
#include "common/sentence.h"
#include "proto/protocol.h"

enum {
    NO_GUEST = -1,
    MAX_LISTED = 1024, /* guests or places; the rest are left out */
    TALLIED_ROUNDS = 20,
};

/* A guest, or a row of a result. */
typedef struct Participant {
    int guest;  /* or NO_GUEST */
    int player; /* or NO_PLAYER */
    int team;   /* or NO_TEAM */
    int colour; /* the seat whose colour a guest has, or NO_PLAYER */
    int place, score, points;
    int heat;        /* a guest's table in this round, or 0 */
    int queue_place; /* from 1, while a full party has no place for them; else 0 */
    bool seated, bot, away, left;
    bool next_run; /* a guest who came after this run had ended */
    char name[NAME_SIZE];
} Participant;

/* Teams and people, as a party or a result ranks them. */
typedef struct Ranking {
    int team_count, team_scores[MAX_TEAMS]; /* by team */
    int count;
    Participant participants[MAX_LISTED]; /* best first */
} Ranking;

typedef struct ResultInfo {
    bool held;  /* an open room holds it, until its players want another game */
    bool shown; /* also for the moment that the picture lags behind that game */
    OutcomeKind kind;
    bool won, skipped, abandoned, failed;
    bool has_goal;               /* as in an Outcome */
    int winning_team;            /* or NO_TEAM */
    int other_scores[MAX_TEAMS]; /* the part of each team's score that is in no row */
    char replay[REPLAY_ID_SIZE];
    Ranking ranking;
} ResultInfo;

typedef enum PartyStage {
    STAGE_NO_PARTY,
    STAGE_WAITING,
    STAGE_INTRO,
    STAGE_PLAY,
    STAGE_RESULTS,
    STAGE_FINISHED,
} PartyStage;

/* What gave the first place to one of those who had the most points. */
typedef enum Tiebreak {
    TIEBREAK_NONE,
    TIEBREAK_SCORE,
    TIEBREAK_LOT,
} Tiebreak;

typedef struct PartyInfo {
    PartyStage stage;
    bool unfinished; /* these are the saved standings of a party that has not reached its podium */
    bool deleted;    /* this client saw the podium lose its results */
    char title[NAME_SIZE];
    char results_id[REPLAY_ID_SIZE];
    int round, rounds, next;
    int heat, heats;     /* the table that shows, and how many there are */
    bool heat_over;      /* its game has ended, and others are still playing */
    bool heat_failed;    /* by a fault in its rules */
    int best, next_best; /* how many play this round and the next, if that is a final; else 0 */
    Tiebreak tiebreak;
    int64_t until; /* the room's tick at which it goes on by itself, or 0 */
    bool paused, deserted, code_hidden, results_temporary;
    const Scene *plan[TALLIED_ROUNDS]; /* NULL for a game that this build lacks */

    /* The rounds to vote among: none, or two or more of different games. */
    int choice_count, choices[TALLIED_ROUNDS];
    int ballot; /* it changes when the votes are cleared */

    int count;       /* of guests, of whom `ranking` may list only the first */
    int last_place;  /* among all of them, or 0 */
    int away;        /* of those, how many are not connected */
    int newcomers;   /* who wait for the next run. Only a host is told */
    Participant you; /* its `guest` is NO_GUEST for a spectator */
    Ranking ranking;
} PartyInfo;

typedef struct RoomInfo {
    PartyInfo party;
    ResultInfo result;                          /* a party's newest, or an open room's */
    char team_names[MAX_TEAMS][TEAM_NAME_SIZE]; /* "" for a team that goes by its colour */
} RoomInfo;

/* "" for NO_TEAM. */
static inline const char *room_team_name(const RoomInfo *room, int team)
{
    if (team == NO_TEAM)
        return "";
    return room->team_names[team][0] != '\0' ? room->team_names[team]
                                             : translated(TEAM_NAMES[team]);
}
