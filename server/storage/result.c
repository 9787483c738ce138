#include "server/storage/result.h"

#include "server/base/allocate.h"
#include "server/levels/catalogue.h"

#include <cJSON.h>
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum {
    BOARD_SIZE = 2 * WORLD_NAME_SIZE + SET_NAME_SIZE + 32,
};

static const char *levels_of(const RoomImage *image)
{
    if (image->world->default_content == NULL)
        return "";
    return image->options.levels[0] != '\0' ? image->options.levels : BUILT_IN_SET_NAME;
}

static bool is_ranked(const RoomImage *image, const Progress *progress)
{
    return !progress->had_bots && !image->options.seeded;
}

/* Boards are shown in the order of these names. */
static char *board_of(const RoomImage *image, const Progress *progress)
{
    char *board = allocate(BOARD_SIZE);
    if (image->options.listed)
        snprintf(board, BOARD_SIZE, "%s/%s/%s/%02u/%s",
                 is_ranked(image, progress) ? "ranked" : "unranked", image->world->name,
                 image->world->mode, progress->most_players, levels_of(image));
    /* A level set answers to its name in any case. */
    for (char *letter = board; *letter != '\0'; letter++)
        *letter = (char)tolower((unsigned char)*letter);
    return board;
}

static uint64_t team_score(const WorldBase *base)
{
    uint64_t score = 0;
    for (uint32_t i = 0; i < base->player_count; i++)
        score += base->players[i].score;
    return score;
}

static int by_score(const void *a, const void *b)
{
    const Player *first = a, *second = b;
    if (first->score != second->score)
        return first->score > second->score ? -1 : 1;
    return first->player - second->player;
}

static void add_players(cJSON *game, const RoomImage *image)
{
    WorldBase base = *(const WorldBase *)image->state;
    qsort(base.players, base.player_count, sizeof(Player), by_score);
    cJSON *players = cJSON_AddArrayToObject(game, "players");
    for (uint32_t i = 0; i < base.player_count; i++) {
        const SeatHolder *holder = &image->holders[base.players[i].player];
        cJSON *player = cJSON_CreateObject();
        cJSON_AddStringToObject(player, "name", holder->name);
        cJSON_AddNumberToObject(player, "score", base.players[i].score);
        cJSON_AddBoolToObject(player, "bot", holder->occupant == OCCUPANT_BOT);
        cJSON_AddItemToArray(players, player);
    }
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

Result result_create(const RoomImage *image, const Progress *progress, double wall_clock_ms)
{
    Outcome outcome = image->world->outcome(image->state);
    uint64_t score = team_score(image->state);
    uint32_t seconds = progress->ticks / TICKS_PER_SECOND;
    cJSON *game = cJSON_CreateObject();
    cJSON_AddStringToObject(game, "room", image->name);
    cJSON_AddStringToObject(game, "world", image->world->name);
    cJSON_AddStringToObject(game, "mode", image->world->mode);
    cJSON_AddStringToObject(game, "levels", levels_of(image));
    cJSON_AddNumberToObject(game, "score", (double)score);
    cJSON_AddBoolToObject(game, "won", outcome.won);
    cJSON_AddNumberToObject(game, "level", outcome.level);
    cJSON_AddNumberToObject(game, "seconds", seconds);
    add_time(game, "finished", wall_clock_ms);
    cJSON_AddBoolToObject(game, "ranked", is_ranked(image, progress));
    cJSON_AddBoolToObject(game, "bots", progress->had_bots);
    cJSON_AddBoolToObject(game, "seeded", image->options.seeded);
    cJSON_AddNumberToObject(game, "most_players", progress->most_players);
    add_players(game, image);
    char *json = cJSON_PrintUnformatted(game);
    cJSON_Delete(game);
    if (json == NULL)
        abort(); /* as allocate() does */
    return (Result){
        .id = progress->id, .board = board_of(image, progress), .score = score, .json = json};
}

void result_free(Result *result)
{
    free((char *)result->board);
    free((char *)result->json);
    *result = (Result){0};
}
