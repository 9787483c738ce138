#include "server/room/party/policy.h"

#include <stdlib.h>

#include "common/sentence.h"
#include "server/room/access.h"
#include "server/room/party/attendance.h"
#include "server/room/party/commands.h"
#include "server/room/party/flow.h"
#include "server/room/party/message.h"
#include "server/room/party/saving.h"
#include "server/room/party/standings.h"
#include "server/room/party/upgrade.h"
#include "server/room/party/votes.h"
#include "server/room/seating.h"

enum {
    /* Phones lock, and hosts leave to paste the link. */
    KEPT_MS = 30 * 60 * 1000,
};

Denial party_open(Room *room, const cJSON *options, char host_token[TOKEN_SIZE])
{
    party_create(room)->seed = room_random(room);
    party_name_run(room);
    access_add_host(room, 0, host_token);
    return party_configure(room, options);
}

static void before_step(Room *room)
{
    if (room->tick % TICKS_PER_SECOND == 0)
        party_serve_queue(room);
    party_before_step(room);
}

static double kept_until_ms(const Room *room, double empty_since_ms)
{
    (void)room;
    return empty_since_ms + KEPT_MS;
}

static void closing(Room *room)
{
    if (party_of(room)->phase == PARTY_PLAY)
        party_skip(room);
}

static void describe_room(const Room *room, cJSON *welcome)
{
    (void)room;
    cJSON_AddTrueToObject(welcome, "party");
}

static bool summarise(const Room *room, bool is_empty, RoomSummary *summary)
{
    (void)room, (void)summary;
    return !is_empty;
}

static Denial choose_team(Room *room, Guest *guest, uint32_t team)
{
    if (party_of(room)->phase != PARTY_WAITING || guest->queue_place != 0)
        return deny("bad_command", N_("Teams are chosen in the waiting room."));
    return room_check_team(team, party_of(room)->options.teams);
}

static void destroy(Room *room)
{
    Party *party = party_of(room);
    if (party != NULL) {
        run_clear(&party->run);
        buffer_free(&party->earlier);
    }
    free(party);
}

const Policy PARTY_POLICY = {
    .traits = {.has_hosts = true,
               .changes_world = true,
               .vets_spectators = true,
               .personal_notices = true,
               .takes_cheers = true,
               .never_idle = true},
    .outlives_a_fault = true,
    .check_client = party_check_client,
    .admit = party_admit,
    .arrived = party_arrived,
    .departed = party_departed,
    .before_step = before_step,
    .game_ended = party_game_ended,
    .kept_until_ms = kept_until_ms,
    .closing = closing,
    .notice = party_message,
    .describe_room = describe_room,
    .summarise = summarise,
    .choose_team = choose_team,
    .destroy = destroy,
    .upgrade = party_upgrade,
    .archive = party_archive,
    .restored = party_restored,
    .renamed = party_renamed,
    .command = party_obey,
    .describe_table = party_describe_table,
    .describe_to_guest = party_describe_to_guest,
    .count_votes = votes_count,
    .delete_results = party_delete_results,
    .write_standings = standings_json,
};
