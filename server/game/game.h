/* A world being simulated, and who sits in its seats. It knows nothing of connections. */
#pragma once

#include "server/game/image.h"
#include "server/game/inputs.h"
#include "server/game/rewind.h"

enum {
    NO_SEAT = -1,
};

typedef struct Game {
    const World *world;
    RoomOptions options;
    Bytes content; /* from contents_hold */
    uint64_t fence;
    int64_t tick;
    void *state;
    bool held;          /* ticks pass and inputs arrive, but the world does not step */
    bool seats_changed; /* whoever announces the change clears this */
    Rewind past;
    InputQueue inputs[MAX_SEATS];
    SeatHolder holders[MAX_SEATS];
} Game;

/* The game takes over `image->content`. With no state it is dealt from `seed`, and has no players.
 * Otherwise it resumes, with its people absent. */
Game *game_create(const RoomImage *image, uint32_t seed);
void game_destroy(Game *game);
/* The room's content, or else the world's default. */
Bytes game_content(const Game *game);

/* A new game with the same options, in which the people keep their seats and their inputs. */
void game_deal_again(Game *game, uint32_t seed);

/* Has it act at the tick that it names, in the past too if it may be forgiven, and else as soon as
 * it can. True if it was forgiven. */
bool game_take_input(Game *game, int seat, InputMessage message, bool may_forgive);

/* Seats the bots that the options ask for, and those that make up the world's least players. Then
 * applies the inputs that are due, and steps. Follow it with rewind_keep. */
void game_step(Game *game);

/* Whether its outcome is over, and no late input can change that. */
bool game_has_ended(const Game *game);

/* The seat for a newcomer: that of a bot who only makes up the number, else an empty one, else any
 * bot's, else that of whoever has been idle longest, if that is `idle_s` or more. */
int game_seat_to_offer(const Game *game, uint32_t idle_s);
int game_seat_of_token(const Game *game, const char *token);

/* Whoever was in the seat is put out. `team` may be NO_TEAM, for the smallest. */
void game_occupy(Game *game, int seat, Occupant occupant, int team);
void game_set_token(Game *game, int seat, const char *token);
/* An empty name changes nothing. */
void game_name_seat(Game *game, int seat, const char *name);
void game_vacate(Game *game, int seat);
void game_set_present(Game *game, int seat, bool present);

typedef struct Headcount {
    uint32_t people, bots;
    uint32_t free; /* how many newcomers would get a seat */
} Headcount;

Headcount game_headcount(const Game *game, uint32_t idle_s);
