#include "common/world_fault.h"

#include "common/setup.h"

enum {
    MAX_NAME_LENGTH = 31,
};

/* Keys of a join's options, and of a party's round, that belong to the room. */
static const char *const ROOM_OPTIONS[] = {
    "world",  "mode",   "seats", "bots",     "skill", "seed",   "listed",  "levels",
    "hosted", "rounds", "title", "password", "auto",  "voting", "seconds", "teams",
};

static bool say(Text *fault, const char *cause)
{
    text_add(fault, cause);
    return true;
}

static bool say_of(Text *fault, const char *kind, const char *name, const char *cause)
{
    text_add(fault, kind);
    text_add(fault, " \"");
    text_add(fault, name);
    text_add(fault, "\" ");
    return say(fault, cause);
}

static bool is_small_letter_or_digit(char character)
{
    return (character >= 'a' && character <= 'z') || (character >= '0' && character <= '9');
}

static bool opens_with_the_base(const Field *fields)
{
    static const char *const NAMES[] = {"tick", "seed", "players"};
    /* A table from another API version has fields of another size, so read only its first. */
    size_t count = fields != NULL && fields->api == CAROM_API_VERSION ? COUNT_OF(NAMES) : 1;
    for (size_t i = 0; i < count; i++) {
        if (fields == NULL || fields[i].name == NULL || !string_equal(fields[i].name, NAMES[i]))
            return false;
    }
    return true;
}

static bool version_fault(const World *world, Text *fault)
{
    if (!opens_with_the_base(world->fields))
        return say(fault, "its field table must begin with WORLD_BASE_FIELDS");
    if (world->fields[0].api == CAROM_API_VERSION)
        return false;
    text_add(fault, "it was built for version ");
    text_add_integer(fault, world->fields[0].api > 0 ? world->fields[0].api : 1);
    text_add(fault, " of Carom's interface, and this is version ");
    text_add_integer(fault, CAROM_API_VERSION);
    return say(fault, "; compile it again with this Carom's headers");
}

static bool numbers_fault(const World *world, Text *fault)
{
    if (world->state_size < sizeof(WorldBase) || world->state_size > MAX_STATE_SIZE)
        return say(fault, "`state_size` must be that of a struct that begins with a WorldBase, "
                          "and at most MAX_STATE_SIZE (20 KiB)");
    if (world_max_players(world) > MAX_SEATS || world_min_players(world) > world_max_players(world))
        return say(fault, "`min_players` and `max_players` must be in order, and at most 32");
    if (world->seconds > 0 && (world->seconds < MIN_SECONDS || world->seconds > MAX_SECONDS))
        return say(fault, "`seconds` must be 0, or from 5 to 3600");
    if (world->min_teams == 1 || world->max_teams == 1 || world->max_teams > MAX_TEAMS ||
        world->min_teams > world->max_teams)
        return say(fault, "`min_teams` and `max_teams` must be in order, and each 0 or 2 to 4");
    return false;
}

static bool panels_fault(const World *world, Text *fault)
{
    const Panels *panels = world->panels;
    if (panels == NULL)
        return false;
    if (panels->count == NULL || panels->divide == NULL || panels->places == NULL ||
        panels->send == NULL || panels->receive == NULL)
        return say(fault, "`panels` must have all of its five functions");
    if (panels->delay < 1 || panels->delay > MAX_PARCEL_DELAY || world->seconds == 0)
        return say(fault, "`panels` needs `seconds`, and a `delay` from 1 to 16");
    return false;
}

static bool members_fault(const World *world, Text *fault)
{
    if (world->name == NULL || world->name[0] == '\0' ||
        string_length(world->name) > MAX_NAME_LENGTH)
        return say(fault, "`name` must have 1 to 31 characters");
    if (world->mode == NULL || string_length(world->mode) > MAX_NAME_LENGTH)
        return say(fault, "`mode` must be \"\", or have up to 31 characters");
    if (world->start == NULL || world->step == NULL || world->bot == NULL)
        return say(fault, "it must have the functions `start`, `step` and `bot`");
    const ContentKind *kind = world->content;
    if (kind != NULL && (!world->default_content || kind->extension == NULL || kind->label == NULL))
        return say(fault, "`content` needs an `extension`, a `label` and `default_content`");
    return numbers_fault(world, fault) || panels_fault(world, fault);
}

static bool tallies_fault(const World *world, Text *fault)
{
    for (uint32_t i = 0; i < world_tally_count(world); i++) {
        const NamedTally *tally = &world->tallies[i];
        if (tally->name == NULL || tally->name[0] == '\0' || tally->title == NULL ||
            string_length(tally->name) >= TALLY_NAME_SIZE ||
            string_length(tally->title) >= TALLY_TITLE_SIZE)
            return say(fault, "a tally needs a `name` of 1 to 31 bytes, and a `title` of up to 63");
        if (string_equal(tally->name, "comeback") ||
            (i > 0 && string_equal(tally->name, tally[-1].name)))
            return say_of(fault, "the tally", tally->name, "has the name of another award");
    }
    return false;
}

