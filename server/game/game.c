#include "server/game/game.h"

#include <openssl/crypto.h>
#include <openssl/sha.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/text.h"
#include "server/base/allocate.h"
#include "server/game/contents.h"

Bytes game_content(const Game *game)
{
    return game->content.size > 0 ? game->content : world_default_content(game->world);
}

static void resume(Game *game, const RoomImage *image)
{
    memcpy(game->state, image->state, game->world->state_size);
    if (game->options.seed == 0) /* a released checkpoint has it only in the state */
        game->options.seed = ((const WorldBase *)game->state)->seed;
    memcpy(game->holders, image->holders, sizeof game->holders);
    /* Someone may have come or gone between the state's tick and the taking of the image. */
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        if (game->holders[seat].occupant == OCCUPANT_NONE)
            world_leave(game->world, game->state, seat);
        else
            world_join(game->world, game->state, seat);
        if (game->holders[seat].occupant == OCCUPANT_PERSON)
            game_set_present(game, seat, false);
    }
    world_resume(game->world, game->state);
}

Game *game_create(const RoomImage *image, uint32_t seed)
{
    Game *game = allocate(sizeof *game);
    game->world = image->world;
    game->options = image->options;
    game->content = image->content;
    game->fence = image->fence;
    game->tick = image->tick;
    game->state = allocate(image->world->state_size);
    game->seats_changed = true;
    game->past = (Rewind){.world = game->world, .content = game_content(game)};
    if (image->state != NULL) {
        resume(game, image);
    } else {
        Setup setup = image->setup != NULL ? *image->setup : setup_default(game->world);
        world_deal(game->world, game->state, seed, game_content(game), &setup);
    }
    return game;
}

void game_destroy(Game *game)
{
    for (int seat = 0; seat < MAX_SEATS; seat++)
        inputs_clear(&game->inputs[seat]);
    rewind_destroy(&game->past);
    contents_release(game->content);
    free(game->state);
    free(game);
}

void game_deal_again(Game *game, uint32_t seed)
{
    WorldBase *base = game->state;
    const WorldBase before = *base;
    Setup setup = setup_of(game->world, base);
    world_deal(game->world, base, seed, game_content(game), &setup);
    for (uint32_t i = 0; i < before.player_count; i++) {
        const Player *was = &before.players[i];
        if (game->holders[was->player].occupant == OCCUPANT_BOT) {
            game->holders[was->player] = (SeatHolder){.occupant = OCCUPANT_NONE};
            continue;
        }
        world_join(game->world, base, was->player);
        Player *player = &base->players[world_player_index(base, was->player)];
        player->present = was->present;
        player->idle = was->idle;
        player->input = was->input;
    }
    game->seats_changed = true;
}

static int first_seat_of(const Game *game, Occupant occupant)
{
    for (int seat = 0; seat < (int)game->options.seats; seat++) {
        if (game->holders[seat].occupant == occupant)
            return seat;
    }
    return NO_SEAT;
}

void game_occupy(Game *game, int seat, Occupant occupant, int team)
{
    game_vacate(game, seat);
    SeatHolder *holder = &game->holders[seat];
    holder->occupant = occupant;
    snprintf(holder->name, sizeof holder->name, "%s %d",
             occupant == OCCUPANT_BOT ? "Bot" : "Player", seat + 1);
    rewind_change_seat(&game->past, game->state,
                       (SeatChange){SEAT_JOINED, (uint8_t)seat, (int8_t)team});
}

static bool lacks_a_bot(const Game *game)
{
    Headcount heads = game_headcount(game, 0);
    uint32_t players = heads.people + heads.bots;
    return heads.bots < game->options.bots ||
           (players > 0 && players < world_min_players(game->world));
}

static void fill_with_bots(Game *game)
{
    for (int seat; lacks_a_bot(game) && (seat = first_seat_of(game, OCCUPANT_NONE)) != NO_SEAT;)
        game_occupy(game, seat, OCCUPANT_BOT, NO_TEAM);
}

bool game_take_input(Game *game, int seat, InputMessage message, bool may_forgive)
{
    InputQueue *queue = &game->inputs[seat];
    game->past.stamped |= message.tick != 0;
    /* A press that a held game is waiting for must be seen in the present. */
    bool forgiven = may_forgive && message.tick != 0 &&
                    !(game->held && rewind_is_at_rest(&game->past)) &&
                    !inputs_hold_a_press(queue, message.input, game->tick + 1) &&
                    rewind_forgive(&game->past, seat, message);
    if (forgiven)
        inputs_clear(queue);
    else
        inputs_add(queue, message, game->tick + 1);
    return forgiven;
}

void game_step(Game *game)
{
    if (game->seats_changed)
        fill_with_bots(game);
    rewind_correct(&game->past, game->state);

    game->tick++;
    Stepping how = {.skill = game->options.skill, .held = game->held};
    const WorldBase *base = game->state;
    for (uint32_t i = 0; i < base->player_count; i++) {
        int seat = base->players[i].player;
        Input input;
        if (game->holders[seat].occupant == OCCUPANT_BOT) {
            how.bots |= 1U << seat;
        } else if (inputs_take(&game->inputs[seat], game->tick, &input)) {
            world_set_input(game->state, seat, world_allowed_input(game->world, input));
            rewind_note_input(&game->past, seat);
        }
    }
    rewind_step(&game->past, game->state, how);
}

bool game_has_ended(const Game *game)
{
    const Rewind *past = &game->past;
    return rewind_is_at_rest(past) ? world_outcome(game->world, game->state).over
                                   : rewind_was_over(past, rewind_final_tick(past));
}

/* A player's `idle` counts the seconds that have begun, so one more proves the whole time. */
static bool is_idle(const Player *player, uint32_t idle_s)
{
    return player->idle > idle_s;
}

int game_seat_to_offer(const Game *game, uint32_t idle_s)
{
    bool has_stand_in = game_headcount(game, 0).bots > game->options.bots;
    int seat = has_stand_in ? NO_SEAT : first_seat_of(game, OCCUPANT_NONE);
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
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        const SeatHolder *holder = &game->holders[seat];
        if (holder->occupant == OCCUPANT_PERSON &&
            CRYPTO_memcmp(holder->token_hash, hash, sizeof hash) == 0)
            return seat;
    }
    return NO_SEAT;
}

void game_set_token(Game *game, int seat, const char *token)
{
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
    rewind_change_seat(&game->past, game->state,
                       (SeatChange){.kind = SEAT_LEFT, .seat = (uint8_t)seat});
    inputs_clear(&game->inputs[seat]);
    game->holders[seat] = (SeatHolder){.occupant = OCCUPANT_NONE};
    game->seats_changed = true;
}

void game_set_present(Game *game, int seat, bool present)
{
    SeatChange change = {.kind = present ? SEAT_RETURNED : SEAT_DROPPED, .seat = (uint8_t)seat};
    rewind_change_seat(&game->past, game->state, change);
    inputs_clear(&game->inputs[seat]);
    game->seats_changed = true;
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
