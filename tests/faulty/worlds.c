/* The worlds of carom-faulty: Ring, and worlds that make the mistake that their options name. */
#include <signal.h>
#include <stdlib.h>

#include "common/worlds.h"
#include "common/worlds/breakout/ring/ring.h"

typedef enum Mistake {
    NO_MISTAKE,
    NULL_READ,
    DIVISION,
    TRAP,
    ABORT,
    RECURSION,
    LOOP,
    OUT_OF_BOUNDS,
    LONG_LIST,
    NOT_A_NUMBER,
    BROKEN_RULE,
    UNSEATING,
    STRAY_WRITE, /* harms the server's own code, where no guard can help */
    STOPPING,    /* the process, as a debugger would, which is no fault */
} Mistake;

static const char *const MISTAKE_NAMES[] = {"none",      "null",      "division", "trap", "abort",
                                            "recursion", "loop",      "bounds",   "list", "nan",
                                            "rule",      "unseating", "stray",    "stop", NULL};

typedef enum Place {
    IN_STEP,
    IN_BOT,
    IN_JOIN,
    IN_START,
    IN_LEAVE,
    IN_REFIT,
    IN_RESUME,
    IN_OUTCOME,
    IN_CHECK,
    IN_TALLY,
    IN_DIVIDE,
    IN_PLACES,
    IN_BAND,
    IN_SEND,
    IN_RECEIVE,
    ON_LAUNCH, /* in the step in which someone holds `launch` */
} Place;

static const char *const PLACE_NAMES[] = {
    "step",  "bot",    "join",   "start", "leave", "refit",   "resume", "outcome", "check",
    "tally", "divide", "places", "band",  "send",  "receive", "launch", NULL};

typedef struct Mark {
    uint8_t height;
} Mark;

typedef struct Game {
    WorldBase base;
    uint8_t mistake, place, table;
    bool is_broken;
    uint32_t from_tick, parcels;
    double x;
    uint32_t mark_count;
    Mark marks[4];
} Game;

static const Field MARK_FIELDS[] = {NUMBER_FIELD("height", Mark, height, .max = 9), END_OF_FIELDS};

static Field fields[] = {
    WORLD_BASE_FIELDS,
    LIST_FIELD("marks", Game, marks, mark_count, MARK_FIELDS),
    ENUM_FIELD("mistake", Game, mistake, MISTAKE_NAMES, .label = "Mistake"),
    ENUM_FIELD("place", Game, place, PLACE_NAMES, .label = "Place"),
    NUMBER_FIELD("from_tick", Game, from_tick, .label = "From tick", .max = 100000),
    NUMBER_FIELD("table", Game, table),
    NUMBER_FIELD("is_broken", Game, is_broken),
    NUMBER_FIELD("parcels", Game, parcels),
    NUMBER_FIELD("x", Game, x, .max = 100),
    END_OF_FIELDS,
};

/* The compiler must not see what these hold. */
static int *volatile nowhere;
static volatile int zero, sink;

static int recurse(int depth)
{
    volatile char frame[4096];
    frame[0] = (char)depth;
    return zero ? 0 : recurse(depth + 1) + frame[0];
}

static void make_mistake(Game *game, Mistake mistake)
{
    switch (mistake) {
    case NO_MISTAKE: break;
    case NULL_READ: sink = *nowhere; break;
    case DIVISION: sink = (sink + 7) / zero; break;
    case TRAP: __builtin_trap();
    case ABORT: abort();
    case RECURSION: sink = recurse(0); break;
    case LOOP:
        while (!zero)
            continue;
        break;
    case OUT_OF_BOUNDS: game->marks[1].height = 10; break;
    case LONG_LIST: game->mark_count = 100000; break;
    case NOT_A_NUMBER: game->x = __builtin_nan(""); break;
    case BROKEN_RULE: game->is_broken = true; break;
    case UNSEATING: game->base.player_count = 0; break;
    case STRAY_WRITE: fields[4].members = (const Field *)8; break;
    case STOPPING: game->mistake = NO_MISTAKE; (void)raise(SIGSTOP);
    }
}

static bool is_due(const Game *game, Place place)
{
    return game->place == place && game->base.tick >= game->from_tick;
}

