#include "server/room/party/standings.h"

#include <stdlib.h>

#include "server/base/json_print.h"

cJSON *standings_row_json(const Party *party, Ranked ranked)
{
    cJSON *json = cJSON_CreateObject();
    cJSON_AddNumberToObject(json, "guest", ranked.row->guest);
    cJSON_AddStringToObject(json, "name", ranked.row->name);
    cJSON_AddNumberToObject(json, "points", ranked.points);
    if (ranked.place != 0)
        cJSON_AddNumberToObject(json, "place", ranked.place);
    if (party->options.teams > 0)
        cJSON_AddNumberToObject(json, "team", ranked.row->team);
    return json;
}

void standings_add_teams(const Party *party, cJSON *object)
{
    cJSON *points = party->options.teams > 0 ? cJSON_AddArrayToObject(object, "team_points") : NULL;
    for (uint32_t team = 0; team < party->options.teams; team++)
        cJSON_AddItemToArray(points, cJSON_CreateNumber(run_team_points(&party->run, team)));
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

    uint32_t count;
    Ranked *ranked = run_rank(&party->run, &count);
    cJSON *guests = cJSON_AddArrayToObject(json, "guests");
    for (uint32_t i = 0; i < count; i++) {
        cJSON *guest = standings_row_json(party, ranked[i]);
        cJSON *rounds = cJSON_AddArrayToObject(guest, "rounds");
        for (uint32_t round = 0; round < party->options.plan.count; round++) {
            uint32_t points = ranked[i].row->points[round];
            cJSON_AddItemToArray(rounds,
                                 points > 0 ? cJSON_CreateNumber(points) : cJSON_CreateNull());
        }
        cJSON_AddItemToArray(guests, guest);
    }
    free(ranked);
    return json_print(json);
}
