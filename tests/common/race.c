#include "tests/common/race.h"

static const char *const TRACKS[] = {"flat", "hills", "mud", NULL};

const Field RACE_FIELDS[] = {
    WORLD_BASE_FIELDS,
    NUMBER_FIELD("goal", Race, goal, .label = "First to", .min = 1, .max = 9999, .initial = 9000),
    ENUM_FIELD("track", Race, track, TRACKS, .label = "Track", .initial = 1),
    NUMBER_FIELD("night", Race, night, .label = "At night"),
    NUMBER_FIELD("wind", Race, wind, .label = "Wind", .min = -1.5, .max = 1.5, .initial = 0.25),
    END_OF_FIELDS,
};

static void start(void *state, Bytes content)
{
    (void)state;
    (void)content;
}

static void step(void *state, Bytes content)
{
    (void)content;
    Race *race = state;
    for (uint32_t i = 0; i < race->base.player_count; i++) {
        const Player *player = &race->base.players[i];
        world_add_score(race, player->player, input_button(player->input, 0));
        if (player->score >= race->goal)
            world_finish(race);
    }
}

static Input bot(const void *state, int player, Skill skill)
{
    (void)state;
    (void)player;
    return (Input){.buttons = skill != SKILL_EASY};
}

const World RACE_WORLD = {
    .name = "race",
    .mode = "",
    .rules = 1,
    .state_size = sizeof(Race),
    .fields = RACE_FIELDS,
    .start = start,
    .step = step,
    .bot = bot,
    .min_players = 2,
    .max_players = 24,
    .seconds = 10,
    .max_teams = 3,
    .buttons = {{"run", "Run", ' ', PAD_SOUTH}, {"wave", "Wave", 'e', PAD_EAST}},
};

void race_run(Race *race, uint32_t ticks)
{
    while (ticks-- > 0)
        world_step(&RACE_WORLD, race, (Bytes){0});
}
