/* A world being simulated, and who sits in its seats. It knows nothing of connections. */
#pragma once

#include "server/game/image.h"
#include "server/game/inputs.h"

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
    bool seats_changed; /* whoever announces the change clears this */
    InputQueue inputs[MAX_PLAYERS];
    double kept_until_ms[MAX_PLAYERS]; /* counts while a person is absent */
    SeatHolder holders[MAX_PLAYERS];
} Game;

/* The game takes over `image->content`. With no state it starts anew, from `seed`. Otherwise it
 * resumes, and keeps its people's seats until the time given. */
Game *game_create(const RoomImage *image, uint32_t seed, double kept_until_ms);
void game_destroy(Game *game);

/* Frees the seats that were kept for too long, applies the inputs that are due, and steps. */
void game_step(Game *game, double now_ms);

/* The seat for a newcomer: an empty one, else a bot's, else that of whoever has been idle longest,
 * if that is `idle_s` or more. */
int game_seat_to_offer(const Game *game, uint32_t idle_s);
int game_seat_of_token(const Game *game, const char *token);

/* Whoever was in the seat is put out. */
void game_seat_person(Game *game, int seat, const char *token);
/* An empty name changes nothing. */
void game_name_seat(Game *game, int seat, const char *name);
void game_vacate(Game *game, int seat);
void game_keep_seat(Game *game, int seat, double until_ms);
void game_return_to_seat(Game *game, int seat);

typedef struct Headcount {
    uint32_t people, bots;
    uint32_t free; /* how many newcomers would get a seat */
} Headcount;

Headcount game_headcount(const Game *game, uint32_t idle_s);
