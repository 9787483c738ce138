/* Lists of players, best first: those of the game that shows, of a result, and of a party. */
#pragma once

#include "clients/native/room_news.h"
#include "clients/sdl/painter.h"

enum {
    SCORE_ROW_HEIGHT = 34,
};

typedef struct ScoreRow {
    const char *name, *tag;
    Colour colour; /* of the dot before the name; 0 for none */
    int place;     /* 0 shows none */
    char figure[16], gain[16];
    bool mine, away, is_team;
} ScoreRow;

typedef struct Scoreboard {
    int count;
    ScoreRow rows[MAX_TEAMS + MAX_ENTRIES + 1];
} Scoreboard;

Scoreboard scoreboard_of_game(const Frame *frame);
/* `me` is the reader's seat in an open room, and `guest` their number in a party. */
Scoreboard scoreboard_of_result(const ResultNews *result, int me, int guest);
Scoreboard scoreboard_of_party(const PartyNews *party);

/* Rows shrink while they can be read. Then the last are left out, but never the reader's own. */
void paint_scoreboard(Painter *painter, Box box, const Scoreboard *board, int columns);
