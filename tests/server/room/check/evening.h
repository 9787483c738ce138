/* One run of a check: its people, and what the judges have learnt from their messages. */
#pragma once

#include <cJSON.h>
#include <stdlib.h>

#include "common/random.h"
#include "proto/decoder.h"
#include "server/base/list.h"
#include "server/room/definitions.h"
#include "tests/server/room/check/check.h"
#include "tests/server/room/check/venue.h"

#define EVENING_PASSWORD "sesame"

enum {
    EVENING_STEPS = 80,
    SAMPLE_MS = 250,
    /* Within this time everyone has been told of a change, and the store has it. */
    TOLD_MS = 2000,
};

typedef struct Evening Evening;
typedef struct Person Person;

/* One connection. */
typedef struct Tab {
    ListNode node;
    Person *person;
    Link *link; /* NULL once it has closed */
    bool inside, silent, hosts;
    uint32_t guest; /* 0 while it only watches */
    int seat;       /* or NO_SEAT */
    int team;       /* as it was last told; NO_TEAM if that may have changed */
    char error[32]; /* the code that answered its last message, or "" */
    cJSON *welcome;
    cJSON *notice;    /* its newest `party` or `outcome`; NULL after `outcome_over` */
    Decoder *decoder; /* only a few decode their stream */
} Tab;

struct Person {
    Evening *evening;
    Tab *tab; /* the newest, or NULL */
    bool watches, binary;
    bool unattended;  /* so an open room does not wait for them */
    bool steady;      /* nothing but restarts befalls them */
    bool cut_off;     /* by a restart, so they come straight back */
    double return_ms; /* infinity unless they are away and will be back */
    uint32_t browser, name;
    uint32_t guest;       /* that their token is for */
    bool promoted;        /* at any time */
    uint32_t promoted_as; /* the guest whose removal revokes their host token */
    char token[TOKEN_SIZE], host_token[TOKEN_SIZE];
};

/* What is known of the guest who has an id. */
typedef struct KnownGuest {
    Person *person; /* NULL once nobody has their token */
    Tab *tab;       /* NULL while they are away */
    double away_since_ms;
    bool may_be_forgotten, removed;
    /* Names are numbered as they are made up. Those below this one have been replaced by a host. */
    uint32_t first_allowed_name;
    double moderated_ms; /* 0 for never */
    double came_ms;      /* their newest join to a party */

    /* In an open room. */
    int seat, team;
    double seated_ms, last_sat_ms, waited_ms;
    uint32_t queued; /* counts up from 1 by arrival; 0 outside the queue */
} KnownGuest;

/* A guest's part in a run of a party. */
typedef struct Part {
    bool came;
    bool departed; /* they left, were removed or were given another's place, so may have no row */
    int points;
    uint32_t waited_ms[MAX_ROUNDS]; /* in play, with a right to a seat */
} Part;

typedef struct KnownRun {
    char id[PARTY_ID_SIZE]; /* "" until it is known */
    Part *parts;            /* by guest */
    bool ended_by_host, cleared, deleted;
    bool loses_rows; /* someone was taken out of a game, and their team may have kept the points */
    cJSON *sealed;   /* the stored standings, when they were first finished */
} KnownRun;

/* What differs between the two kinds of room. */
typedef struct Script {
    /* Chooses `options`. */
    void (*plan)(Evening *evening);
    void (*act)(Evening *evening);
    /* Brings the evening to its end, and judges that. */
    void (*finish)(Evening *evening);
    /* Every SAMPLE_MS. */
    void (*sample)(Evening *evening);

    /* `tab` is as it was before this `welcome`. */
    void (*welcomed)(Tab *tab, const cJSON *welcome);
    /* `tab->notice` is about to be replaced. */
    void (*noticed)(Tab *tab, const cJSON *notice);
    /* The guest has joined, or has gone: on purpose if `left`. */
    void (*came)(Evening *evening, uint32_t guest);
    void (*went)(Evening *evening, uint32_t guest, bool left);
} Script;

struct Evening {
    CheckDef def;
    const Script *script;
    uint32_t *sights;
    Random random;
    Venue *venue;
    bool mirrored, restarting;
    char options[1024]; /* keys for the join that opens the room */
    char fault[512];    /* the first */

    uint32_t crowd; /* how many come at the start */
    uint32_t person_count, last_guest, guest_capacity, serial;
    Person *people; /* the first is the projector, which is always at the owner */
    KnownGuest *guests;
    ListNode tabs;
    double sample_ms, acted_ms;
    bool kills_at_result, has_new_result;
    cJSON *results; /* each as it was first shown, with the `results_id` of its run */

    /* In a party. Runs count from 1. */
    uint32_t run_count, resets;
    KnownRun runs[EVENING_STEPS * 4];
    bool locked;
    int round;
    double no_final_ms; /* when the projector was last told of anything but a final in play */

    /* In an open room. */
    int seats, bots, people_seated;
    double game_ms; /* the present game began no earlier */
};

void evening_fail(Evening *evening, const char *format, ...) __attribute__((format(printf, 2, 3)));
#define REQUIRE(evening, holds, ...) ((holds) ? (void)0 : evening_fail(evening, __VA_ARGS__))

static inline bool evening_goes_on(const Evening *evening)
{
    return evening->fault[0] == '\0';
}

static inline bool chance(Evening *evening, double share)
{
    return random_next(&evening->random) < share;
}

static inline uint32_t below(Evening *evening, uint32_t bound)
{
    return random_below(&evening->random, bound);
}

static inline Tab *projector(const Evening *evening)
{
    return evening->people[0].tab;
}

/* These give NULL, "", -1 and false for a key that is not there. */
static inline const cJSON *item_in(const cJSON *object, const char *key)
{
    return cJSON_GetObjectItemCaseSensitive(object, key);
}

static inline const char *string_in(const cJSON *object, const char *key)
{
    return cJSON_IsString(item_in(object, key)) ? item_in(object, key)->valuestring : "";
}

static inline int int_in(const cJSON *object, const char *key)
{
    return cJSON_IsNumber(item_in(object, key)) ? item_in(object, key)->valueint : -1;
}

static inline bool flag_in(const cJSON *object, const char *key)
{
    return cJSON_IsTrue(item_in(object, key));
}

static inline bool says(const cJSON *object, const char *key, const char *text)
{
    return string_equal(string_in(object, key), text);
}

static inline const cJSON *first_in(const cJSON *object, const char *key)
{
    return item_in(object, key) != NULL ? item_in(object, key)->child : NULL;
}

#define EACH_IN(item, object, key) \
    for (const cJSON *(item) = first_in(object, key); (item) != NULL; (item) = (item)->next)

/* The first of the rows under `key` that is this guest's, or NULL. */
static inline const cJSON *row_in(const cJSON *object, const char *key, uint32_t guest)
{
    EACH_IN(row, object, key)
    {
        if (int_in(row, "guest") == (int)guest)
            return row;
    }
    return NULL;
}

/* Guest 0 stands for a bot, and for an id that nobody was given. */
static inline uint32_t guest_in(const Evening *evening, const cJSON *row)
{
    int guest = int_in(row, "guest");
    return guest > 0 && (uint32_t)guest <= evening->last_guest ? (uint32_t)guest : 0;
}
