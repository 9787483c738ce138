#include "server/room/party/plan.h"

#include <assert.h>

enum {
    /* A short party has fewer games before it has rounds shorter than this. */
    WORTHWHILE_SECONDS = 45,
    /* A round's result waits for the last late inputs. */
    SLACK_SECONDS = 1,
};

/* A contest makes a better round than a game that only ends, and that than free play. */
static int fitness(const World *world)
{
    return (world->seconds > 0) + world_has_outcome(world);
}

/* The fittest of the worlds. Returns how many there are. */
static uint32_t list_games(const World *const *worlds, const World *games[MAX_ROUNDS])
{
    uint32_t count = 0;
    for (const World *const *world = worlds; *world != NULL; world++) {
        int best = count > 0 ? fitness(games[0]) : 0;
        if (fitness(*world) > best)
            count = 0;
        if (fitness(*world) >= best && count < MAX_ROUNDS)
            games[count++] = *world;
    }
    return count;
}

/* The order of a plan that nobody chose. Its last round becomes the final if a crowd comes. A game
 * that the whole crowd plays together is played once, just before that. */
static void pick_rounds(PartyPlan *plan, uint32_t count, const World *const *games,
                        uint32_t game_count)
{
    assert(game_count > 0); /* a server has at least one world */
    const World *together = NULL;
    for (uint32_t i = 0; i < game_count && game_count > 1 && together == NULL; i++)
        together = games[i]->panels != NULL ? games[i] : NULL;
    plan->count = count;
    for (uint32_t i = 0, next = 0; i < count; i++) {
        next += games[next % game_count] == together;
        bool is_its_turn = together != NULL && i + 2 == count;
        plan->rounds[i] = round_default(is_its_turn ? together : games[next++ % game_count]);
    }
}

uint32_t plan_total_seconds(const PartyOptions *options)
{
    uint32_t seconds = 0;
    for (uint32_t i = 0; i < options->plan.count; i++)
        seconds += options->intro_seconds + options->result_seconds +
                   round_ticks(&options->plan.rounds[i]) / TICKS_PER_SECOND;
    return seconds;
}

static uint32_t seconds_of_play(const PartyPlan *plan)
{
    uint32_t seconds = 0;
    for (uint32_t i = 0; i < plan->count; i++)
        seconds += plan->rounds[i].setup.seconds;
    return seconds;
}

/* What `minutes` leaves for play, once all that comes between the games is taken off. */
static int64_t seconds_for_play(const PartyOptions *options)
{
    uint32_t between = plan_total_seconds(options) - seconds_of_play(&options->plan);
    return 60 * (int64_t)options->minutes - PODIUM_SECONDS - between -
           SLACK_SECONDS * (int64_t)options->plan.count;
}

/* Each game once if there is time, and then as many rounds as come nearest to the time. */
static void choose_rounds(PartyOptions *options, const World *const *worlds)
{
    const World *games[MAX_ROUNDS];
    uint32_t game_count = list_games(worlds, games), count = 1;
    uint32_t seconds =
        options->minutes > 0 ? 60 * options->minutes - PODIUM_SECONDS : DEFAULT_PARTY_SECONDS;
    pick_rounds(&options->plan, count, games, game_count);
    for (; count < MAX_ROUNDS; count++) {
        uint32_t without = plan_total_seconds(options);
        pick_rounds(&options->plan, count + 1, games, game_count);
        bool is_nearer = without + plan_total_seconds(options) <= 2 * seconds;
        bool is_rushed = options->minutes > 0 &&
                         seconds_for_play(options) < WORTHWHILE_SECONDS * ((int64_t)count + 1);
        if (is_rushed || (!is_nearer && count >= game_count))
            break;
    }
    pick_rounds(&options->plan, count, games, game_count);
}

/* The rounds keep their proportions, in what they have beyond the shortest that there can be. */
static bool scale_rounds(PartyPlan *plan, int64_t seconds)
{
    int64_t least = MIN_SECONDS * (int64_t)plan->count, spare = seconds_of_play(plan) - least;
    for (uint32_t i = 0; i < plan->count && seconds >= least && spare > 0; i++) {
        uint32_t *own = &plan->rounds[i].setup.seconds;
        *own = MIN_SECONDS + (uint32_t)((*own - MIN_SECONDS) * (seconds - least) / spare);
    }
    return seconds >= least;
}

bool plan_fit(PartyOptions *options, const World *const *worlds)
{
    PartyPlan *plan = &options->plan;
    if (!plan->chosen)
        choose_rounds(options, worlds);
    if (options->minutes == 0)
        return true;
    int64_t seconds = seconds_for_play(options);
    return (plan->chosen && seconds_of_play(plan) <= seconds) || scale_rounds(plan, seconds);
}

cJSON *plan_preview(uint32_t minutes, const World *const *worlds)
{
    PartyOptions options = options_default();
    options.minutes = minutes;
    if (minutes > MAX_MINUTES || !plan_fit(&options, worlds))
        return NULL;
    cJSON *json = cJSON_CreateObject();
    cJSON_AddItemToObject(json, "plan", options_plan_json(&options.plan, NULL));
    cJSON_AddNumberToObject(json, "total_seconds", plan_total_seconds(&options));
    return json;
}
