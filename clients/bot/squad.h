/*
 * The players of a crowd who sit at one panel of a larger game. That game is won or lost by all
 * together, so they must really play. They are sent the same stream, so one of them decodes it, and
 * the world's bot plans a few ticks for them all.
 */
#pragma once

#include "clients/native/connection.h"
#include "proto/decoder.h"

/* All zeroes has no members. It must not move. */
typedef struct Squad {
    WebConnection *members[MAX_SEATS]; /* by player number */
    WebConnection *lookout;            /* whose stream is decoded */
    int64_t planned_tick;
    Input sent[MAX_SEATS]; /* the last of each member */
    Decoder decoder;
} Squad;

void squad_join(Squad *squad, WebConnection *member, int player);
void squad_leave(Squad *squad, const WebConnection *member);
/* Give it each binary message of each member. It sends their inputs when those are due. */
void squad_received(Squad *squad, WebConnection *member, Bytes message, Skill skill);

static inline bool squad_steers(const Squad *squad)
{
    return squad->lookout != NULL;
}
