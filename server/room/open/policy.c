#include "server/room/open/policy.h"

#include <stdlib.h>
#include <string.h>

#include "proto/json/world_json.h"
#include "server/base/allocate.h"
#include "server/base/json_print.h"
#include "server/room/capabilities.h"
#include "server/room/open/flow.h"
#include "server/room/open/queue.h"
#include "server/room/open/saving.h"
#include "server/room/open/seating.h"
#include "server/room/seating.h"
#include "server/room/tables.h"

Denial open_room_open(Room *room, const World *world, const cJSON *json)
{
    RoomOptions *options = &room->options;
    Setup setup;
    Denial denial = {.code = "bad_message"};
    Text fault = TEXT_IN(denial.sentence);
    if (!room_options_read(json, world, options, fault) ||
        !setup_json_read(world, json, &setup, &fault) ||
        !guest_options_read(json, &room->guest_options, &fault))
        return denial;
    denial = room_check_seats_for_teams(options->seats, setup.teams);
    if (denial.code == NULL)
        denial = room_check_levels(room->environment, world, options->levels);
    if (denial.code != NULL)
        return denial;
    if (world_content_kind(world) == NULL)
        options->levels[options->levels_size = 0] = '\0';
    Bytes content = room_find_content(room->environment, world, options->levels);
    const RoomOptions wish = *options;
    name_tidy(wish.title, MAX_TITLE_CHARACTERS, TEXT_IN(options->title));
    options->title_size = (uint32_t)strlen(options->title);

    OpenRoom *open = room->policy_state = allocate(sizeof *open);
    open->unstarted = !options->automatic && world_has_outcome(world);
    TableDef table = {.world = world,
                      .content = content,
                      .seats = options->seats,
                      .setup = &setup,
                      .seed = options->seeded ? options->seed : room_random(room)};
    room_deal(room, table, 1);
    table_set_bots(first_table(room), options->bots, options->skill);
    room_begin_game(room, 0);
    return (Denial){0};
}

static Denial check_client(const Room *room, Capabilities capabilities, bool watches)
{
    return capabilities_check(capabilities, room->environment->worlds, room->world, watches);
}

static void before_step(Room *room)
{
    open_seating_tick(room);
    flow_before_step(room);
}

static void closing(Room *room)
{
    open_seating_clear(room);
    flow_abandon(room);
}

static char *notice(Room *room, bool for_host, bool replaces)
{
    (void)for_host;
    const GameResult *result = room->tables[0].result;
    if (result == NULL && !replaces)
        return NULL;
    cJSON *message = cJSON_CreateObject();
    cJSON_AddStringToObject(message, "type", result != NULL ? "outcome" : "outcome_over");
    if (result != NULL)
        game_result_write(result, message);
    return json_print(message);
}

/* With the options, a client can open the same room again after a restart. */
static void describe_room(const Room *room, cJSON *welcome)
{
    cJSON *options = cJSON_GetObjectItemCaseSensitive(welcome, "options");
    Setup setup = setup_of(room->world, table_state(first_table(room)));
    cJSON_AddStringToObject(options, "mode", room->world->mode);
    setup_json_add(room->world, &setup, options);
}

static void describe_guest(const Room *room, const Guest *guest, cJSON *welcome)
{
    if (guest->seat == NO_SEAT)
        cJSON_AddTrueToObject(welcome, "waiting");
    else if (world_player(table_state(first_table(room)), guest->seat)->input.pause)
        cJSON_AddTrueToObject(welcome, "paused");
}

static uint32_t describe_roster(const Room *room, cJSON *roster)
{
    const OpenRoom *open = open_room_of(room);
    if (roster == NULL || !open->unstarted)
        return queue_count(room);
    cJSON_AddTrueToObject(roster, "unstarted");
    uint32_t awaited = table_people(first_table(room)) & open->attended & ~open->ready;
    const WorldBase *base = table_state(first_table(room));
    cJSON *player = cJSON_GetObjectItemCaseSensitive(roster, "players")->child;
    for (uint32_t i = 0; i < base->player_count; i++, player = player->next)
        cJSON_AddBoolToObject(player, "ready", !seat_bit(awaited, base->players[i].player));
    return queue_count(room);
}

static bool summarise(const Room *room, bool is_empty, RoomSummary *summary)
{
    summary->quick = summary->free > 0 && summary->title[0] == '\0' && room->options.automatic &&
                     flow_suits_a_stranger(room);
    return !is_empty || !flow_awaits_someone(room);
}

static void destroy(Room *room)
{
    free(room->policy_state);
}

const Policy OPEN_POLICY = {
    .leaving_voids_token = true,
    .watching_frees_seat = true,
    .check_client = check_client,
    .admit = open_seating_admit,
    .arrived = open_seating_arrived,
    .departed = open_seating_departed,
    .before_step = before_step,
    .game_ended = flow_game_ended,
    .kept_until_ms = open_seating_kept_until_ms,
    .closing = closing,
    .notice = notice,
    .describe_room = describe_room,
    .summarise = summarise,
    .choose_team = open_seating_choose_team,
    .destroy = destroy,
    .upgrade = open_room_upgrade,
    .archive = open_room_archive,
    .restored = open_room_restored,
    .after_step = flow_after_step,
    .dropping = open_seating_dropping,
    .player_ready = flow_player_ready,
    .describe_guest = describe_guest,
    .describe_roster = describe_roster,
};
