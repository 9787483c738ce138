#include "server/room/tables.h"

#include <stdio.h>
#include <stdlib.h>

#include "common/sentence.h"
#include "server/base/allocate.h"
#include "server/room/access.h"
#include "server/room/contents.h"

Bytes room_find_content(const RoomEnvironment *environment, const World *world, const char *name)
{
    if (name[0] == '\0' || environment->find_content == NULL)
        return (Bytes){0};
    return environment->find_content(environment->context, world, name);
}

Denial room_check_levels(const RoomEnvironment *environment, const World *world, const char *name)
{
    bool exists = name[0] == '\0';
    for (const World *const *each = environment->worlds; *each != NULL && !exists; each++) {
        if (world_content_kind(*each) != NULL && (*each == world || !world_content_kind(world)))
            exists = room_find_content(environment, *each, name).size > 0;
    }
    return exists
               ? (Denial){0}
               : deny("unknown_levels", N_("There is no such level set. /api/levels lists them."));
}

static Forgiveness forgiveness_in(const World *world, const Limits *limits)
{
    uint32_t late_ms = limits->forgive_ms;
    if (world->seconds > 0 && limits->contest_forgive_ms < late_ms)
        late_ms = limits->contest_forgive_ms;
    /* The budget shrinks alike, or it would pay to be always late by a little. */
    uint32_t budget_ms = limits->forgive_budget_ms * late_ms / MAX_FORGIVE_MS;
    return (Forgiveness){.ticks = late_ms * TICKS_PER_SECOND / 1000,
                         .budget = budget_ms * TICKS_PER_SECOND / 1000};
}

static void destroy_tables(Room *room, uint32_t results_kept)
{
    for (uint32_t i = 0; i < room->table_count; i++) {
        table_destroy(room->tables[i].table);
        if (i >= results_kept)
            free(room->tables[i].result);
    }
    contents_release(room->content);
}

void room_deal(Room *room, TableDef def, uint32_t count)
{
    def.content = contents_hold(&room->environment->contents, def.content);
    def.tick = room->tick;
    def.guard = room->environment->guard;
    def.room = room;
    def.forgiveness = forgiveness_in(def.world, &room->environment->limits);
    destroy_tables(room, count);
    room->tables = reallocate(room->tables, count * sizeof *room->tables);
    def.is_panel = def.world->panels != NULL && count > 1;
    for (uint32_t i = 0; i < count; i++) {
        def.number = i;
        room->tables[i].table = table_create(&def);
        if (i >= room->table_count)
            room->tables[i].result = NULL;
        if (def.state != NULL)
            def.state = (const uint8_t *)def.state + def.world->state_size;
    }
    EACH_GUEST (guest, &room->guests)
        guest->table = 0;
    room->table_count = count;
    room->featured = 0;
    room->world = def.world;
    room->content = def.content;
    room->options.seats = def.seats;
    room->epoch++;
}

Table *room_add_table(Room *room, TableDef def)
{
    def.content = room->content;
    def.tick = room->tick;
    def.guard = room->environment->guard;
    def.room = room;
    def.forgiveness = forgiveness_in(def.world, &room->environment->limits);
    room->tables = reallocate(room->tables, (room->table_count + 1) * sizeof *room->tables);
    room->tables[room->table_count] = (TableSlot){.table = table_create(&def)};
    room->epoch++;
    return room->tables[room->table_count++].table;
}

void room_free_tables(Room *room)
{
    destroy_tables(room, 0);
    free(room->tables);
}

void room_begin_game(Room *room, uint32_t table)
{
    char id[REPLAY_ID_SIZE] = "";
    if (world_has_outcome(room->world) && table == 0)
        access_make_token(room, id);
    table_begin_game(room->tables[table].table, id);
}

void room_occupant_name(const Room *room, uint32_t guest, uint32_t seat, char name[NAME_SIZE])
{
    const Guest *found = guests_find(&room->guests, guest);
    if (found != NULL)
        text_copy(name, NAME_SIZE, found->name);
    else
        snprintf(name, NAME_SIZE, "Bot %u", seat + 1);
}

GameResult *room_finish_game(Room *room, uint32_t table, bool abandoned)
{
    TableSlot *slot = &room->tables[table];
    free(slot->result);
    GameResult *result = slot->result = table_finish(slot->table, abandoned);
    for (Placing *row = result->places; row < result->places + result->count; row++)
        room_occupant_name(room, row->guest, row->player, row->name);
    return result;
}

void room_seal_result(Room *room, uint32_t table)
{
    const GameResult *result = room->tables[table].result;
    if (result->replay[0] != '\0')
        room->environment->listener.finished(room, table, result);
    room->epoch++;
    room_note_change(room);
}

void room_clear_results(Room *room)
{
    for (uint32_t table = 0; table < room->table_count; table++) {
        free(room->tables[table].result);
        room->tables[table].result = NULL;
    }
    room->epoch++;
}

void room_archive_result(Room *room, uint32_t table, Archive *archive)
{
    GameResult **result = &room->tables[table].result;
    bool exists = *result != NULL;
    archive_flag(archive, &exists);
    if (!exists)
        return;
    if (*result == NULL)
        *result = allocate(sizeof **result);
    game_result_archive(*result, archive, room->environment->worlds);
    archive->failed |= (*result)->world == NULL;
}