static bool buttons_fault(const World *world, Text *fault)
{
    for (uint32_t i = 0; i < world_button_count(world); i++) {
        const NamedButton *button = &world->buttons[i];
        char key = button->key;
        if (button->label == NULL || (uint32_t)button->pad > PAD_RIGHT_SHOULDER)
            return say_of(fault, "the button", button->name, "needs a `label` and a `pad`");
        if (!(is_small_letter_or_digit(key) || key == ' ') || key == 'w' || key == 'a' ||
            key == 's' || key == 'd')
            return say_of(fault, "the button", button->name,
                          "needs a `key`: a space, a digit, or a small letter but w, a, s and d");
        for (const NamedButton *other = world->buttons; other < button; other++) {
            if (string_equal(other->name, button->name) || other->key == key ||
                other->pad == button->pad)
                return say_of(fault, "the button", button->name,
                              "has the name, key or pad of another");
        }
    }
    return false;
}

static size_t bytes_taken(const Field *field)
{
    return field_is_number(field) ? field_width(field) : (size_t)field->capacity * field->stride;
}

/* `size` is that of the struct that the table describes, or of one that holds it. */
static bool table_fault(const Field *fields, size_t size, bool is_top, Text *fault)
{
    for (const Field *field = fields; field->name != NULL; field++) {
        const char *cause = NULL;
        if (field_find(fields, field->name) != field)
            cause = "is in its table twice";
        else if (field->offset + bytes_taken(field) > size)
            cause = "lies outside the state; is it a member of another struct?";
        else if (field->min > field->max)
            cause = "has a `min` above its `max`";
        else if (field->label != NULL && (!is_top || !field_is_number(field)))
            cause = "has a label, but only a number or an enum of the top table can be an option";
        else if (field->type >= FIELD_OBJECT && (field->members == NULL || !field->members->name))
            cause = "has no members";
        if (cause != NULL)
            return say_of(fault, "the field", field->name, cause);
        size_t inner = field->type == FIELD_LIST ? field->stride : size - field->offset;
        if (field->members != NULL && table_fault(field->members, inner, false, fault))
            return true;
    }
    return false;
}

static bool options_fault(const World *world, Text *fault)
{
    uint32_t count = 0;
    for (const Field *field = world->fields; field->name != NULL; field++) {
        if (field->label == NULL)
            continue;
        if (++count > MAX_OPTIONS)
            return say(fault, "it may have at most 16 options");
        if (!field_accepts(field, field->initial))
            return say_of(fault, "the option", field->name, "has an `initial` outside its bounds");
        for (size_t i = 0; i < COUNT_OF(ROOM_OPTIONS); i++) {
            if (string_equal(field->name, ROOM_OPTIONS[i]))
                return say_of(fault, "the option", field->name, "has a name that rooms use");
        }
    }
    return false;
}

static bool first_step_fault(const World *world, AnyState *state, Text *fault)
{
    Bytes content = world_default_content(world);
    world_start(world, state, 1, content);
    const char *cause = world_check(world, state);
    for (int player = 0; cause == NULL && player < (int)world_max_players(world); player++) {
        world_join(world, state, player);
        world_step(world, state, content);
        cause = world_check(world, state);
    }
    return cause != NULL &&
           say(fault, "a new game, as it fills with players, fails its check at ") &&
           say(fault, cause);
}

bool world_fault(const World *world, AnyState *scratch, Text *fault)
{
    char buffer[256];
    Text cause = TEXT_IN(buffer);
    if (!(version_fault(world, &cause) || members_fault(world, &cause) ||
          buttons_fault(world, &cause) || tallies_fault(world, &cause) ||
          table_fault(world->fields, world->state_size, true, &cause) ||
          options_fault(world, &cause) ||
          (scratch != NULL && first_step_fault(world, scratch, &cause))))
        return false;
    say_of(fault, "the world", world->name != NULL ? world->name : "", "cannot be run: ");
    return say(fault, buffer);
}

/* A file's extension is all that says which kind of content it is. */
static bool extension_fault(const World *const *worlds, const World *world, Text *fault)
{
    const ContentKind *kind = world->content;
    for (; *worlds != world && kind != NULL && kind != &LBREAKOUT2_LEVELS; worlds++) {
        const ContentKind *other = (*worlds)->content;
        if (other == NULL || other == kind || other == &LBREAKOUT2_LEVELS ||
            !string_equal(other->extension, kind->extension))
            continue;
        say_of(fault, "the world", (*worlds)->name, "and ");
        return say_of(fault, "the world", world->name,
                      "have different kinds of `content` with one `extension`");
    }
    return false;
}

bool world_list_fault(const World *const *worlds, AnyState *scratch, Text *fault)
{
    if (worlds[0] == NULL)
        return say(fault, "the list of worlds is empty");
    for (const World *const *world = worlds; *world != NULL; world++) {
        if (world - worlds == MAX_WORLDS)
            return say(fault, "there are more than 64 worlds, counting each mode");
        if (world_fault(*world, scratch, fault) || extension_fault(worlds, *world, fault))
            return true;
        if (world_find(worlds, (*world)->name, (*world)->mode) != *world)
            return say_of(fault, "the world", (*world)->name,
                          "is listed twice in one mode, or with the mode \"\" after another");
    }
    return false;
}
