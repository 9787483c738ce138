/* The parcels of one panel's newest steps; see common/panels.h. They are kept by the world's tick,
 * so that a step which is taken again receives the same ones, and replaces those that it sent. */
#pragma once

#include "server/base/archive.h"
#include "server/table/rules.h"

enum {
    MAIL_TICKS = 32,
};

typedef struct Mail {
    Buffer coming;               /* for the next step. All of these hold Parcels */
    Buffer received[MAIL_TICKS]; /* before the step to that tick */
    Buffer sent[MAIL_TICKS];     /* by that step */
} Mail;

void mail_destroy(Mail *mail);

/* Hands what is coming to the step after `state`. Call it before that is first taken. */
void mail_accept(Mail *mail, const WorldBase *state);
/* Makes a CALL_STEP, with its parcels. */
void mail_step(Mail *mail, Rules *rules, WorldCall *step);

/* The Parcels that their tables must receive before the step after `state`. */
Bytes mail_due(const Mail *mail, const World *world, const WorldBase *state);

/* Saves or loads the parcels that are on their way at `state`. */
void mail_archive(Mail *mail, const World *world, const WorldBase *state, Archive *archive);
