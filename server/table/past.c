#include "server/table/past.h"

#include "common/text.h"
#include "server/table/state.h"

int64_t table_final_tick(const Table *table)
{
    return rewind_final_tick(&table->past);
}

void table_settle(Table *table)
{
    rewind_settle(&table->past, table->state);
}

const void *table_state_at(const Table *table, int64_t tick, AnyState *space)
{
    if (!rewind_is_kept(&table->past) || tick >= table->past.tick)
        return table->state;
    rewind_read_state(&table->past, tick, space);
    return space;
}

Bytes table_final_record(const Table *table, int64_t tick, bool keyframe, bool has_sent,
                         uint8_t *buffer)
{
    const Rewind *past = &table->past;
    if (!rewind_is_kept(past) || (has_sent && !keyframe && rewind_delta_is_unchanged(past, tick)))
        return (Bytes){0};
    return rewind_write_record(past, tick, keyframe, buffer);
}

const void *table_saved_state(const Table *table, AnyState *space)
{
    int64_t tick = table_final_tick(table);
    bool needs_present =
        tick < table->reseated_tick || table->past.mail != NULL || table->rules->halted;
    const void *state = table_state_at(table, needs_present ? table->tick : tick, space);
    return state == table->state ? rules_checkable_state(table->rules, space) : state;
}

bool table_was_refused(const Table *table)
{
    return table->rules->refused;
}

static void archive_ending(Table *table, Archive *archive)
{
    enum {
        FINISHED = 1,
        FAILED = 2,
    };
    uint32_t ending = (table->finished ? FINISHED : 0) | (table->rules->halted ? FAILED : 0);
    archive_number(archive, &ending, FINISHED | FAILED);
    table->finished = ending & FINISHED;
    if (ending & FAILED) {
        table->rules->halted = true;
        table->rules->refused = false;
    }
}

static void archive_seat(Table *table, int seat, Archive *archive)
{
    SeatHolder *holder = &table->holders[seat];
    if (world_player(table->state, seat) == NULL)
        return;
    archive_number(archive, &holder->guest, INT32_MAX);
    archive_number(archive, &holder->banked, UINT32_MAX);
    for (int i = 0; i < MAX_TALLIES; i++)
        archive_number(archive, &holder->tallies[i], UINT32_MAX);
    holder->occupant = holder->guest != 0 ? OCCUPANT_PERSON : OCCUPANT_BOT;
    archive->failed |= seat >= (int)table->seats;
    if (archive_is_loading(archive) && holder->guest != 0)
        world_set_present(table->state, seat, false);
}

void table_archive(Table *table, Archive *archive)
{
    for (int seat = 0; seat < MAX_SEATS; seat++)
        archive_seat(table, seat, archive);
    archive_number(archive, &table->leaver_count, MAX_LEAVERS);
    EACH_LEAVER (leaver, table) {
        archive_number(archive, &leaver->guest, INT32_MAX);
        archive_number(archive, &leaver->seat, MAX_SEATS - 1);
        archive_number(archive, &leaver->team, MAX_TEAMS - 1);
        archive_number(archive, &leaver->score, UINT32_MAX);
        archive_number(archive, &leaver->banked, UINT32_MAX);
    }
    archive_number(archive, &table->played, UINT32_MAX);
    archive_ending(table, archive);
    archive_text(archive, table->game_id, sizeof table->game_id);
    if (table->past.mail != NULL)
        mail_archive(table->past.mail, table->world, table->state, archive);
}

void table_upgrade(Table *table, const OldTable *old)
{
    /* Someone may have come or gone between the state's tick and the checkpoint. */
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        bool is_person = old->guests[seat] != 0;
        if (seat >= (int)table->seats || (!is_person && old->occupants[seat] != OCCUPANT_BOT)) {
            rules_change(table->rules, &(WorldCall){.kind = CALL_LEAVE, .player = (uint8_t)seat});
            continue;
        }
        rules_change(table->rules,
                     &(WorldCall){.kind = CALL_JOIN, .player = (uint8_t)seat, .team = NO_TEAM});
        table->holders[seat] = (SeatHolder){.occupant = is_person ? OCCUPANT_PERSON : OCCUPANT_BOT,
                                            .guest = old->guests[seat],
                                            .banked = old->banked[seat]};
        for (uint32_t i = 0; i < world_tally_count(table->world); i++)
            table->holders[seat].tallies[i] = rules_tally(table->rules, i, seat);
        if (is_person)
            world_set_present(table->state, seat, false);
        table->played |= 1U << seat;
    }
    table->leaver_count = old->leaver_count;
    memory_copy(table->leavers, old->leavers, sizeof table->leavers);
    text_copy(table->game_id, sizeof table->game_id, old->game_id);
    table->finished = old->finished;
}
