#include "clients/bot/options.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "clients/native/program.h"
#include "common/text.h"
#include "common/worlds.h"

#define DEFAULT_ROOM "bots"

enum {
    MAX_CLIENTS = 1000000,
    MAX_PLAYERS_IN_A_ROOM = 1024, /* a party's guests */
    MAX_ASSIGNMENTS = 64,
};

static const Program PROGRAM = {
    .name = "carom-bot",
    .usage =
        "usage: carom-bot URL [flags]\n"
        "\n"
        "Plays on a Carom server or puts it under load, and reports what it saw.\n"
        "URL is an invite link. Without a room in it, the room is \"" DEFAULT_ROOM "\".\n"
        "\n"
        "  --players N     players in each room (1, or 0 if only spectators are asked for)\n"
        "  --spectators N  spectators in each room (0)\n"
        "  --rooms N       use so many rooms: ROOM-1, ROOM-2 and so on (1)\n"
        "  --seconds N     stop so long after all have joined (never: stop it with Ctrl+C)\n"
        "  --world NAME    the world of a room that is new (the first in the lobby)\n"
        "  --mode NAME     its mode\n"
        "  --option K=V    one of that game's options, such as seconds=60; may be repeated\n"
        "  --host          open the room as a party that plays that game again and again\n"
        "  --password P    the password of a party\n"
        "  --unlisted      keep a room that is new out of the lobby\n"
        "  --skill NAME    easy, normal or hard (normal)\n"
        "  --name NAME     what the players are called, before their number (Bot)\n"
        "  --json          report as JSON\n"
        "  --help, --version\n"
        "\n"
        "Exits 0 if every client got the place that it asked for, and kept it or got it back.\n",
    .flags = (const struct option[]){{"players", required_argument, NULL, 'p'},
                                     {"spectators", required_argument, NULL, 's'},
                                     {"rooms", required_argument, NULL, 'r'},
                                     {"seconds", required_argument, NULL, 't'},
                                     {"world", required_argument, NULL, 'w'},
                                     {"mode", required_argument, NULL, 'm'},
                                     {"option", required_argument, NULL, 'o'},
                                     {"host", no_argument, NULL, 'H'},
                                     {"password", required_argument, NULL, 'P'},
                                     {"unlisted", no_argument, NULL, 'u'},
                                     {"skill", required_argument, NULL, 'k'},
                                     {"name", required_argument, NULL, 'n'},
                                     {"json", no_argument, NULL, 'j'},
                                     PROGRAM_FLAGS,
                                     {0}},
};

static Skill read_skill(const char *name)
{
    for (int skill = 0; SKILL_NAMES[skill]; skill++)
        if (strcmp(SKILL_NAMES[skill], name) == 0)
            return (Skill)skill;
    program_refuse("--skill takes easy, normal or hard, not '%s'.", name);
}

static const World *find_world(const char *name, const char *mode)
{
    if (worlds_find(name, mode))
        return worlds_find(name, mode);
    char choices[512];
    Text text = TEXT_IN(choices);
    for (const World *const *world = WORLDS; *world; world++) {
        text_add(&text, world == WORLDS ? "--world " : ", --world ");
        text_add(&text, (*world)->name);
        text_add(&text, *(*world)->mode ? " --mode " : "");
        text_add(&text, (*world)->mode);
    }
    program_refuse("There is no world '%s'%s%s. Choose from: %s.", name, *mode ? " with mode " : "",
                   mode, choices);
}

static void read_link(Options *options, const char *link)
{
    if (!link)
        program_refuse("Give the link of a server or a room, such as " DEFAULT_SERVER ".");
    WebAddress *address = &options->address;
    const char *problem = address_parse(address, link);
    if (problem)
        program_refuse("Cannot use '%s'. %s", link, problem);
    options->may_be_short_link = *address->room == '\0';
    if (*address->room == '\0')
        text_copy(address->room, sizeof address->room, DEFAULT_ROOM);
    if (options->rooms > 1 &&
        snprintf(NULL, 0, "%s-%d", address->room, options->rooms) >= ROOM_NAME_SIZE)
        program_refuse("The room's name is too long to take a number. Choose a shorter one.");
}

