/* What a host chooses, in `join.options` and with the command `configure`. */
#pragma once

#include "server/room/definitions.h"
#include "server/room/guest_options.h"
#include "server/room/party/round.h"

enum {
    MAX_PASSWORD_CHARACTERS = 64,
    MAX_MINUTES = 60,
};

typedef struct PartyPlan {
    bool chosen; /* if not, the server makes it, and ends it on a final if there is a crowd */
    uint32_t count;
    Round rounds[MAX_ROUNDS];
} PartyPlan;

typedef struct PartyOptions {
    PartyPlan plan;
    char title[4 * MAX_TITLE_CHARACTERS + 1];
    bool listed, automatic, voting;
    uint32_t teams, bots;
    uint8_t skill; /* a Skill */
    uint32_t intro_seconds, result_seconds;
    uint32_t minutes; /* within which the party ends; 0 for no limit */
    GuestOptions guests;
} PartyOptions;

/* Options as they were asked for, with what a party does not keep. */
typedef struct PartyWish {
    PartyOptions options;
    bool has_password; /* an empty one takes it away */
    char password[4 * MAX_PASSWORD_CHARACTERS + 1];
} PartyWish;

/* With no rounds yet. */
PartyOptions options_default(void);

/* Changes those that `json` names, which may be NULL. Returns NULL, or an error's code with its
 * sentence added to `fault`; then `wish` is half changed. */
const char *options_read(const cJSON *json, const World *const *worlds, PartyWish *wish,
                         Text *fault);
/* Adds all but the rounds, as options_read takes them. */
void options_write(const PartyOptions *options, cJSON *object);
/* `order` has the rounds' indices, or is NULL for the plan's own order. */
cJSON *options_plan_json(const PartyPlan *plan, const uint32_t *order);
