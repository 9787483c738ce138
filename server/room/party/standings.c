#include "server/room/party/standings.h"

#include <stdlib.h>

#include "server/base/json_print.h"
#include "server/room/party/awards.h"

cJSON *standings_row_json(const Party *party, const RunRow *row)
{
    cJSON *json = cJSON_CreateObject();
    cJSON_AddNumberToObject(json, "guest", row->guest);
    cJSON_AddStringToObject(json, "name", row->name);
    cJSON_AddNumberToObject(json, "points", run_row_points(row));
    if (row->place != 0)
        cJSON_AddNumberToObject(json, "place", row->place);
    if (party->options.teams > 0)
        cJSON_AddNumberToObject(json, "team", row->team);
    return json;
}

void standings_add_teams(const Party *party, cJSON *object)
{
    uint32_t rounds = 0; /* A final is played by too few to speak for their teams. */
    for (uint32_t round = 0; round < party->options.plan.count; round++)
        rounds |= (uint32_t)(party_round_at(party, round)->best == 0) << round;
    cJSON *points = party->options.teams > 0 ? cJSON_AddArrayToObject(object, "team_points") : NULL;
    for (uint32_t team = 0; team < party->options.teams; team++)
        cJSON_AddItemToArray(points,
                             cJSON_CreateNumber(run_team_points(&party->run, team, rounds)));
}

void standings_add_tiebreak(const Party *party, cJSON *object)
{
    const RunRow *winner = NULL;
    EACH_ROW (row, &party->run)
        winner = row->place == 1 && !row->hidden ? row : winner;
    bool tied = false;
    EACH_ROW (row, &party->run)
        tied |= winner != NULL && row->place > 1 && run_row_points(row) == run_row_points(winner);
    if (tied && party->phase == PARTY_FINISHED)
        cJSON_AddStringToObject(object, "tiebreak", winner->won_lot ? "lot" : "score");
}

void standings_add_games(const Party *party, cJSON *object)
{
    cJSON *games = cJSON_AddArrayToObject(object, "games");
    for (uint32_t i = 0; i < party->run.past_count; i++) {
        const PastHeat *past = &party->run.past[i];
        cJSON *game = cJSON_CreateObject();
        cJSON_AddNumberToObject(game, "round", past->round);
        cJSON_AddNumberToObject(game, "heat", past->heat);
        cJSON_AddStringToObject(game, "world", past->world->name);
        cJSON_AddStringToObject(game, "mode", past->world->mode);
        if (past->replay[0] != '\0')
            cJSON_AddStringToObject(game, "replay", past->replay);
        cJSON_AddItemToArray(games, game);
    }
}

char *standings_json(const Room *room)
{
    const Party *party = party_of(room);
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "title", party->run.title);
    cJSON_AddBoolToObject(json, "finished", party->phase == PARTY_FINISHED);
    cJSON_AddItemToObject(json, "plan", options_plan_json(&party->options.plan, party->run.order));
    standings_add_games(party, json);
    standings_add_teams(party, json);
    standings_add_tiebreak(party, json);
    guest_options_write_team_names(&party->options.guests, json);
    awards_add(party, false, json);

    uint32_t count;
    RunRow **ranked = run_rank(&party->run, &count);
    cJSON *guests = cJSON_AddArrayToObject(json, "guests");
    for (uint32_t i = 0; i < count; i++) {
        cJSON *guest = standings_row_json(party, ranked[i]);
        cJSON *rounds = cJSON_AddArrayToObject(guest, "rounds");
        for (uint32_t round = 0; round < party->options.plan.count; round++) {
            uint32_t points = ranked[i]->points[round];
            cJSON_AddItemToArray(rounds,
                                 points > 0 ? cJSON_CreateNumber(points) : cJSON_CreateNull());
        }
        cJSON_AddItemToArray(guests, guest);
    }
    free(ranked);
    return json_print(json);
}
