/* What to tell the user of a game, a party or a result. A front end only lays it out. */
#pragma once

#include "clients/core/types/frame.h"

enum {
    CAPTION_SIZE = 2 * NAME_SIZE + 128,
};

/* Each is empty when there is nothing to say. */
typedef struct Captions {
    char progress[CAPTION_SIZE];     /* of a party: "Round 2 of 5" */
    char own_place[CAPTION_SIZE];    /* a guest's, at all times: "212th of 1,000 · Table 4" */
    char headline[CAPTION_SIZE];     /* "Ada wins!", or else the scene's banner */
    char detail[CAPTION_SIZE];       /* under it, what that means for the reader */
    char status[CAPTION_SIZE];       /* what the reader waits for, or should know besides */
    char notice[CAPTION_SIZE];       /* what has just happened to the reader's place */
    char action[CAPTION_SIZE];       /* on the button that moves things on: "Play again" */
    char seat_action[CAPTION_SIZE];  /* on the button by which a spectator asks to play */
    char result_title[CAPTION_SIZE]; /* over the rows of a party's result */
    char guest_count[CAPTION_SIZE];  /* "12 guests" */
} Captions;

typedef struct CaptionsDef {
    bool hosts; /* the reader has a host's controls */
    bool bidi;  /* the front end reorders right-to-left text, so names need isolating */
} CaptionsDef;

void captions_write(const Frame *frame, CaptionsDef def, Captions *captions);

/* "60 points", for a step of the podium. */
void captions_write_points(int points, char caption[CAPTION_SIZE]);
