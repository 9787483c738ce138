#include "server/room/opening.h"

#include "common/sentence.h"
#include "proto/record.h"
#include "server/base/allocate.h"
#include "server/room/access.h"
#include "server/room/joining.h"
#include "server/room/open/policy.h"
#include "server/room/party/plan.h"
#include "server/room/party/policy.h"
#include "server/room/room.h"
#include "server/room/saving.h"
#include "server/room/tables.h"

Denial room_deny_world(const World *const *worlds)
{
    Denial denial = {.code = "unknown_world"};
    char names[sizeof denial.sentence];
    Text text = TEXT_IN(names);
    for (const World *const *world = worlds; *world != NULL; world++) {
        text_add(&text, world == worlds ? "" : ", ");
        text_add(&text, (*world)->name);
        text_add(&text, (*world)->mode[0] != '\0' ? " in mode " : "");
        text_add(&text, (*world)->mode);
    }
    SAY(denial.sentence, N_("There is no such world or mode. This server has {worlds}."),
        {"worlds", .text = names});
    return denial;
}

cJSON *room_preview_party(uint32_t minutes, const World *const *worlds)
{
    return plan_preview(minutes, worlds);
}

static Room *create(const RoomDef *def, bool hosted, double now_ms)
{
    Room *room = allocate(sizeof *room);
    room->policy = hosted ? &PARTY_POLICY : &OPEN_POLICY;
    room->environment = def->environment;
    room->owner = def->owner;
    room->fence = def->fence;
    room->now_ms = now_ms;
    text_copy(room->name, sizeof room->name, def->name);
    return room;
}

Room *room_open(const RoomDef *def, const JoinRequest *request, Denial *denial, double now_ms)
{
    const JoinMessage *join = request->message;
    const World *const *worlds = def->environment->worlds;
    const World *world = join->world != NULL ? world_find(worlds, join->world, join->mode) : NULL;
    if (world == NULL && !join->hosted) {
        *denial = join->world != NULL
                      ? room_deny_world(worlds)
                      : deny("no_such_room", "There is no such room. Name a \"world\" to open it.");
        return NULL;
    }
    Room *room = create(def, join->hosted, now_ms);
    access_make_token(room, room->access.salt);
    *denial = join->hosted ? party_open(room, join->options, request->host_token)
                           : open_room_open(room, world, join->options);
    if (denial->code == NULL)
        *denial = room->policy->check_client(room, request->capabilities, join->spectator);
    if (denial->code == NULL)
        *denial = room_check_name_offer(room, join);
    if (denial->code == NULL)
        return room;
    room_destroy(room);
    return NULL;
}

static const char *fault_of(const RoomImage *image)
{
    const RoomOptions *options = &image->options;
    if (!room_options_are_sound(options) || options->seats > world_max_players(image->world))
        return "its options are out of range";
    if (image->tick < 0 || image->tick > MAX_TICK)
        return "its tick is out of range";
    if (image->world->panels != NULL && image->table_count > MAX_PANELS)
        return "it has too many panels";
    const char *fault = image->table_count > 0 ? NULL : "it has no table";
    /* Each table makes the world's own check, under guard. */
    World world = *image->world;
    world.check = NULL;
    for (uint32_t i = 0; i < image->table_count && fault == NULL; i++)
        fault = world_check(&world, (const uint8_t *)image->state + i * world.state_size);
    return fault;
}

static const char *load(Room *room, const RoomImage *image)
{
    if (!room_load(room, image))
        return "the record of its guests is damaged, or has a game that this server lacks";
    for (uint32_t i = 0; i < room->table_count; i++) {
        if (table_was_refused(room->tables[i].table))
            return "its state breaks this release's rules";
    }
    return NULL;
}

Room *room_restore(const RoomDef *def, const RoomImage *image, const char **fault, double now_ms)
{
    *fault = fault_of(image);
    if (*fault != NULL)
        return NULL;
    Room *room = create(def, image->hosted, now_ms);
    room->options = image->options;
    room->tick = image->tick;
    TableDef table = {.world = image->world,
                      .content = image->content,
                      .seats = image->options.seats,
                      .state = image->state,
                      .halted = image->crashed};
    room_deal(room, table, image->table_count);
    *fault = load(room, image);
    if (*fault == NULL)
        return room;
    room_destroy(room);
    return NULL;
}
