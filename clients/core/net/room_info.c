#include "clients/core/net/room_info.h"

#include "clients/core/net/roster.h"
#include "common/scenes.h"
#include "common/worlds.h"
#include "proto/record.h"

enum {
    MAX_FIGURE = 1000000000,
};

void room_info_clear(RoomInfo *room)
{
    memory_clear(&room->party, offsetof(PartyInfo, ranking.participants));
    memory_clear(&room->result, offsetof(ResultInfo, ranking.participants));
    memory_clear(room->team_names, sizeof room->team_names);
    room->party.you.guest = NO_GUEST;
}

static bool read_flag(Json object, const char *key)
{
    return json_is_true(json_member(object, key));
}

static int read_count(Json object, const char *key, int max)
{
    return (int)json_as_number(json_member(object, key), 0, max, 0);
}

/* -1 if there is none. */
static int read_index(Json object, const char *key, int count)
{
    return (int)json_as_number(json_member(object, key), 0, count - 1, -1);
}

static void read_participant(Json object, Participant *participant)
{
    Json connected = json_member(object, "connected");
    participant->guest = read_index(object, "guest", MAX_FIGURE);
    participant->player = read_index(object, "player", MAX_SEATS);
    participant->team = read_index(object, "team", MAX_TEAMS);
    participant->colour = read_index(object, "colour", MAX_SEATS);
    participant->place = read_count(object, "place", MAX_FIGURE);
    participant->score = read_count(object, "score", MAX_FIGURE);
    participant->points = read_count(object, "points", MAX_FIGURE);
    participant->heat = read_count(object, "heat", MAX_FIGURE);
    participant->queue_place = read_count(object, "queue_place", MAX_FIGURE);
    participant->seated = read_flag(object, "seated");
    participant->bot = read_flag(object, "bot");
    participant->away = json_exists(connected) && !json_is_true(connected);
    participant->left = read_flag(object, "left");
    participant->next_run = read_flag(object, "next_run");
    JSON_READ_STRING(object, "name", participant->name);
    if (participant->bot)
        roster_translate_bot(participant->name);
}

/* Returns how many there are. The rest are 0. */
static int read_team_scores(Json list, int scores[MAX_TEAMS])
{
    int count = 0;
    Json score = json_first(list);
    for (int team = 0; team < MAX_TEAMS; team++) {
        scores[team] = (int)(json_as_number(score, 0, MAX_FIGURE, 0) + 0.5);
        if (json_exists(score)) {
            count++;
            score = json_next(list, score);
        }
    }
    return count;
}

static void read_ranking(Json teams, Json participants, Ranking *ranking)
{
    ranking->team_count = read_team_scores(teams, ranking->team_scores);
    ranking->count = 0;
    Json each = json_first(participants);
    for (; json_exists(each) && ranking->count < MAX_LISTED; each = json_next(participants, each))
        read_participant(each, &ranking->participants[ranking->count++]);
}

void room_info_read_result(RoomInfo *room, Json result)
{
    ResultInfo *info = &room->result;
    Json kind = json_member(result, "kind");
    info->kind = json_is_string(kind, "together") ? OUTCOME_TOGETHER
                 : json_is_string(kind, "teams")  ? OUTCOME_TEAMS
                                                  : OUTCOME_PLACES;
    info->won = read_flag(result, "won");
    info->has_goal = info->kind != OUTCOME_TOGETHER && json_exists(json_member(result, "won"));
    info->skipped = read_flag(result, "skipped");
    info->failed = read_flag(result, "failed");
    info->abandoned = read_flag(result, "abandoned");
    info->winning_team = read_index(result, "winning_team", MAX_TEAMS);
    read_team_scores(json_member(result, "other_scores"), info->other_scores);
    JSON_READ_STRING(result, "replay", info->replay);
    read_ranking(json_member(result, "team_scores"), json_member(result, "places"), &info->ranking);
}

void room_info_read_team_names(RoomInfo *room, Json object)
{
    Json names = json_member(object, "team_names"), name = json_first(names);
    for (int team = 0; team < MAX_TEAMS; team++) {
        json_as_string(name, room->team_names[team], TEAM_NAME_SIZE);
        name = json_exists(name) ? json_next(names, name) : name;
    }
}

static void read_standings(Json object, PartyInfo *party)
{
    Json tiebreak = json_member(object, "tiebreak");
    party->tiebreak = json_is_string(tiebreak, "lot")     ? TIEBREAK_LOT
                      : json_is_string(tiebreak, "score") ? TIEBREAK_SCORE
                                                          : TIEBREAK_NONE;
    read_ranking(json_member(object, "team_points"), json_member(object, "guests"),
                 &party->ranking);
}

