#include "server/room/party/awards.h"

#include "common/sentence.h"

enum {
    MOST_WINNERS = 3, /* an award that more would share marks nobody out, and is not given */
    COMEBACK = -1,    /* in place of a tally's index */
};

/* Games that give a tally the same name add to one total. NULL if the run has too many. */
static GuestTally *tally_named(Run *run, const NamedTally *named)
{
    for (GuestTally *tally = run->tallies; tally < run->tallies + MAX_RUN_TALLIES; tally++) {
        if (tally->name[0] == '\0') {
            text_copy(tally->name, sizeof tally->name, named->name);
            text_copy(tally->title, sizeof tally->title, named->title);
        }
        if (string_equal(tally->name, named->name))
            return tally;
    }
    return NULL;
}

void awards_count_heat(Run *run, const GameResult *result)
{
    for (uint32_t i = 0; i < world_tally_count(result->world); i++) {
        const GuestTally *tally = tally_named(run, &result->world->tallies[i]);
        for (uint32_t at = 0; tally != NULL && at < result->count; at++) {
            RunRow *row = run_find(run, result->places[at].guest);
            if (row != NULL)
                row->tallies[tally - run->tallies] += result->places[at].tallies[i];
        }
    }
}

/* A latecomer is behind only from their first round on. */
void awards_note_places(Run *run, uint32_t round)
{
    EACH_ROW (row, run) {
        if (row->points[round] > 0 && !row->hidden && row->place > row->lowest_place)
            row->lowest_place = row->place;
    }
}

static uint32_t value_of(const RunRow *row, int tally)
{
    if (tally != COMEBACK)
        return row->tallies[tally];
    return row->lowest_place > row->place ? row->lowest_place - row->place : 0;
}

static void add_award(const Run *run, int tally, bool with_names, cJSON *awards)
{
    uint32_t most = 0, winners = 0;
    EACH_ROW (row, run)
        most = value_of(row, tally) > most ? value_of(row, tally) : most;
    EACH_ROW (row, run)
        winners += value_of(row, tally) == most;
    if (most == 0 || winners > MOST_WINNERS)
        return;

    cJSON *award = cJSON_CreateObject();
    cJSON_AddStringToObject(award, "award",
                            tally == COMEBACK ? "comeback" : run->tallies[tally].name);
    cJSON_AddStringToObject(award, "title",
                            tally == COMEBACK ? N_("Best comeback") : run->tallies[tally].title);
    cJSON_AddNumberToObject(award, "value", most);
    cJSON *guests = cJSON_AddArrayToObject(award, "guests");
    EACH_ROW (row, run) {
        if (value_of(row, tally) != most)
            continue;
        cJSON *guest = cJSON_CreateObject();
        cJSON_AddNumberToObject(guest, "guest", row->guest);
        if (with_names)
            cJSON_AddStringToObject(guest, "name", row->name);
        cJSON_AddItemToArray(guests, guest);
    }
    cJSON_AddItemToArray(awards, award);
}

void awards_add(const Party *party, bool with_names, cJSON *object)
{
    if (party->phase != PARTY_FINISHED)
        return;
    cJSON *awards = cJSON_CreateArray();
    for (int tally = 0; tally < MAX_RUN_TALLIES; tally++)
        add_award(&party->run, tally, with_names, awards);
    add_award(&party->run, COMEBACK, with_names, awards);
    if (awards->child != NULL)
        cJSON_AddItemToObject(object, "awards", awards);
    else
        cJSON_Delete(awards);
}
