#include "tests/common/worlds/checks/properties.h"

#include "common/setup.h"
#include "common/state.h"
#include "common/worlds.h"
#include "proto/decoder.h"
#include "proto/json/state_json.h"
#include "server/sim/state_reader.h"
#include "tests/support/crowd.h"

static Crowd crowd;
static AnyState other;

__attribute__((noreturn)) static void fail_here(const char *cause, const char *detail)
{
    const WorldBase *base = &crowd.state.base;
    check_fail("%u players, %u teams, seed %u, tick %u: %s%s", base->player_count,
               base->contest.team_count, base->seed, base->tick, cause, detail);
}

static void play(int ticks)
{
    for (int tick = 0; tick < ticks; tick++) {
        crowd_step(&crowd);
        const char *fault = world_check(crowd.world, &crowd.state);
        if (fault != NULL)
            fail_here("out of bounds, or refused by `check`: ", fault);
    }
}

static void require_same(const void *state, const char *cause)
{
    const Field *field = state_difference(crowd.world->fields, &crowd.state, state);
    if (field != NULL)
        fail_here(cause, field->name);
}

/* One player, a few, and every seat taken. */
static void for_each_crowd(const World *world, uint32_t seed, void (*run)(void))
{
    uint32_t most = world_max_players(world);
    const uint32_t seats[] = {1, most < 4 ? most : 4, most};
    for (size_t i = 0; i < COUNT_OF(seats); i++) {
        crowd_start(&crowd, world, seed + seats[i], seats[i]);
        if (i > 0)
            crowd_deal(&crowd);
        if (seats[i] == most)
            crowd_fill(&crowd);
        run();
    }
}

static void play_long(void)
{
    play(6000);
}

static void stays_valid(const World *world)
{
    for_each_crowd(world, 100, play_long);
}

static void cross_the_wrap(void)
{
    crowd.state.base.tick = UINT32_MAX - 500;
    play(1000);
}

/* A contest is over long before. */
static void outlives_its_clock(const World *world)
{
    if (world->seconds == 0)
        for_each_crowd(world, 200, cross_the_wrap);
}

static void bears_its_options(const World *world)
{
    SetupTable table = setup_table(world);
    for (const Field *option = table.fields; option->name != NULL; option++) {
        double bounds[2];
        field_range(option, &bounds[0], &bounds[1]);
        for (size_t i = 0; i < COUNT_OF(bounds); i++) {
            Setup setup = setup_default(world);
            field_set_number(option, &setup, bounds[i]);
            crowd_start(&crowd, world, 600, world_max_players(world));
            world_deal(world, &crowd.state, 600, world_default_content(world), &setup);
            crowd_fill(&crowd);
            play(COUNTDOWN_TICKS + 200);
        }
    }
}

static void require_decoded(Decoder *decoder, Bytes bytes, Decoded expected)
{
    Record record;
    if (!record_take(&bytes, &record) || decoder_read(decoder, record, WORLDS) != expected)
        fail_here("the stream cannot be read. ", "Has the table too many fields, or too deep?");
}

static void decode_each_tick(void)
{
    static uint8_t buffer[MAX_RECORD_SIZE];
    static AnyState images[HISTORY_IMAGES];
    static Decoder decoder;
    History history = history_create(crowd.world->fields, crowd.world->state_size, images);
    require_decoded(&decoder, field_table_write(crowd.world, buffer), DECODED_TABLE);
    for (int tick = 0; tick < 1500; tick++) {
        play(1);
        Bytes record = history_write_delta(&history, &crowd.state, buffer);
        if (tick % 700 == 0)
            record = history_write_keyframe(&history, buffer);
        require_decoded(&decoder, record, DECODED_STATE);
        if (!decoder_state(&decoder, &other))
            fail_here("the decoded state is refused", "");
        require_same(&other, "the stream changes ");
    }
}

static void survives_the_stream(const World *world)
{
    for_each_crowd(world, 300, decode_each_tick);
}

static void read_json_back(void)
{
    static char json[256 * 1024];
    for (int round = 0; round < 30; round++) {
        play(50);
        Text text = TEXT_IN(json);
        state_json_write(crowd.world->fields, &crowd.state, &text);
        cJSON *parsed = cJSON_Parse(json);
        JsonProblem problem;
        memory_clear(&other, sizeof other);
        bool read = state_read(crowd.world->fields, &other, parsed, NULL, &problem);
        cJSON_Delete(parsed);
        if (!read)
            fail_here("its JSON cannot be read: ", problem.message);
        require_same(&other, "JSON changes ");
    }
}

static void survives_json(const World *world)
{
    for_each_crowd(world, 400, read_json_back);
}

/* Prediction rests on this. A member that the table forgot would hold rubbish in the copy. The
 * engine's own part begins as zeroes, as it does in a client. */
static void step_a_copy(void)
{
    const World *world = crowd.world;
    for (int tick = 0; tick < 1500; tick++) {
        crowd_act(&crowd);
        __builtin_memset(&other, 1, world->state_size);
        memory_clear(&other.base, sizeof other.base);
        const Field *field = state_convert(world->fields, &other, world->fields, &crowd.state);
        if (field != NULL)
            fail_here("out of bounds: ", field->name);
        world_step(world, &other, world_default_content(world));
        world_step(world, &crowd.state, world_default_content(world));
        require_same(&other, "the step reads a global, or a member that its table lacks: "
                             "a copy of the state differs in ");
    }
}

static void is_all_in_its_table(const World *world)
{
    for_each_crowd(world, 500, step_a_copy);
}

static void require_a_result(void)
{
    const WorldBase *base = &crowd.state.base;
    Outcome outcome = world_outcome(crowd.world, base);
    if (outcome.kind == OUTCOME_TOGETHER)
        return;
    if (outcome.kind == OUTCOME_TEAMS &&
        (outcome.winning_team < NO_TEAM || outcome.winning_team >= (int)base->contest.team_count))
        fail_here("the winning team is none of the game's", "");
    for (int player = 0; player < MAX_SEATS; player++) {
        if ((outcome.places[player] > 0) != (world_player(base, player) != NULL))
            fail_here("each player, and no empty seat, must have a place", "");
    }
}

static void play_to_the_end(void)
{
    const World *world = crowd.world;
    Setup setup = setup_of(world, &crowd.state);
    setup.seconds = MIN_SECONDS;
    world_deal(world, &crowd.state, 700, world_default_content(world), &setup);
    crowd_fill(&crowd);
    /* A restored game has a second countdown. */
    for (int left = 8 * COUNTDOWN_TICKS + MIN_SECONDS * TICKS_PER_SECOND;
         !world_is_over(&crowd.state); left--) {
        if (left == 0)
            fail_here("it goes on past its time limit", "");
        play(1);
    }
    require_a_result();
}

static void ends_with_a_result(const World *world)
{
    if (world->seconds > 0)
        for_each_crowd(world, 700, play_to_the_end);
}

const Check PROPERTY_CHECKS[] = {
    {"no state is NaN or out of bounds", .of_world = stays_valid},
    {"a world goes on when its clock wraps", .of_world = outlives_its_clock},
    {"every option can be played at its bounds", .of_world = bears_its_options},
    {"the stream gives back the exact state", .of_world = survives_the_stream},
    {"JSON gives back the exact state", .of_world = survives_json},
    {"the field table holds all that a step depends on", .of_world = is_all_in_its_table},
    {"a contest ends on time, with a place for each player", .of_world = ends_with_a_result},
    {0},
};
