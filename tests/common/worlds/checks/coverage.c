#include "tests/common/worlds/checks/coverage.h"

#include "common/state.h"
#include "common/text.h"
#include "tests/common/worlds/checks/pictures.h"
#include "tests/support/crowd.h"

enum {
    TICKS = 900,
    LOOK_EVERY_TICKS = 30,
    MAX_ALIGNMENT = 8,
};

/* What a function makes of a state, as one number. */
typedef uint64_t Digest;

typedef struct Reader {
    const char *name;
    Digest (*read)(const AnyState *state);
} Reader;

static const Scene *scene;
static const World *world;
static Crowd crowd;
static AnyState work, before;
static int me;
static bool listed[MAX_STATE_SIZE]; /* whether each byte belongs to a field */

static Digest mix_bytes(Digest digest, const void *data, size_t size)
{
    for (size_t i = 0; i < size; i++)
        digest = (digest ^ ((const uint8_t *)data)[i]) * 0x100000001b3U + 1;
    return digest;
}

static Digest mix_text(Digest digest, const char *string)
{
    Bytes bytes = bytes_of_string(string != NULL ? string : "");
    return mix_bytes(digest, bytes.data, bytes.size + 1);
}

/* Structs are mixed member by member, since their padding holds anything. */
#define MIX(digest, ...) \
    mix_bytes(digest, (const double[]){__VA_ARGS__}, sizeof((const double[]){__VA_ARGS__}))

static Digest mix_input(Digest digest, Input input)
{
    return MIX(digest, input.move, input.move_y, input.launch, input.pause, input.aiming,
               input.touching, input.hovering, input.target, input.x, input.y, input.buttons);
}

static Digest mix_shapes(Digest digest, const ShapeList *list)
{
    digest = mix_bytes(digest, list->shapes, list->count * sizeof *list->shapes);
    return mix_bytes(digest, list->texts, list->text_size);
}

static Digest read_picture(const AnyState *state)
{
    const Showing *shown = pictures_show(scene, state, state, me);
    const Status *status = &shown->status;
    Box bounds = scene->bounds(state), focus = shown->focus.box;
    Digest digest =
        MIX(mix_shapes(0, &shown->shapes), bounds.x, bounds.y, bounds.width, bounds.height, focus.x,
            focus.y, focus.width, focus.height, shown->focus.detail, status->lives, status->scored,
            status->results, status->can_pause, status->in_overtime);
    const char *const texts[] = {status->heading, status->banner, status->detail, status->action};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        digest = mix_text(digest, texts[i]);
    for (uint32_t i = 0; status->whole_teams != NULL && i < state->base.contest.team_count; i++)
        digest = MIX(digest, status->whole_teams[i].score);
    for (uint32_t i = 0; i < shown->bodies.count; i++) {
        const Body *body = &shown->bodies.bodies[i];
        digest =
            MIX(digest, body->key, body->position.x, body->position.y, body->angle, body->exactness,
                body->trail, body->colour, body->alert, body->doubt, body->look);
    }
    return digest;
}

static Digest read_legend(const AnyState *state)
{
    static ShapeList shapes;
    shapes.count = shapes.text_size = 0;
    legend_draw(&(LegendDef){scene->legend, state, scene->background, {0, 0, 390, 700}, 48},
                &shapes);
    return mix_shapes(0, &shapes);
}

static Digest mix_events(Digest digest, const AnyState *earlier, const AnyState *later)
{
    static EventList list;
    list.count = 0;
    scene->events(earlier, later, me, &list);
    for (const Event *event = list.events; event < list.events + list.count; event++) {
        const Tone *tone = &event->tone;
        digest = MIX(mix_text(digest, tone->sound), event->key, event->needs_proof,
                     event->position.x, event->position.y, event->colour, event->sparks,
                     event->reach, event->doubtful, tone->wave, tone->from_hz, tone->to_hz,
                     tone->duration_ms, tone->volume, tone->delay_ms);
    }
    return digest;
}

static AnyState *copy_of(const AnyState *state)
{
    memory_copy(&work, state, world->state_size);
    return &work;
}

/* The state has its turn on each side of a step. */
static Digest read_events(const AnyState *state)
{
    world_step(world, copy_of(&crowd.state), world_default_content(world));
    return mix_events(mix_events(0, &before, state), state, &work);
}

