#include "server/room/room.h"

#include <stdlib.h>

#include "common/sentence.h"
#include "server/base/prefetch.h"
#include "server/room/access.h"
#include "server/room/panels.h"
#include "server/room/seating.h"
#include "server/room/tables.h"

enum {
    ONLOOKER_SECONDS = 60,
    POLICY_BYTES = 64, /* a policy keeps what it needs in each tick at the front of its state */
};

void room_destroy(Room *room)
{
    room->policy->destroy(room);
    room_free_tables(room);
    guests_free(&room->guests);
    free(room->access.hosts);
    free(room);
}

void room_end(Room *room, double now_ms)
{
    room->now_ms = now_ms;
    room->policy->closing(room);
}

double room_kept_until_ms(const Room *room, double empty_since_ms)
{
    return room->policy->kept_until_ms(room, empty_since_ms);
}

void *room_owner(const Room *room)
{
    return room->owner;
}

RoomTraits room_traits(const Room *room)
{
    return room->policy->traits;
}

const World *room_world(const Room *room)
{
    return room->world;
}

int64_t room_tick(const Room *room)
{
    return room->tick;
}

uint32_t room_table_count(const Room *room)
{
    return room->table_count;
}

Table *room_table(const Room *room, uint32_t table)
{
    return room->tables[table].table;
}

RoomImage room_image(const Room *room)
{
    const Table *table = first_table(room);
    return (RoomImage){.name = room->name,
                       .world = room->world,
                       .options = room->options,
                       .hosted = room->policy->traits.has_hosts,
                       .tick = room->tick,
                       .fence = room->fence,
                       .content = room->content,
                       .state = table_state(table),
                       .game_id = table_game_id(table),
                       .held = table_is_held(table) || room->paused};
}

void room_step(Room *room, uint32_t spectators, double now_ms)
{
    room->now_ms = now_ms;
    room->spectators = spectators;
    room->policy->before_step(room);
    room->tick++;
    if (room_has_panels(room))
        room_deliver_parcels(room);
    for (uint32_t table = 0; table < room->table_count; table++)
        table_step(room->tables[table].table);
    if (room->policy->after_step != NULL)
        room->policy->after_step(room);
}

bool room_has_failed(const Room *room)
{
    return !room->policy->outlives_a_fault && table_has_failed(first_table(room));
}

void room_finish_ended_games(Room *room)
{
    for (uint32_t table = 0; table < room->table_count; table++) {
        if (table_has_ended(room->tables[table].table))
            room->policy->game_ended(room, table);
    }
}

Denial room_command(Room *room, const cJSON *message, double now_ms)
{
    room->now_ms = now_ms;
    Denial denial = room->policy->command(room, message);
    if (denial.code == NULL)
        room_note_change(room);
    return denial;
}

void room_player_ready(Room *room, uint32_t id, const ClientMessage *message, double now_ms)
{
    const Guest *guest = guests_find(&room->guests, id);
    room->now_ms = now_ms;
    if (guest != NULL && guest->seat != NO_SEAT && room->policy->player_ready != NULL)
        room->policy->player_ready(room, guest, message->type, message->for_all);
}

Denial room_choose_team(Room *room, uint32_t id, uint32_t team, double now_ms)
{
    Guest *guest = guests_find(&room->guests, id);
    room->now_ms = now_ms;
    if (guest == NULL || !room->guest_options.choose_teams)
        return deny("bad_command", N_("You cannot choose a team here."));
    Denial denial = room->policy->choose_team(room, guest, team);
    if (denial.code != NULL || (guest->chose_team && guest->team == team))
        return denial;
    guest->team = team;
    guest->chose_team = true;
    room_note_move(room, guest, "team");
    room_note_change(room);
    return denial;
}

Ballot room_count_votes(Room *room, uint32_t ballot, const uint32_t votes[MAX_ROUNDS])
{
    const Policy *policy = room->policy;
    return policy->count_votes != NULL ? policy->count_votes(room, ballot, votes) : (Ballot){0};
}

const RunInfo *room_run(const Room *room)
{
    return room->run;
}

void room_series(const Room *room, char id[PARTY_ID_SIZE])
{
    /* The open rooms that an earlier release saved share one salt, so the name is hashed too. */
    if (room->run == NULL)
        access_make_id(room, room->name, id);
    else
        text_copy(id, PARTY_ID_SIZE, room->run->series);
}

char *room_standings_json(const Room *room)
{
    return room->policy->write_standings(room);
}

bool room_delete_results(Room *room, const char *id)
{
    bool deleted = room->run != NULL && room->policy->delete_results(room, id);
    if (deleted)
        room_note_change(room);
    return deleted;
}

void room_erase(Room *room)
{
    if (room->run == NULL)
        return;
    text_copy(room->run->deleted_id, PARTY_ID_SIZE, room->run->series);
    room->run->has_results = false;
    room->run->version++;
}

uint32_t room_guests_so_far(const Room *room)
{
    return room->guests.last_id;
}

Headcount room_headcount(const Room *room)
{
    Headcount sum = {0};
    for (uint32_t table = 0; table < room->table_count; table++) {
        Headcount heads = table_headcount(room->tables[table].table, room_idle_seconds(room));
        sum = (Headcount){sum.people + heads.people, sum.bots + heads.bots, sum.free + heads.free};
    }
    return sum;
}

bool room_is_played_in(const Room *room)
{
    bool has_bots = room_headcount(room).bots > 0;
    EACH_GUEST (guest, &room->guests) {
        if (guest->connection != NULL && guest->seat != NO_SEAT &&
            (!has_bots || world_player(table_state(table_of(room, guest)), guest->seat)->idle <=
                              ONLOOKER_SECONDS))
            return true;
    }
    return room->policy->traits.never_idle;
}

void room_prefetch(const Room *room, int depth)
{
    if (depth == 0) {
        prefetch(room, sizeof *room);
    } else if (depth == 1) {
        prefetch(room->tables, sizeof *room->tables);
        prefetch(room->policy_state, POLICY_BYTES);
    } else {
        table_prefetch(first_table(room));
    }
}
