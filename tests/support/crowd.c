#include "tests/support/crowd.h"

#include "common/setup.h"

/* Every draw is a statement of its own, for compilers differ in the order of a call's arguments. */

static bool one_in(Crowd *crowd, uint32_t odds)
{
    return random_below(&crowd->random, odds) == 0;
}

/* Mostly on the scale of one world or another, and sometimes absurd. */
static double any_coordinate(Crowd *crowd)
{
    static const double SCALES[] = {10, 30, 300, 300, 1e7};
    double scale = SCALES[random_below(&crowd->random, COUNT_OF(SCALES))];
    return random_between(&crowd->random, -scale / 2, scale);
}

static Input any_input(Crowd *crowd)
{
    Input input = {0};
    input.move = (int8_t)((int)random_below(&crowd->random, 3) - 1);
    input.move_y = (int8_t)((int)random_below(&crowd->random, 3) - 1);
    input.launch = one_in(crowd, 4);
    input.pause = one_in(crowd, 20);
    if (one_in(crowd, 2))
        input_aim(&input, any_coordinate(crowd));
    if (one_in(crowd, 2)) {
        double x = any_coordinate(crowd);
        double y = any_coordinate(crowd);
        input_point(&input, vec2(x, y), !one_in(crowd, 4));
    }
    for (uint32_t button = 0; button < world_button_count(crowd->world); button++) {
        if (one_in(crowd, 3))
            input_press(&input, (int)button);
    }
    return input;
}

static void change_someone(Crowd *crowd)
{
    int player = (int)random_below(&crowd->random, crowd->seats);
    const Player *seat = world_player(&crowd->state, player);
    if (seat == NULL)
        world_join(crowd->world, &crowd->state, player);
    else if (one_in(crowd, 3))
        world_leave(crowd->world, &crowd->state, player);
    else if (!seat->present || one_in(crowd, 5))
        world_set_present(&crowd->state, player, !seat->present);
    else
        crowd->manners[player] = one_in(crowd, 2) ? MANNER_BOT : random_below(&crowd->random, 3);
}

void crowd_start(Crowd *crowd, const World *world, uint32_t seed, uint32_t seats)
{
    memory_clear(crowd, sizeof *crowd);
    crowd->world = world;
    crowd->random.seed = seed;
    crowd->seats = seats;
    world_start(world, &crowd->state, seed, world_default_content(world));
    for (uint32_t player = 0; player < seats; player += 2)
        world_join(world, &crowd->state, (int)player);
}

void crowd_fill(Crowd *crowd)
{
    for (uint32_t player = 0; player < crowd->seats; player++)
        world_join(crowd->world, &crowd->state, (int)player);
}

static Setup any_setup(Crowd *crowd)
{
    Setup setup = setup_default(crowd->world);
    SetupTable table = setup_table(crowd->world);
    for (const Field *option = table.fields; option->name != NULL; option++) {
        double min, max;
        field_range(option, &min, &max);
        double share = random_next(&crowd->random);
        const double values[] = {min, max, scalar_floor(min * share + max * (1 - share) + 0.5)};
        field_set_number(option, &setup, values[random_below(&crowd->random, COUNT_OF(values))]);
    }
    if (crowd->world->seconds > 0)
        setup.seconds = MIN_SECONDS + random_below(&crowd->random, 30);
    return setup;
}

void crowd_deal(Crowd *crowd)
{
    const World *world = crowd->world;
    WorldBase before = crowd->state.base;
    Setup setup = any_setup(crowd);
    world_deal(world, &crowd->state, before.seed + 1, world_default_content(world), &setup);
    for (uint32_t i = 0; i < before.player_count; i++)
        world_join(world, &crowd->state, before.players[i].player);
}

/* What a server does to a game: it shows a result for a while, and it restores after a crash. */
static void act_as_server(Crowd *crowd)
{
    if (world_is_over(&crowd->state) && one_in(crowd, 20))
        crowd_deal(crowd);
    else if (one_in(crowd, 60 * TICKS_PER_SECOND))
        world_resume(crowd->world, &crowd->state);
}

void crowd_act(Crowd *crowd)
{
    act_as_server(crowd);
    if (one_in(crowd, 3 * TICKS_PER_SECOND))
        change_someone(crowd);
    const WorldBase *base = &crowd->state.base;
    for (uint32_t i = 0; i < base->player_count; i++) {
        int player = base->players[i].player;
        if (!base->players[i].present)
            continue;
        if (crowd->manners[player] == MANNER_BOT)
            world_set_input(&crowd->state, player, crowd->world->bot(base, player, player % 3));
        else if (crowd->manners[player] == MANNER_WILD && one_in(crowd, 15))
            world_set_input(&crowd->state, player, any_input(crowd));
    }
}

void crowd_step(Crowd *crowd)
{
    crowd_act(crowd);
    world_step(crowd->world, &crowd->state, world_default_content(crowd->world));
}