static void reach(const void *state, Place place)
{
    Game *game = (Game *)state;
    if (is_due(game, place))
        make_mistake(game, game->mistake);
}

static void start(void *state, Bytes content)
{
    (void)content;
    ((Game *)state)->mark_count = 2;
    reach(state, IN_START);
}

static void step(void *state, Bytes content)
{
    (void)content;
    Game *game = state;
    game->x = (game->base.tick % 300) / 3.0;
    for (uint32_t i = 0; i < game->base.player_count; i++) {
        world_add_score(game, game->base.players[i].player, 1);
        if (game->base.players[i].input.launch)
            reach(state, ON_LAUNCH);
    }
    reach(state, IN_STEP);
}

static Input bot(const void *state, int player, Skill skill)
{
    (void)player, (void)skill;
    const Game *game = state;
    if (is_due(game, IN_BOT) && game->mistake == OUT_OF_BOUNDS)
        return (Input){.move = 5};
    reach(state, IN_BOT);
    return (Input){.move = 1};
}

static void join(void *state, int player)
{
    (void)player;
    reach(state, IN_JOIN);
}

static void leave(void *state, int player)
{
    (void)player;
    reach(state, IN_LEAVE);
}

static void refit(void *state, Bytes content)
{
    (void)content;
    reach(state, IN_REFIT);
}

static void resume(void *state)
{
    reach(state, IN_RESUME);
}

static Outcome outcome(const void *state)
{
    Outcome outcome = outcome_by_score(state);
    if (is_due(state, IN_OUTCOME) && ((const Game *)state)->mistake == OUT_OF_BOUNDS)
        outcome.kind = (OutcomeKind)3;
    else
        reach(state, IN_OUTCOME);
    return outcome;
}

static const char *check(const void *state)
{
    reach(state, IN_CHECK);
    return ((const Game *)state)->is_broken ? "is_broken: it must not be" : NULL;
}

static uint8_t tally(const void *state, int player)
{
    (void)player;
    reach(state, IN_TALLY);
    return 0;
}

/* Two players to a panel. Only the last panel of two makes the mistake. */

static uint32_t count_panels(uint32_t players)
{
    if (players == 5)
        make_mistake(NULL, NULL_READ);
    return players <= 2 ? 1 : 1 + (players + 1) / 2;
}

static void divide(void *state, uint32_t players, uint32_t table)
{
    (void)players;
    Game *game = state;
    game->table = (uint8_t)table;
    game->mistake = table == 2 ? game->mistake : NO_MISTAKE;
    reach(state, IN_DIVIDE);
}

static uint32_t places(const void *state)
{
    reach(state, IN_PLACES);
    return 2;
}

static uint32_t band(const void *state)
{
    reach(state, IN_BAND);
    return ((const Game *)state)->table;
}

static void send_parcels(const void *state, ParcelList *parcels)
{
    reach(state, IN_SEND);
    parcels_add(parcels, (Parcel){.to = 2, .kind = 7});
}

static bool receive(void *state, const Parcel *parcel)
{
    ((Game *)state)->parcels++;
    if (parcel->kind == 7)
        reach(state, IN_RECEIVE);
    return true;
}

static void start_badly(void *state, Bytes content)
{
    (void)content;
    make_mistake(state, NULL_READ);
}

#define FAULTY_MEMBERS                                                                  \
    .mode = "", .rules = 1, .state_size = sizeof(Game), .fields = fields, .step = step, \
    .bot = bot, .join = join, .leave = leave, .refit = refit, .resume = resume,         \
    .outcome = outcome, .check = check, .seconds = 60, .tallies = {{"slips", "Most slips", tally}}

static const Panels PANELS = {.delay = 4,
                              .count = count_panels,
                              .divide = divide,
                              .places = places,
                              .send = send_parcels,
                              .receive = receive,
                              .band = band};

static const World FAULTY_WORLD = {.name = "faulty", .start = start, FAULTY_MEMBERS};
static const World WALL_WORLD = {.name = "wall", .start = start, .panels = &PANELS, FAULTY_MEMBERS};
static const World HOPELESS_WORLD = {.name = "hopeless", .start = start_badly, FAULTY_MEMBERS};

const World *const WORLDS[] = {&RING_WORLD, &FAULTY_WORLD, &WALL_WORLD, &HOPELESS_WORLD, NULL};
