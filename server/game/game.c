#include "server/game/game.h"

#include <openssl/crypto.h>
#include <openssl/sha.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/text.h"
#include "server/base/allocate.h"
#include "server/game/contents.h"

static Bytes content_of(const Game *game)
{
    return game->content.size > 0 ? game->content : world_default_content(game->world);
}

static void resume(Game *game, const RoomImage *image, double kept_until_ms)
{
    memcpy(game->state, image->state, game->world->state_size);
    game->options.seed = ((const WorldBase *)game->state)->seed;
    memcpy(game->holders, image->holders, sizeof game->holders);
    /* Someone may have come or gone between the state's tick and the taking of the image. */
    for (int seat = 0; seat < MAX_PLAYERS; seat++) {
        if (game->holders[seat].occupant == OCCUPANT_NONE)
            world_leave(game->world, game->state, seat);
        else
            world_join(game->world, game->state, seat);
        if (game->holders[seat].occupant == OCCUPANT_PERSON)
            game_keep_seat(game, seat, kept_until_ms);
    }
    if (game->world->resume != NULL)
        game->world->resume(game->state);
}

Game *game_create(const RoomImage *image, uint32_t seed, double kept_until_ms)
{
    Game *game = allocate(sizeof *game);
    game->world = image->world;
    game->options = image->options;
    game->content = image->content;
    game->fence = image->fence;
    game->tick = image->tick;
    game->state = allocate(image->world->state_size);
    game->seats_changed = true;
    if (image->state != NULL)
        resume(game, image, kept_until_ms);
    else
        world_start(game->world, game->state, seed, content_of(game));
    return game;
}

void game_destroy(Game *game)
{
    for (int seat = 0; seat < MAX_PLAYERS; seat++)
        inputs_clear(&game->inputs[seat]);
    contents_release(game->content);
    free(game->state);
    free(game);
}

static int first_seat_of(const Game *game, Occupant occupant)
{
    for (int seat = 0; seat < (int)game->options.seats; seat++) {
        if (game->holders[seat].occupant == occupant)
            return seat;
    }
    return NO_SEAT;
}

static void occupy(Game *game, int seat, Occupant occupant)
{
    game_vacate(game, seat);
    SeatHolder *holder = &game->holders[seat];
    holder->occupant = occupant;
    snprintf(holder->name, sizeof holder->name, "%s %d",
             occupant == OCCUPANT_BOT ? "Bot" : "Player", seat + 1);
    world_join(game->world, game->state, seat);
}

static void fill_with_bots(Game *game)
{
    for (uint32_t bots = game_headcount(game, 0).bots; bots < game->options.bots; bots++) {
        int seat = first_seat_of(game, OCCUPANT_NONE);
        if (seat == NO_SEAT)
            return;
        occupy(game, seat, OCCUPANT_BOT);
    }
}

static void release_kept_seats(Game *game, double now_ms)
{
    const WorldBase *base = game->state;
    for (uint32_t i = base->player_count; i-- > 0;) {
        const Player *player = &base->players[i];
        if (!player->present && now_ms >= game->kept_until_ms[player->player])
            game_vacate(game, player->player);
    }
}

void game_step(Game *game, double now_ms)
{
    release_kept_seats(game, now_ms);
    if (game->seats_changed)
        fill_with_bots(game);

    game->tick++;
    const WorldBase *base = game->state;
    for (uint32_t i = 0; i < base->player_count; i++) {
        int seat = base->players[i].player;
        Input input;
        if (game->holders[seat].occupant == OCCUPANT_BOT)
            input = game->world->bot(game->state, seat, game->options.skill);
        else if (!inputs_take(&game->inputs[seat], game->tick, &input))
            continue;
        world_set_input(game->state, seat, input);
    }
    world_step(game->world, game->state, content_of(game));
}

/* A player's `idle` counts the seconds that have begun, so one more proves the whole time. */
static bool is_idle(const Player *player, uint32_t idle_s)
{
    return player->idle > idle_s;
}

int game_seat_to_offer(const Game *game, uint32_t idle_s)
{
    int seat = first_seat_of(game, OCCUPANT_NONE);
    if (seat == NO_SEAT)
        seat = first_seat_of(game, OCCUPANT_BOT);
    if (seat != NO_SEAT)
        return seat;

    const WorldBase *base = game->state;
    const Player *idlest = &base->players[0];
    for (uint32_t i = 1; i < base->player_count; i++) {
        if (base->players[i].idle > idlest->idle)
            idlest = &base->players[i];
    }
    return is_idle(idlest, idle_s) ? idlest->player : NO_SEAT;
}

static void hash_token(const char *token, uint8_t hash[TOKEN_HASH_SIZE])
{
    SHA256((const uint8_t *)token, strlen(token), hash);
}

int game_seat_of_token(const Game *game, const char *token)
{
    uint8_t hash[TOKEN_HASH_SIZE];
    hash_token(token, hash);
    for (int seat = 0; seat < MAX_PLAYERS; seat++) {
        const SeatHolder *holder = &game->holders[seat];
        if (holder->occupant == OCCUPANT_PERSON &&
            CRYPTO_memcmp(holder->token_hash, hash, sizeof hash) == 0)
            return seat;
    }
    return NO_SEAT;
}

void game_seat_person(Game *game, int seat, const char *token)
{
    occupy(game, seat, OCCUPANT_PERSON);
    hash_token(token, game->holders[seat].token_hash);
}

void game_name_seat(Game *game, int seat, const char *name)
{
    SeatHolder *holder = &game->holders[seat];
    if (name[0] != '\0' && strcmp(name, holder->name) != 0) {
        text_copy(holder->name, sizeof holder->name, name);
        game->seats_changed = true;
    }
}

void game_vacate(Game *game, int seat)
{
    world_leave(game->world, game->state, seat);
    inputs_clear(&game->inputs[seat]);
    game->holders[seat] = (SeatHolder){.occupant = OCCUPANT_NONE};
    game->seats_changed = true;
}

static void set_present(Game *game, int seat, bool present)
{
    world_set_present(game->state, seat, present);
    inputs_clear(&game->inputs[seat]);
    game->seats_changed = true;
}

void game_keep_seat(Game *game, int seat, double until_ms)
{
    set_present(game, seat, false);
    game->kept_until_ms[seat] = until_ms;
}

void game_return_to_seat(Game *game, int seat)
{
    set_present(game, seat, true);
}

Headcount game_headcount(const Game *game, uint32_t idle_s)
{
    Headcount heads = {.free = game->options.seats};
    const WorldBase *base = game->state;
    for (uint32_t i = 0; i < base->player_count; i++) {
        const Player *player = &base->players[i];
        bool is_bot = game->holders[player->player].occupant == OCCUPANT_BOT;
        heads.bots += is_bot;
        heads.people += !is_bot;
        heads.free -= !is_bot && !is_idle(player, idle_s);
    }
    return heads;
}