static void settle_counts(Options *options)
{
    if (options->spectators < 0)
        options->spectators = options->address.watch && options->players < 0 ? 1 : 0;
    if (options->players < 0)
        options->players = options->spectators > 0 ? 0 : 1;
    int64_t clients = (int64_t)options->rooms * (options->players + options->spectators);
    if (clients < 1 || clients > MAX_CLIENTS)
        program_refuse("That makes %lld clients. Ask for 1 to %d.", (long long)clients,
                       MAX_CLIENTS);
    if (options->hosts && (options->rooms > 1 || options->players == 0))
        program_refuse("--host needs one room, and at least one player.");
}

/* What the flags say of a room that is new. */
typedef struct RoomFlags {
    const char *mode;
    bool unlisted;
    int assignment_count;
    const char *assignments[MAX_ASSIGNMENTS];
} RoomFlags;

static void add_assignment(RoomFlags *flags, const char *assignment)
{
    if (flags->assignment_count == MAX_ASSIGNMENTS)
        program_refuse("--option can be given at most %d times.", MAX_ASSIGNMENTS);
    flags->assignments[flags->assignment_count++] = assignment;
}

/* A mode that is given alone belongs to the first world that has it. */
static const char *world_of_mode(const char *mode)
{
    const char *first = WORLDS[0]->name;
    for (const World *const *world = WORLDS; *world; world++)
        if (strcmp((*world)->mode, mode) == 0)
            return (*world)->name;
    return first;
}

static void order_room(Options *options, const RoomFlags *flags)
{
    if (*flags->mode && !options->world)
        options->world = world_of_mode(flags->mode);
    options->new_world = options->world ? options->world : WORLDS[0]->name;
    NewRoom new_room = new_room_of(find_world(options->new_world, flags->mode));
    new_room.unlisted = flags->unlisted;
    new_room.any_mode = !*flags->mode;
    for (int i = 0; i < flags->assignment_count; i++) {
        char fault[512];
        Text text = TEXT_IN(fault);
        if (!new_room_set(&new_room, flags->assignments[i], &text))
            program_refuse("Cannot use --option %s: %s.", flags->assignments[i], fault);
    }
    options->room_options = new_room_write(&new_room);
    /* The guests take whatever their host has opened. */
    if (options->hosts)
        options->world = NULL;
}

Options options_read(int argc, char **argv)
{
    Options options = {.players = -1,
                       .spectators = -1,
                       .rooms = 1,
                       .seconds = INFINITY,
                       .name = "Bot",
                       .skill = SKILL_NORMAL};
    RoomFlags room = {.mode = ""};
    for (int flag; (flag = program_next_flag(&PROGRAM, argc, argv)) != -1;) {
        switch (flag) {
        case 'p': options.players = program_integer("--players", 0, MAX_PLAYERS_IN_A_ROOM); break;
        case 's': options.spectators = program_integer("--spectators", 0, MAX_CLIENTS); break;
        case 'r': options.rooms = program_integer("--rooms", 1, MAX_CLIENTS); break;
        case 't': options.seconds = program_number("--seconds", 0, 1e9); break;
        case 'w': options.world = optarg; break;
        case 'm': room.mode = optarg; break;
        case 'o': add_assignment(&room, optarg); break;
        case 'H': options.hosts = true; break;
        case 'P': options.password = optarg; break;
        case 'u': room.unlisted = true; break;
        case 'k': options.skill = read_skill(optarg); break;
        case 'n': options.name = optarg; break;
        case 'j': options.json = true; break;
        default: break;
        }
    }
    read_link(&options, program_operand(argc, argv));
    settle_counts(&options);
    order_room(&options, &room);
    return options;
}

WebAddress options_room(const Options *options, int room)
{
    WebAddress address = options->address;
    if (options->rooms > 1) {
        Text name = TEXT_IN(address.room);
        text_add(&name, options->address.room);
        text_add(&name, "-");
        text_add_integer(&name, room + 1);
    }
    return address;
}
