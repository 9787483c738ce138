/* A host's commands. docs/parties.md lists them. */
#pragma once

#include "server/party/state.h"

typedef struct CommandContext {
    uint32_t name_characters;
    const char *fresh_token; /* a random one, for `promote` */
    /* Why a plan cannot be played here, if it cannot. May be NULL. */
    Denial (*check_plan)(void *context, const PartyPlan *plan);
    void *context;
} CommandContext;

/* What is left for the caller to do. */
typedef struct CommandEffect {
    Denial denial;     /* then nothing has changed */
    uint32_t promoted; /* the guest who is to be sent `fresh_token`, or 0 */
} CommandEffect;

/* `message` is a whole `command` message, from someone who is known to be a host. */
CommandEffect commands_obey(Party *party, const cJSON *message, const CommandContext *context);
