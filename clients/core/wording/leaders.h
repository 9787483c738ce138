/* A party's screens name its leaders, and never who came last. */
#pragma once

#include <stdbool.h>

enum {
    MAX_LEADERS_NAMED = 10,
};

typedef struct Position {
    int people;      /* who are ranked */
    int ahead;       /* how many of them have done better */
    bool beats_some; /* someone has done worse */
} Position;

/* The leaders are the better half. Of three or more people at least two are left out, since one
 * missing name would be as plain as a last row. Where all are level, all lead. */
static inline bool position_leads(Position position)
{
    int half = position.people == 3 ? 1 : (position.people + 1) / 2;
    return position.ahead == 0 || (position.beats_some && position.ahead < half);
}