void room_info_read_standings(RoomInfo *room, Json results)
{
    PartyInfo *party = &room->party;
    party->stage = STAGE_FINISHED;
    party->unfinished = !read_flag(results, "finished");
    read_standings(results, party);
    room_info_read_team_names(room, results);
}

static PartyStage read_stage(Json message)
{
    Json phase = json_member(message, "phase");
    if (json_is_string(phase, "playing"))
        return json_is_string(json_member(message, "stage"), "intro") ? STAGE_INTRO : STAGE_PLAY;
    if (json_is_string(phase, "results"))
        return STAGE_RESULTS;
    return json_is_string(phase, "finished") ? STAGE_FINISHED : STAGE_WAITING;
}

static void read_plan(Json plan, PartyInfo *party)
{
    Json round = json_first(plan);
    for (int i = 0; json_exists(round) && i < TALLIED_ROUNDS; i++, round = json_next(plan, round)) {
        char world[WORLD_NAME_SIZE], mode[WORLD_NAME_SIZE];
        JSON_READ_STRING(round, "world", world);
        JSON_READ_STRING(round, "mode", mode);
        party->plan[i] = scenes_find(worlds_find(world, mode));
        if (i + 1 == party->next)
            party->next_best = read_count(round, "best", MAX_SEATS);
    }
}

/* A game that the plan holds several times is one choice. */
static void read_choices(Json choices, PartyInfo *party)
{
    for (Json each = json_first(choices); json_exists(each); each = json_next(choices, each)) {
        int round = (int)json_as_number(each, 1, TALLIED_ROUNDS, 1);
        bool is_new = party->plan[round - 1] != NULL;
        for (int i = 0; i < party->choice_count; i++)
            is_new &= party->plan[party->choices[i] - 1] != party->plan[round - 1];
        if (is_new)
            party->choices[party->choice_count++] = round;
    }
    if (party->choice_count == 1)
        party->choice_count = 0;
}

static void read_attendance(Json message, PartyInfo *party)
{
    party->count = read_count(message, "count", MAX_FIGURE);
    Json present = json_member(message, "present"), others = json_member(message, "others");
    party->away = party->count - (int)json_as_number(present, 0, party->count, party->count);
    for (Json each = json_first(others); json_exists(each); each = json_next(others, each))
        party->newcomers +=
            read_flag(each, "connected") && !json_exists(json_member(each, "queue_place"));
}

/* The result of a game at many panels lists only its leaders. */
static void add_own_result(Json row, Ranking *ranking)
{
    if (!json_exists(row) || ranking->count == MAX_LISTED)
        return;
    Participant *own = &ranking->participants[ranking->count];
    read_participant(row, own);
    const Participant *listed = ranking->participants;
    while (listed->guest != own->guest)
        listed++;
    ranking->count += listed == own;
}

void room_info_read_party(RoomInfo *room, Json message)
{
    PartyInfo *party = &room->party;
    bool had_results = party->stage == STAGE_FINISHED && (*party->results_id || party->deleted);
    room_info_clear(room);
    room_info_read_result(room, json_member(message, "result"));
    /* A heat that the host ends early counts as it stands. */
    room->result.abandoned = false;
    read_attendance(message, party);
    read_standings(message, party);
    party->last_place = read_count(message, "last_place", MAX_FIGURE);
    party->next = read_count(message, "next", TALLIED_ROUNDS);
    read_participant(json_member(message, "you"), &party->you);
    add_own_result(json_member(json_member(message, "you"), "result"), &room->result.ranking);
    read_plan(json_member(message, "plan"), party);
    if (read_flag(message, "voting"))
        read_choices(json_member(message, "choices"), party);

    party->stage = read_stage(message);
    JSON_READ_STRING(message, "title", party->title);
    JSON_READ_STRING(message, "results_id", party->results_id);
    party->deleted = had_results && party->stage == STAGE_FINISHED && !*party->results_id;
    party->round = read_count(message, "round", TALLIED_ROUNDS);
    party->rounds = read_count(message, "rounds", TALLIED_ROUNDS);
    party->best = read_count(message, "best", MAX_SEATS);
    party->heat_over = read_flag(message, "heat_over");
    party->heat_failed = read_flag(message, "heat_failed");
    party->heat = read_count(message, "heat", MAX_FIGURE);
    party->heats = read_count(message, "heats", MAX_FIGURE);
    party->ballot = read_count(message, "ballot", MAX_FIGURE);
    party->until = (int64_t)json_as_number(json_member(message, "until"), 0, MAX_TICK, 0);
    party->paused = read_flag(message, "paused");
    party->deserted = read_flag(message, "deserted");
    party->code_hidden = read_flag(message, "code_hidden");
    party->results_temporary = read_flag(message, "results_temporary");
}
