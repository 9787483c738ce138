#include "server/party/saving.h"

#include <stdlib.h>
#include <string.h>

#include "server/base/allocate.h"
#include "server/base/json_print.h"
#include "server/party/heats.h"

/* They are kept as a join has them, by name, so a world may gain options between releases. */
static void save_options(const PartyOptions *options, Archive *archive)
{
    cJSON *json = cJSON_CreateObject();
    options_write(options, json);
    cJSON_AddItemToObject(json, "rounds", options_plan_json(options));
    char *text = json_print(json);
    uint32_t size = (uint32_t)strlen(text);
    archive_number(archive, &size, UINT32_MAX);
    archive_bytes(archive, text, size);
    free(text);
}

static void load_options(Party *party, Archive *archive)
{
    uint32_t size = 0;
    archive_number(archive, &size, (uint32_t)archive->rest.size);
    char *text = allocate((size_t)size + 1);
    archive_bytes(archive, text, size);
    cJSON *json = cJSON_Parse(text);
    PartyWish wish = options_default(party->worlds);
    char sentence[1];
    Text fault = TEXT_IN(sentence);
    archive->failed |= options_read(json, party->worlds, &wish, &fault) != NULL ||
                       !wish.options.plan.chosen || !utf8_valid(bytes_of_string(text));
    party->options = wish.options;
    cJSON_Delete(json);
    free(text);
}

static void archive_door(Door *door, Archive *archive)
{
    archive_text(archive, door->salt, sizeof door->salt);
    digest_archive(&door->password, archive);
    digest_archive(&door->host_token, archive);
    archive_flag(archive, &door->locked);
    archive_number(archive, &door->ban_count, MAX_BANS);
    for (uint32_t i = 0; i < door->ban_count; i++) {
        digest_archive(&door->bans[i].token, archive);
        digest_archive(&door->bans[i].browser, archive);
    }
}

static void archive_course(Party *party, Archive *archive)
{
    uint32_t phase = party->phase;
    archive_number(archive, &phase, PARTY_FINISHED);
    party->phase = (PartyPhase)phase;
    archive_number(archive, &party->round, party->options.plan.count - 1);
    archive_number(archive, &party->heats, UINT16_MAX);
    archive_number(archive, &party->heat, party->heats);
    archive_flag(archive, &party->paused);
    archive_number(archive, &party->ticks_left, UINT32_MAX);
    archive_number(archive, &party->ticks_played, INT32_MAX);
    archive_number(archive, &party->deal, UINT32_MAX);
    archive_number(archive, &party->ballot, UINT32_MAX);
    archive_number(archive, &party->standings_version, UINT32_MAX);
}

static void archive_past(Party *party, Archive *archive)
{
    game_result_archive(&party->result, archive, party->worlds);
    archive_number(archive, &party->past_count, MAX_PAST_HEATS);
    for (PastHeat *past = party->past; past < party->past + party->past_count; past++) {
        archive_world(archive, &past->world, party->worlds);
        archive_number(archive, &past->round, MAX_ROUNDS);
        archive_number(archive, &past->heat, UINT16_MAX);
        archive_text(archive, past->replay, sizeof past->replay);
        archive->failed |= past->world == NULL;
    }
}

static void archive_party(Party *party, Archive *archive)
{
    if (archive_is_loading(archive))
        load_options(party, archive);
    else
        save_options(&party->options, archive);
    archive_flag(archive, &party->options.plan.chosen);
    archive_door(&party->door, archive);
    guests_archive(&party->guests, archive);
    archive_number(archive, &party->seed, UINT32_MAX);
    archive_number(archive, &party->run, UINT32_MAX);
    archive_flag(archive, &party->code_hidden);
    archive_course(party, archive);
    archive_past(party, archive);
}

void party_save(const Party *party, Buffer *bytes)
{
    Archive archive = {.saved = bytes};
    uint32_t format = PARTY_FORMAT;
    archive_number(&archive, &format, UINT32_MAX);
    archive_party((Party *)party, &archive);
}

static bool is_coherent(const Party *party)
{
    bool begun = party->heat > 0;
    bool coherent = party->phase == PARTY_WAITING ? !begun && party->round == 0
                                                  : begun || party->phase == PARTY_FINISHED;
    coherent &= party->phase != PARTY_INTRO || party->ticks_played == 0;
    EACH_GUEST (guest, &party->guests) {
        coherent &=
            guest->heat <= party->heats && (guest->team == 0 || guest->team < party->options.teams);
        coherent &= !guest->seated || (begun && guest->seat < party_round(party)->seats &&
                                       heats_guest_in_seat(party, guest->seat) == guest);
    }
    return coherent;
}

Party *party_load(Bytes bytes, const World *const *worlds, const char **fault)
{
    Archive archive = {.rest = bytes};
    uint32_t format = 0;
    archive_number(&archive, &format, UINT32_MAX);
    if (format > PARTY_FORMAT) {
        *fault = "its party was saved by a later release";
        return NULL;
    }
    Party *party = allocate(sizeof *party);
    party->worlds = worlds;
    archive.failed |= format == 0;
    archive_party(party, &archive);
    if (archive.failed || archive.rest.size > 0 || !is_coherent(party)) {
        *fault = "its party is damaged, or has a game that this server lacks";
        free(party);
        return NULL;
    }
    party->settling_ticks = SETTLING_TICKS;
    party->ballot++; /* votes leave with their connections */
    return party;
}
