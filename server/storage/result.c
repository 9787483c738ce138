#include "server/storage/result.h"

#include "proto/json/world_json.h"
#include "server/base/allocate.h"
#include "server/base/json_print.h"
#include "server/levels/catalogue.h"
#include "server/storage/board.h"
#include "server/storage/name_list.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

static char *copy_of(const char *text)
{
    return memcpy(allocate(strlen(text) + 1), text, strlen(text));
}

static const char *levels_of(const RoomImage *image)
{
    const ContentKind *kind = world_content_kind(image->world);
    if (kind == NULL)
        return "";
    bool is_default = image->options.levels[0] == '\0' && kind == &LBREAKOUT2_LEVELS;
    return is_default ? BUILT_IN_SET_NAME : image->options.levels;
}

static bool is_ranked(const RoomImage *image, const Progress *progress)
{
    return !progress->had_bots && !image->options.seeded;
}

static bool is_together(const GameResult *game)
{
    return game->outcome.kind == OUTCOME_TOGETHER;
}

/* That of them all where they play together, and else that of the best person. */
static uint64_t score_of(const GameResult *game)
{
    uint64_t score = 0;
    for (const Placing *placing = game->places; placing < game->places + game->count; placing++) {
        if (is_together(game))
            score += placing->score;
        else if (!placing->bot && placing->score > score)
            score = placing->score;
    }
    return score;
}

static bool was_won(const GameResult *game)
{
    if (is_together(game) || game->outcome.has_goal || game->abandoned)
        return game->outcome.won;
    bool won = false;
    for (const Placing *placing = game->places; placing < game->places + game->count; placing++) {
        bool first = game->outcome.kind == OUTCOME_TEAMS
                         ? (int)placing->team == game->outcome.winning_team
                         : placing->place == 1;
        won |= first && !placing->bot;
    }
    return won;
}

/* A contest that was cut short cannot be compared with others, but a run ends when people stop. */
static bool is_high_score(const RoomImage *image, const GameResult *game)
{
    if (is_together(game) && !game->abandoned)
        return true;
    bool is_run = is_together(game) && image->world->seconds == 0 && game->round == 0;
    return score_of(game) > 0 && (!game->abandoned || is_run);
}

static cJSON *options_json(const World *world, Setup setup)
{
    cJSON *options = cJSON_CreateObject();
    setup_json_add(world, &setup, options);
    return options;
}

/* Named by the options that are not the defaults, so that a world may gain one and keep its boards.
 */
static char *board_of(const RoomImage *image, const Progress *progress)
{
    cJSON *chosen = options_json(image->world, setup_of(image->world, image->state));
    cJSON *usual = options_json(image->world, setup_default(image->world));
    for (const cJSON *option = usual->child; option != NULL; option = option->next) {
        if (cJSON_Compare(option, cJSON_GetObjectItemCaseSensitive(chosen, option->string), true))
            cJSON_DeleteItemFromObjectCaseSensitive(chosen, option->string);
    }
    cJSON_Delete(usual);
    char *options = json_print(chosen), *board = allocate(BOARD_SIZE);
    board_name(&(BoardKey){is_ranked(image, progress), image->world->name, image->world->mode,
                           progress->most_players, levels_of(image),
                           string_equal(options, "{}") ? NULL : options},
               board);
    free(options);
    return board;
}

static void add_players(cJSON *json, const GameResult *game)
{
    cJSON *players = cJSON_AddArrayToObject(json, "players");
    for (const Placing *placing = game->places; placing < game->places + game->count; placing++) {
        cJSON *player = cJSON_CreateObject();
        if (placing->guest != 0)
            cJSON_AddNumberToObject(player, "guest", placing->guest);
        cJSON_AddStringToObject(player, "name", placing->name);
        cJSON_AddNumberToObject(player, "player", placing->player);
        cJSON_AddNumberToObject(player, "score", placing->score);
        cJSON_AddBoolToObject(player, "bot", placing->bot);
        if (!is_together(game))
            cJSON_AddNumberToObject(player, "place", placing->place);
        if (game->teams > 0)
            cJSON_AddNumberToObject(player, "team", placing->team);
        if (placing->left)
            cJSON_AddTrueToObject(player, "left");
        cJSON_AddItemToArray(players, player);
    }
}

static void add_passers_by(cJSON *json, const cJSON *sitters)
{
    const cJSON *sitter, *players = cJSON_GetObjectItemCaseSensitive(json, "players");
    cJSON *others = cJSON_AddArrayToObject(json, "passers_by");
    cJSON_ArrayForEach(sitter, sitters)
    {
        int guest = cJSON_GetObjectItemCaseSensitive(sitter, "guest")->valueint;
        if (name_list_find(players, (uint32_t)guest) == NULL)
            cJSON_AddItemToArray(others, cJSON_Duplicate(sitter, true));
    }
    if (others->child == NULL)
        cJSON_DeleteItemFromObjectCaseSensitive(json, "passers_by");
}

