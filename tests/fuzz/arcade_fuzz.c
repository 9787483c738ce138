/* A state that passes the check may have come from a stranger. This writes into the fields of a
 * game in full swing; if the check still passes, the game must step, draw and keep passing. */
#include <stdio.h>
#include <stdlib.h>

#include "common/worlds/breakout/arcade/arcade.h"
#include "common/worlds/breakout/arcade/scene/scene.h"
#include "proto/bits.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

enum {
    PLAYERS = 4,
    TICKS = 14,
};

static uint32_t take(BitReader *input, uint32_t bound)
{
    return (uint32_t)bits_read(input, bound > 256 ? 16 : 8) % bound;
}

/* Bounds, what lies just inside them, and anything between. */
static double pick_number(const Field *field, BitReader *input)
{
    double min, max;
    field_range(field, &min, &max);
    double amount = take(input, 65536);
    switch (take(input, 5)) {
    case 0: return min + amount;
    case 1: return max - amount;
    case 2: return min + amount / 1024;
    case 3: return amount * 1e-300;
    default: return min + (max - min) * amount / 65535;
    }
}

static void change_a_field(const Field *fields, uint8_t *owner, BitReader *input)
{
    uint32_t count = 1;
    while (fields[count].name != NULL)
        count++;
    const Field *field = &fields[take(input, count)];
    if (field_is_number(field)) {
        field_set_number(field, owner, pick_number(field, input));
    } else if (field->type == FIELD_OBJECT) {
        change_a_field(field->members, owner + field->offset, input);
    } else if (take(input, 4) == 0) {
        field_set_count(field, owner, take(input, field->capacity + 1U));
    } else {
        uint8_t *element = owner + field_element(field, take(input, field->capacity));
        if (field->members != NULL)
            change_a_field(field->members, element, input);
        else
            *element = (uint8_t)take(input, 256);
    }
}

static void step_with_bots(Arcade *game, Bytes content)
{
    for (int player = 0; player < PLAYERS; player++)
        world_set_input(game, player, ARCADE_WORLD.bot(game, player, SKILL_HARD));
    world_step(&ARCADE_WORLD, game, content);
}

static const Arcade *game_in_full_swing(void)
{
    static Arcade game;
    if (game.base.tick == 0) {
        world_start(&ARCADE_WORLD, &game, 1, level_set_built_in());
        for (int player = 0; player < PLAYERS; player++)
            world_join(&ARCADE_WORLD, &game, player);
        while (game.drop_count < 4)
            step_with_bots(&game, (Bytes){0});
    }
    return &game;
}

static void show(const Arcade *before, const Arcade *game)
{
    static ShapeList shapes;
    static BodyList bodies;
    static EventList events;
    shapes.count = shapes.text_size = bodies.count = events.count = 0;
    View view = {.state = game, .confirmed = before, .bodies = &bodies};
    for (int player = 0; player < MAX_PLAYERS; player++)
        view.names[player] = "";
    Canvas canvas = canvas_fit(&shapes, ARCADE_SCENE.bounds(game), (Box){0, 0, 800, 600});
    ARCADE_SCENE.bodies(game, 0, &bodies);
    ARCADE_SCENE.draw_ground(&view, &canvas);
    ARCADE_SCENE.draw(&view, &canvas);
    ARCADE_SCENE.events(before, game, 0, &events);
    ARCADE_SCENE.status(&view, &(Status){0});
}

static void require_sound(const Arcade *game)
{
    const char *fault = world_check(&ARCADE_WORLD, game);
    if (fault != NULL) {
        (void)fprintf(stderr, "a state that had passed the check broke it: %s\n", fault);
        abort();
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static Arcade game;
    game = *game_in_full_swing();
    BitReader input = {.bytes = {data, size}};
    int visitor = (int)take(&input, MAX_PLAYERS);
    while (!input.failed)
        change_a_field(ARCADE_WORLD.fields, (uint8_t *)&game, &input);
    if (world_check(&ARCADE_WORLD, &game) != NULL)
        return 0;

    show(game_in_full_swing(), &game);
    show(&game, game_in_full_swing());
    for (int tick = 0; tick < TICKS; tick++)
        step_with_bots(&game, level_set_built_in());
    require_sound(&game);
    world_leave(&ARCADE_WORLD, &game, visitor);
    world_join(&ARCADE_WORLD, &game, visitor);
    step_with_bots(&game, level_set_built_in());
    require_sound(&game);
    return 0;
}
