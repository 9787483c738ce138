/* The rows of every list of scores: teams first and then people, each best first. In a party,
 * the only people listed are the leaders and the reader. */
#pragma once

#include "clients/core/types/frame.h"

enum {
    NO_SCORE = -1,
};

typedef enum RowKind {
    ROW_PLAYER,
    ROW_YOU,
    ROW_BOT,
    ROW_AWAY,
    ROW_LEFT,
    ROW_REST, /* a team's points that no player made */
    ROW_TEAM,
} RowKind;

typedef struct ScoreRow {
    RowKind kind;
    const char *name; /* valid as long as the frame is */
    const char *tag;  /* a word for the kind, to show after the name; may be empty */
    Colour colour;    /* 0 for none */
    int place;        /* 0 for none */
    int64_t score;    /* or NO_SCORE */
    int gain;         /* the party's points that the score earned, or NO_SCORE */
    int seat;         /* in the game that shows, or NO_PLAYER */
    int team;         /* or NO_TEAM */
    int64_t fans;     /* the cheers for a finalist, or NO_SCORE */
} ScoreRow;

typedef struct Scoreboard {
    int count, team_count; /* `count` includes the teams */
    ScoreRow rows[2 * MAX_TEAMS + MAX_LISTED + 1];
} Scoreboard;

/* Of the game that shows. */
void scoreboard_of_game(const Frame *frame, Scoreboard *board);
/* Of the game or heat that has ended, and empty unless its result shows. In an open room each
 * team's rows stand together, and add up to its score. */
void scoreboard_of_result(const Frame *frame, Scoreboard *board);
/* A party's standings. They include the reader, however far down. */
void scoreboard_of_party(const Frame *frame, Scoreboard *board);

/* The reader's own row of the room's result, or NULL. */
const Participant *scoreboard_own_result(const Frame *frame);
/* How many of a party's ranking may be named. */
int scoreboard_leader_count(const PartyInfo *party);
/* Whether anybody has played for the party's points. */
bool scoreboard_has_points(const PartyInfo *party);