static void add_contest(cJSON *json, const GameResult *game)
{
    cJSON_AddStringToObject(json, "kind", OUTCOME_KIND_NAMES[game->outcome.kind]);
    if (game->outcome.kind == OUTCOME_TEAMS && game->outcome.winning_team != NO_TEAM)
        cJSON_AddNumberToObject(json, "winning_team", game->outcome.winning_team);
    game_result_write_teams(game, json);
}

static void add_time(cJSON *game, const char *key, double wall_clock_ms)
{
    time_t seconds = (time_t)(wall_clock_ms / 1000);
    struct tm calendar = {0};
    char text[32];
    gmtime_r(&seconds, &calendar);
    strftime(text, sizeof text, "%Y-%m-%dT%H:%M:%SZ", &calendar);
    cJSON_AddStringToObject(game, key, text);
}

static char *describe(const RoomImage *image, const GameResult *game, const cJSON *sitters,
                      const Progress *progress, double wall_clock_ms)
{
    const World *world = image->world;
    uint32_t ticks = world->seconds > 0 ? world_ticks_played(image->state) : progress->ticks;
    uint32_t seconds = ticks / TICKS_PER_SECOND;
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "room", image->name);
    if (image->options.title[0] != '\0')
        cJSON_AddStringToObject(json, "title", image->options.title);
    cJSON_AddStringToObject(json, "world", world->name);
    cJSON_AddStringToObject(json, "mode", world->mode);
    cJSON_AddStringToObject(json, "levels", levels_of(image));
    if (setup_table(world).fields[0].name != NULL)
        cJSON_AddItemToObject(json, "options", options_json(world, setup_of(world, image->state)));
    cJSON_AddNumberToObject(json, "score", (double)score_of(game));
    cJSON_AddBoolToObject(json, "won", was_won(game));
    if (game->abandoned)
        cJSON_AddTrueToObject(json, "abandoned");
    cJSON_AddNumberToObject(json, "level", game->outcome.level);
    cJSON_AddNumberToObject(json, "seconds", seconds);
    add_time(json, "finished", wall_clock_ms);
    cJSON_AddBoolToObject(json, "ranked", is_ranked(image, progress));
    cJSON_AddBoolToObject(json, "bots", progress->had_bots);
    cJSON_AddBoolToObject(json, "seeded", image->options.seeded);
    cJSON_AddNumberToObject(json, "most_players", progress->most_players);
    if (!is_together(game))
        add_contest(json, game);
    add_players(json, game);
    add_passers_by(json, sitters);
    return json_print(json);
}

Result result_create(const RoomImage *image, const GameResult *game, const cJSON *sitters,
                     Progress *progress, double wall_clock_ms)
{
    Result result = {.id = progress->id,
                     .score = score_of(game),
                     .json = describe(image, game, sitters, progress, wall_clock_ms)};
    progress->may_retry = is_together(game) && !game->outcome.won && !game->abandoned &&
                          game->round == 0 && image->world->seconds == 0;
    bool has_best = progress->best_id[0] != '\0';
    bool is_best = !has_best || (double)result.score > progress->best_score || game->outcome.won;
    if (!image->options.listed || !is_best || !is_high_score(image, game)) {
        result.board = copy_of(image->options.listed ? BOARD_NONE : BOARD_UNLISTED);
        return result;
    }
    result.board = board_of(image, progress);
    result.replaces = has_best ? copy_of(progress->best_id) : NULL;
    memcpy(progress->best_id, progress->id, sizeof progress->id);
    progress->best_score = (double)result.score;
    return result;
}

void result_link_to_room(Result *result, const Room *room)
{
    const RunInfo *run = room_run(room);
    char series[PARTY_ID_SIZE];
    room_series(room, series);
    result->party = copy_of(run != NULL ? run->id : series);
    result->series = run != NULL ? copy_of(series) : NULL;
    if (run != NULL && !run->lists_heats) {
        free((char *)result->board);
        result->board = copy_of(BOARD_UNLISTED);
    }
}

bool result_belongs_to(const Result *result, const char *series)
{
    const char *own = result->series != NULL ? result->series : result->party;
    return own != NULL && string_equal(own, series);
}

void result_free(Result *result)
{
    free((char *)result->board);
    free((char *)result->json);
    free((char *)result->replaces);
    free((char *)result->party);
    free((char *)result->series);
    *result = (Result){0};
}
