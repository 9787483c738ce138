#include "common/setup.h"

#include "common/sentence.h"
#include "common/state.h"

/* The world's nth option, or NULL. */
static const Field *own_option(const World *world, uint32_t n)
{
    uint32_t passed = 0;
    for (const Field *field = world->fields; field->name != NULL && n < MAX_OPTIONS; field++) {
        if (field->label != NULL && passed++ == n)
            return field;
    }
    return NULL;
}

/* That option as a member of a Setup. */
static Field in_setup(const Field *option, uint32_t n)
{
    Field field = *option;
    field.offset = (uint16_t)(offsetof(Setup, own) + n * sizeof(uint64_t));
    field.guess = GUESS_SAME;
    return field;
}

SetupTable setup_table(const World *world)
{
    SetupTable table = {0};
    Field *next = table.fields;
    if (world->seconds > 0) {
        *next++ =
            (Field)NUMBER_FIELD("seconds", Setup, seconds, .label = N_("Seconds"),
                                .min = MIN_SECONDS, .max = MAX_SECONDS, .initial = world->seconds);
    }
    if (world->max_teams > 0) {
        *next++ = (Field)NUMBER_FIELD("teams", Setup, teams, .label = N_("Teams"),
                                      .min = world->min_teams, .max = world->max_teams,
                                      .initial = world->min_teams);
    }
    const Field *option;
    for (uint32_t n = 0; (option = own_option(world, n)) != NULL; n++)
        *next++ = in_setup(option, n);
    return table;
}

Setup setup_default(const World *world)
{
    Setup setup = {0};
    SetupTable table = setup_table(world);
    state_reset(table.fields, &setup);
    return setup;
}

Setup setup_of(const World *world, const void *state)
{
    const Contest *contest = &((const WorldBase *)state)->contest;
    Setup setup = {.seconds = contest->seconds, .teams = contest->team_count};
    const Field *option;
    for (uint32_t n = 0; (option = own_option(world, n)) != NULL; n++) {
        Field member = in_setup(option, n);
        field_set_bits(&member, &setup, field_bits(option, state));
    }
    return setup;
}

void world_deal(const World *world, void *state, uint32_t seed, Bytes content, const Setup *setup)
{
    uint32_t seconds = setup->seconds > 0 ? setup->seconds : world->seconds;
    world_prepare(world, state, seed, seconds, setup->teams);
    const Field *option;
    for (uint32_t n = 0; (option = own_option(world, n)) != NULL; n++) {
        Field member = in_setup(option, n);
        field_set_number(option, state, field_number(&member, setup));
    }
    world->start(state, content);
}
