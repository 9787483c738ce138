/* Getting into a room and staying in it: what to ask for, and what to do about each refusal. */
#pragma once

#include "clients/core/net/link.h"

enum {
    BROWSER_ID_SIZE = 64 + 1,
};

typedef struct Seat {
    int player; /* NO_PLAYER while watching */
    int guest;
    bool in_party;
    bool has_overview;
    bool waiting;         /* for a seat in an open room */
    uint32_t queue_place; /* once it has been told */
    char token[TOKEN_SIZE];
    TokenClaim claim;
    bool claim_refused; /* and the join that followed has yet to be welcomed */
    char host_token[TOKEN_SIZE];
    char build[BUILD_SIZE];

    /* What the user is to hear of. */
    PlaceChange change;
    double change_until_ms; /* 0 until a frame has shown it */
    int team;               /* as the last frame had it */
    int chosen_team;        /* by the user, so a move to it is no news; or NO_TEAM */
    bool is_moving;         /* to another team, which has yet to show */

    /* What the next join asks for. */
    bool watch, fresh, wait, wants_overview;
    bool unattended; /* a bot plays, so no result need wait for it */
    bool predicts;   /* so it needs a message at once only for `news` */
    NameOffer name_offer;
    char name[NAME_SIZE];
    char password[NAME_SIZE];
    char browser[BROWSER_ID_SIZE];
    char world[WORLD_NAME_SIZE];
    char options[OPTIONS_SIZE];

    uint32_t unanswered; /* joins on this connection */
    double asked_ms;
} Seat;

void seat_start(Seat *seat, const ClientDef *def);
/* Sends a join if the link is open. Otherwise the join is sent when the link opens. */
void seat_ask(Seat *seat, Link *link, double now_ms);
void seat_welcomed(Seat *seat, Link *link, const Welcome *welcome, double now_ms);
/* The room has turned out to have nicknames. */
void seat_withhold_name(Seat *seat);
/* Fills in the frame's `team` and `place_change`, once it has its standings. */
void seat_report(Seat *seat, Frame *frame, double now_ms);
/* Only while a join is unanswered. */
void seat_refused(Seat *seat, Link *link, const Problem *error, double now_ms);