static Digest read_steering(const AnyState *state)
{
    const Controls keys = {.move = 1, .move_y = -1, .launch = true, .stick = {0.5, 0.5}};
    const Controls finger = {.pointing = true, .pressed = true, .pointer = {3, 2}};
    if (world_player(state, me) == NULL)
        return 0;
    return mix_input(mix_input(0, scene->steer(state, me, keys)), scene->steer(state, me, finger));
}

static Digest read_bot(const AnyState *state)
{
    Digest digest = 0;
    for (int skill = 0; world_player(state, me) != NULL && SKILL_NAMES[skill] != NULL; skill++)
        digest = mix_input(digest, world->bot(state, me, (Skill)skill));
    return digest;
}

static Digest read_verdicts(const AnyState *state)
{
    Outcome outcome = world_outcome(world, state);
    Digest digest =
        MIX(mix_bytes(0, outcome.places, sizeof outcome.places), outcome.over, outcome.won,
            outcome.level, outcome.kind, outcome.winning_team, outcome.has_goal);
    for (uint32_t i = 0; world_player(state, me) != NULL && i < world_tally_count(world); i++)
        digest = MIX(digest, world->tallies[i].count(state, me));
    return mix_text(digest, world_check(world, state));
}

static Digest read_step(const AnyState *state)
{
    world_step(world, copy_of(state), world_default_content(world));
    return state_hash(world->fields, &work);
}

/* What the server may do to a game that it has restored from a checkpoint. */
static Digest read_changes(const AnyState *state)
{
    world_resume(world, copy_of(state));
    world_leave(world, &work, me);
    world_join(world, &work, me);
    if (world->refit != NULL)
        world->refit(&work, world_default_content(world));
    return state_hash(world->fields, &work);
}

/* `check` comes first, since the others may count on a state that passes it. */
static const Reader READERS[] = {
    {"`check`, `outcome` or a tally", read_verdicts},
    {"the step", read_step},
    {"the scene", read_picture},
    {"the scene's `legend`", read_legend},
    {"the scene's `events`", read_events},
    {"the scene's `steer`", read_steering},
    {"the bot", read_bot},
    {"`join`, `leave`, `resume` or `refit`", read_changes},
};

static size_t end_of(const Field *field);

/* To the end of its last field. */
static size_t extent_of(const Field *fields)
{
    size_t extent = 0;
    for (const Field *field = fields; field->name != NULL; field++)
        extent = end_of(field) > extent ? end_of(field) : extent;
    return extent;
}

static size_t end_of(const Field *field)
{
    if (field_is_number(field))
        return field->offset + field_width(field);
    return field->type == FIELD_OBJECT ? field->offset + extent_of(field->members)
                                       : field_element(field, field->capacity);
}

/* Says where a byte lies, by the nearest field before it. False if it lies in an element of an
 * array that is beyond the array's count. */
static bool describe_place(const Field *fields, const uint8_t *owner, size_t at, Text *text)
{
    const Field *nearest = NULL;
    for (const Field *field = fields; field->name != NULL; field++) {
        if (field->offset <= at && (nearest == NULL || field->offset > nearest->offset))
            nearest = field;
    }
    if (nearest == NULL || at >= end_of(nearest)) {
        text_add(text, nearest != NULL ? "after the field \"" : "before the first field");
        text_add(text, nearest != NULL ? nearest->name : "");
        text_add(text, nearest != NULL ? "\"" : "");
        return true;
    }
    bool is_array = nearest->type != FIELD_OBJECT;
    uint32_t index = is_array ? (uint32_t)(at - nearest->offset) / nearest->stride : 0;
    text_add(text, "in ");
    text_add(text, nearest->name);
    if (is_array) {
        text_add(text, "[");
        text_add_integer(text, index);
        text_add(text, "]");
    }
    if (is_array && index >= field_count(nearest, owner))
        return false;
    size_t start = field_element(nearest, index);
    text_add(text, ", ");
    return describe_place(nearest->members, owner + start, at - start, text);
}

