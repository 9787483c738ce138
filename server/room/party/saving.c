#include "server/room/party/saving.h"

#include <stdlib.h>
#include <string.h>

#include "server/base/allocate.h"
#include "server/base/json_print.h"
#include "server/room/panels.h"
#include "server/room/party/flow.h"
#include "server/room/party/plan.h"

Party *party_create(Room *room)
{
    Party *party = room->policy_state = allocate(sizeof *party);
    party->options = options_default();
    plan_fit(&party->options, room->environment->worlds);
    run_clear(&party->run);
    return party;
}

/* They are kept as a join has them, by name, so a world may gain options between releases. */
static void save_options(const PartyOptions *options, Archive *archive)
{
    cJSON *json = cJSON_CreateObject();
    options_write(options, json);
    cJSON_AddItemToObject(json, "rounds", options_plan_json(&options->plan, NULL));
    char *text = json_print(json);
    archive_span(archive, &(Bytes){(const uint8_t *)text, strlen(text)});
    free(text);
}

static void load_options(PartyOptions *options, const World *const *worlds, Archive *archive)
{
    Bytes text = {0};
    archive_span(archive, &text);
    cJSON *json = cJSON_ParseWithLength((const char *)text.data, text.size);
    PartyWish wish = {.options = *options};
    char sentence[1];
    Text fault = TEXT_IN(sentence);
    archive->failed |= options_read(json, worlds, &wish, &fault) != NULL ||
                       !wish.options.plan.chosen || !utf8_valid(text);
    if (!archive->failed)
        *options = wish.options;
    cJSON_Delete(json);
}

void party_archive_options(Room *room, Archive *archive)
{
    PartyOptions *options = &party_of(room)->options;
    if (archive_is_loading(archive))
        load_options(options, room->environment->worlds, archive);
    else
        save_options(options, archive);
    archive_flag(archive, &options->plan.chosen);
}

void party_archive_progress(Party *party, Archive *archive)
{
    archive_number(archive, &party->seed, UINT32_MAX);
    archive_number(archive, &party->info.number, UINT32_MAX);
    archive_flag(archive, &party->code_hidden);
    uint32_t phase = party->phase;
    archive_number(archive, &phase, PARTY_FINISHED);
    party->phase = (PartyPhase)phase;
    archive_number(archive, &party->round, party->options.plan.count - 1);
}

static void archive_earlier_runs(Buffer *earlier, Archive *archive)
{
    uint32_t count = (uint32_t)(earlier->size / sizeof(EarlierRun));
    archive_number(archive, &count, MAX_EARLIER_RUNS);
    for (uint32_t i = 0; i < count; i++) {
        if (archive_is_loading(archive))
            buffer_add(earlier, (Bytes){(const uint8_t *)&(EarlierRun){0}, sizeof(EarlierRun)});
        EarlierRun *run = (EarlierRun *)earlier->data + i;
        archive_number(archive, &run->number, UINT32_MAX);
        archive_number(archive, &run->guests, UINT32_MAX);
        archive_text(archive, run->title, sizeof run->title);
    }
}

void party_archive(Room *room, Archive *archive)
{
    Party *party = archive_is_loading(archive) ? party_create(room) : party_of(room);
    party_archive_options(room, archive);
    party_archive_progress(party, archive);
    archive_flag(archive, &party->paused);
    archive_number(archive, &party->ticks_left, UINT32_MAX);
    archive_number(archive, &room->featured, room->table_count);
    EACH_GUEST (guest, &room->guests)
        archive_number(archive, &guest->queue_place, MAX_GUESTS);
    archive_number(archive, &party->ballot, UINT32_MAX);
    archive_flag(archive, &party->info.has_results);
    run_archive(&party->run, archive, room->environment->worlds);
    archive_earlier_runs(&party->earlier, archive);
}

static bool has_sound_progress(const Room *room)
{
    const Party *party = party_of(room);
    bool sound = party->phase != PARTY_WAITING || (party->round == 0 && party->run.count == 0);
    sound &= !party_is_playing(party) || party_round(party)->world == room->world;
    sound &= !party_is_playing(party) || party_round(party)->best == 0 || !room_has_panels(room);
    for (uint32_t i = 0; i < room->table_count && party_is_playing(party); i++) {
        const TableSlot *slot = &room->tables[i];
        sound &= table_state(slot->table)->contest.last_tick != 0 &&
                 (slot->result != NULL || !table_is_finished(slot->table));
    }
    uint32_t rounds = 0;
    for (uint32_t round = 0; round < party->options.plan.count; round++)
        rounds |= 1U << party->run.order[round];
    for (uint32_t round = party->options.plan.count; round < MAX_ROUNDS; round++)
        sound &= party->run.order[round] == round;
    return sound && rounds == (1U << party->options.plan.count) - 1;
}

static bool has_sound_guests(const Room *room)
{
    const Party *party = party_of(room);
    uint32_t teams = party->options.teams > 0 ? party->options.teams : 1;
    bool sound = room->guests.count - party->queue_length - guests_count_removed(&room->guests) <=
                 MAX_GUESTS;
    EACH_GUEST (guest, &room->guests) {
        sound &= guest->team < teams && (guest->seat == NO_SEAT || !party_is_under_way(party) ||
                                         run_find(&party->run, guest->id) != NULL);
    }
    EACH_ROW (row, &party->run) {
        sound &= row->team < teams && (row->heat <= room->table_count || row->heat == LATER_HEAT) &&
                 (row->hidden || !party_is_under_way(party) ||
                  guests_find(&room->guests, row->guest) != NULL);
    }
    return sound;
}

bool party_restored(Room *room)
{
    Party *party = party_of(room);
    EACH_GUEST (guest, &room->guests)
        party->queue_length += guest->queue_place != 0;
    if (!has_sound_progress(room) || !has_sound_guests(room))
        return false;
    party->settling_ticks = SETTLING_TICKS;
    party->ballot++; /* votes leave with their connections */
    party->info.version++;
    party_name_run(room);
    party->info.lists_heats = party->options.listed && !digest_is_set(&room->access.password);
    run_update_places(&party->run);
    for (uint32_t i = 0; i < room->table_count; i++) {
        table_set_bots(room->tables[i].table, room->options.bots, party->options.skill);
        table_hold(room->tables[i].table, true);
    }
    return true;
}