__attribute__((noreturn)) static void fail_at(size_t at, const char *who, const char *verb)
{
    char place[256];
    Text text = TEXT_IN(place);
    bool is_member = describe_place(world->fields, crowd.state.bytes, at, &text);
    check_fail("seed %u, tick %u: %s %s %s, so a client has 0 there. It lies %s, at byte %zu of "
               "the state",
               crowd.state.base.seed, crowd.state.base.tick, who, verb,
               is_member ? "a member that its table lacks" : "an element beyond its array's count",
               place, at);
}

/* Turns the server's state into the client's a byte at a time, until the reader notices. */
__attribute__((noreturn)) static void blame(const Reader *reader, const AnyState *received)
{
    static AnyState mixed;
    memory_copy(&mixed, &crowd.state, world->state_size);
    Digest truth = reader->read(&mixed);
    for (size_t at = 0; at < world->state_size; at++) {
        if (mixed.bytes[at] == received->bytes[at])
            continue;
        mixed.bytes[at] = received->bytes[at];
        if (reader->read(&mixed) != truth)
            fail_at(at, reader->name, "reads");
    }
    check_fail("tick %u: %s gives two answers for one state. Does it keep a global?",
               crowd.state.base.tick, reader->name);
}

static void compare_readers(const AnyState *received)
{
    for (const Reader *reader = READERS; reader < READERS + COUNT_OF(READERS); reader++) {
        if (reader->read(&crowd.state) != reader->read(received))
            blame(reader, received);
    }
}

static bool holds_something_unlisted(void)
{
    for (size_t at = sizeof(WorldBase); at < world->state_size; at++) {
        if (!listed[at] && crowd.state.bytes[at] != 0)
            return true;
    }
    return false;
}

/* A scene may show a member for a single tick. While there is no such member, only the elements
 * beyond an array's count can differ, and a look now and then is enough. */
static void play(void)
{
    static AnyState received;
    for (int tick = 0; tick < TICKS; tick++) {
        crowd_act(&crowd);
        memory_copy(&before, &crowd.state, world->state_size);
        world_step(world, &crowd.state, world_default_content(world));
        if (tick % LOOK_EVERY_TICKS != 0 && !holds_something_unlisted())
            continue;
        memory_clear(&received, world->state_size);
        /* Another check names a state that is out of bounds. */
        if (state_convert(world->fields, &received, world->fields, &crowd.state) != NULL)
            return;
        me = tick / LOOK_EVERY_TICKS % (int)crowd.seats;
        compare_readers(&received);
    }
}

static void mark(bool *covered, size_t start, size_t end)
{
    for (size_t at = start; at < end; at++)
        covered[at] = true;
}

static void mark_fields(const Field *fields, bool *covered)
{
    for (const Field *field = fields; field->name != NULL; field++) {
        bool is_array = !field_is_number(field) && field->type != FIELD_OBJECT;
        if (is_array)
            mark(covered, field->count_offset, field->count_offset + sizeof(uint32_t));
        if (field->members == NULL)
            mark(covered, field->offset, end_of(field));
        for (uint32_t i = 0; field->members != NULL && i < (is_array ? field->capacity : 1U); i++)
            mark_fields(field->members, covered + field_element(field, i));
    }
}

/* Padding is shorter than the alignment that it leads up to. */
static bool may_be_padding(size_t start, size_t end)
{
    size_t alignment = end & -end;
    return end - start < (alignment < MAX_ALIGNMENT ? alignment : MAX_ALIGNMENT);
}

/* This finds a member that is read too rarely for `play` to see. */
static void require_nothing_unlisted(void)
{
    for (size_t start = sizeof(WorldBase), end; start < world->state_size; start = end + 1) {
        for (end = start; end < world->state_size && !listed[end];)
            end++;
        for (size_t at = start; at < end && !may_be_padding(start, end); at++) {
            if (crowd.state.bytes[at] != 0)
                fail_at(at, "`start` or `join`", "sets");
        }
    }
}

void coverage_check(const Scene *subject)
{
    scene = subject;
    world = scene->world;
    memory_clear(listed, sizeof listed);
    mark_fields(world->fields, listed);
    uint32_t most = world_max_players(world);
    crowd_start(&crowd, world, 800, most < 4 ? most : 4);
    play();
    crowd_start(&crowd, world, 801, most);
    crowd_deal(&crowd);
    crowd_fill(&crowd);
    require_nothing_unlisted();
    play();
}
