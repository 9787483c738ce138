#include "tests/server/room/check/wall_game.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "common/state.h"
#include "common/worlds/breakout/mural/forecast.h"
#include "common/worlds/breakout/mural/mural.h"
#include "server/base/allocate.h"
#include "server/hub/observer.h"
#include "tests/server/room/check/evening.h"

#define LATE_SHARE 0.05
#define MISHAPS_PER_GUEST 0.001 /* in a tick */

enum {
    STEERING_TICKS = 8,
    MOST_FORGIVEN_TICKS = 5,
    LATECOMERS = 24,
    UPSETS = 3,
    PATIENCE_TICKS = 90 * TICKS_PER_SECOND, /* beyond the game's own */
};

typedef struct DelayedInput {
    int64_t due_tick;
    InputMessage message;
} DelayedInput;

typedef struct WallGame WallGame;

typedef struct WallGuest {
    WallGame *game;
    Link *link; /* NULL while they are away */
    int id, table, seat;
    uint32_t return_step, stalled_until_step;
    Buffer delayed; /* DelayedInputs, in order */
} WallGuest;

struct WallGame {
    WallGameDef def;
    WallTally *tally;
    WallJudge *judge;
    Venue *venue;
    Random script, hands, links;
    uint32_t step, resume_step, upset_steps[UPSETS];
    uint64_t hash;
    const char *fault;
    char host_token[TOKEN_SIZE], replay[REPLAY_ID_SIZE];
    uint32_t count;
    WallGuest guests[1 + MAX_GUESTS + LATECOMERS]; /* the first is the host, who only watches */
};

static Room *room_of(const WallGame *game)
{
    return hub_find_room(venue_hub(game->venue), VENUE_ROOM);
}

static const Mural *map_of(const WallGame *game)
{
    return (const Mural *)table_state(room_table(room_of(game), 0));
}

static bool has_word(Bytes message, const char *word)
{
    return memmem(message.data, message.size, word, strlen(word)) != NULL;
}

static void on_received(void *client, Bytes message, bool is_text)
{
    WallGuest *guest = client;
    WallGame *game = guest->game;
    if (!is_text)
        return;
    bool is_welcome = has_word((Bytes){message.data, sizeof "{\"type\":\"welcome"}, "welcome");
    if (!is_welcome && !(guest == game->guests && has_word(message, "\"replay\"")))
        return;
    cJSON *json = cJSON_ParseWithLength((const char *)message.data, message.size);
    if (item_in(json, "host_token") != NULL)
        text_copy(game->host_token, TOKEN_SIZE, string_in(json, "host_token"));
    if (is_welcome) {
        guest->id = int_in(json, "guest");
        guest->table = int_in(json, "heat") - 1;
        guest->seat = int_in(json, "player");
    } else {
        text_copy(game->replay, REPLAY_ID_SIZE, string_in(item_in(json, "result"), "replay"));
    }
    cJSON_Delete(json);
}

static void on_closed(void *client, int code)
{
    WallGuest *guest = client;
    guest->link = NULL;
    guest->table = -1;
    guest->delayed.size = 0;
    guest->return_step = code == CLOSE_KICKED ? UINT32_MAX : guest->game->step;
}

/* Their browser tells the room who they are. */
static void join(WallGuest *guest, const char *keys)
{
    WallGame *game = guest->game;
    char text[512];
    snprintf(text, sizeof text,
             "{\"type\":\"join\",\"knows\":[\"party\",\"breakout/mural\"],\"browser\":\"%td\",%s}",
             guest - game->guests, keys);
    guest->link =
        venue_connect(game->venue, guest, game->def.mirrored && guest != game->guests, true);
    link_send(guest->link, text);
}

static void come_back(WallGuest *guest)
{
    char keys[128] = "\"news\":true,\"wait\":true";
    if (guest == guest->game->guests)
        snprintf(keys, sizeof keys, "\"role\":\"spectator\",\"host_token\":\"%s\"",
                 guest->game->host_token);
    join(guest, keys);
}

static WallGuest *add_guest(WallGame *game)
{
    WallGuest *guest = &game->guests[game->count++];
    *guest = (WallGuest){.game = game, .table = -1};
    return guest;
}

static void order(WallGame *game, const char *command, int guest)
{
    char text[128];
    snprintf(text, sizeof text, "{\"type\":\"command\",\"command\":\"%s\",\"guest\":%d}", command,
             guest);
    link_send(game->guests[0].link, text);
}

static void send_inputs(WallGuest *guest, int64_t tick)
{
    while (guest->delayed.size > 0) {
        DelayedInput first = *(DelayedInput *)guest->delayed.data;
        if (first.due_tick > tick)
            return;
        buffer_drop(&guest->delayed, sizeof first);
        uint8_t bytes[MAX_INPUT_MESSAGE];
        link_send_binary(guest->link, input_message_write(first.message, bytes));
    }
}

/* No input is forgiven across some events, so those that must be are sent before them. */
static void hurry(WallGuest *first, const WallGuest *end)
{
    for (WallGuest *guest = first; guest < end && first->game->def.delivery != DELIVERY_ROUGH;
         guest++)
        send_inputs(guest, INT64_MAX);
}

static int64_t due_tick_of(WallGame *game, InputMessage message)
{
    Delivery delivery = game->def.delivery;
    bool is_running = world_in_play(map_of(game)) && !table_is_held(room_table(room_of(game), 0));
    if (delivery == DELIVERY_PUNCTUAL || (delivery == DELIVERY_FORGIVEN && !is_running) ||
        random_next(&game->links) >= LATE_SHARE)
        return 0;
    uint32_t most = MOST_FORGIVEN_TICKS * (delivery == DELIVERY_ROUGH ? 2 : 1);
    return message.tick + random_below(&game->links, most + 1);
}

static void steer(WallGuest *guest, const Mural *panel, int64_t tick)
{
    WallGame *game = guest->game;
    const MuralPaddle *paddle = mural_paddle_of(panel, guest->seat);
    MuralArrival next;
    if (paddle == NULL || mural_forecast(panel, paddle->cell, &next, 1) == 0)
        return;
    DelayedInput input = {.message.tick = tick + 1 + random_below(&game->hands, STEERING_TICKS)};
    input_aim(&input.message.input, next.x + random_between(&game->hands, -4.5, 4.5));
    input.due_tick = due_tick_of(game, input.message);
    buffer_add(&guest->delayed, (Bytes){(const uint8_t *)&input, sizeof input});
}

/* They go by what no late input can change, so that lateness does not change their inputs. */
static void steer_all(WallGame *game)
{
    Room *room = room_of(game);
    for (uint32_t index = 0; index < room_table_count(room); index++) {
        const Table *table = room_table(room, index);
        AnyState space;
        const Mural *panel = table_state_at(table, table_final_tick(table), &space);
        if (game->def.delivery != DELIVERY_ROUGH)
            game->hash = 31 * game->hash + state_hash(MURAL_WORLD.fields, panel);
        for (uint32_t i = 1; i < game->count && panel->stops_at == 0; i++) {
            if (game->guests[i].table == (int)index)
                steer(&game->guests[i], panel, room_tick(room));
        }
    }
}

static void meet_mishap(WallGame *game)
{
    uint32_t *sights = game->tally->sights;
    WallGuest *guest = &game->guests[1 + random_below(&game->script, game->count - 1)];
    uint32_t kind = random_below(&game->script, 20);
    uint32_t until_step = game->step + random_below(&game->script, 2 * TICKS_PER_SECOND);
    if (guest->table < 0)
        return;
    if (kind == 0) {
        sights[WALL_KICK]++;
        hurry(game->guests, game->guests + game->count);
        order(game, "kick", guest->id);
    } else if (kind < 4 && game->count <= game->def.guests + LATECOMERS) {
        sights[WALL_JOIN]++;
        come_back(add_guest(game));
    } else if (kind < 11) {
        sights[WALL_DROP]++;
        hurry(guest, guest + 1);
        link_hang_up(guest->link);
        guest->return_step = until_step;
    } else if (game->def.delivery == DELIVERY_ROUGH) {
        sights[WALL_STALL]++;
        guest->stalled_until_step = until_step;
    }
}

static void count_late_inputs(WallGame *game)
{
    HubStats stats = hub_stats(venue_hub(game->venue));
    game->tally->sights[WALL_FORGIVEN_INPUT] += (uint32_t)stats.forgiven_inputs;
    game->tally->sights[WALL_UNFORGIVEN_INPUT] +=
        (uint32_t)(stats.late_inputs - stats.forgiven_inputs);
}

static void restart(WallGame *game, bool saves)
{
    game->tally->sights[saves ? WALL_STOP : WALL_KILL]++;
    count_late_inputs(game);
    game->fault = venue_restart(game->venue, saves);
    if (game->fault != NULL)
        return;
    game->fault = wall_judge_restored(game->judge, room_of(game), saves);
    come_back(game->guests);
    /* A kill may undo a resume, and bring the pause back. */
    game->resume_step = game->resume_step > game->step ? game->resume_step : game->step + 1;
}

static void upset(WallGame *game)
{
    hurry(game->guests, game->guests + game->count);
    uint32_t kind = random_below(&game->script, 4);
    if (kind == 0) {
        game->tally->sights[WALL_PAUSE]++;
        order(game, "pause", 0);
        game->resume_step = game->step + 1 + random_below(&game->script, 20);
    } else {
        restart(game, kind == 1 || game->def.delivery != DELIVERY_ROUGH);
    }
}

static void run_a_tick(WallGame *game)
{
    for (int64_t tick = room_tick(room_of(game)); room_tick(room_of(game)) == tick;)
        venue_step(game->venue, INFINITY);
    game->step++;
}

static void tend(WallGuest *guest, int64_t tick)
{
    uint32_t step = guest->game->step;
    if (guest->link == NULL && step >= guest->return_step)
        come_back(guest);
    if (guest->link == NULL)
        return;
    link_set_backed_up(guest->link, step < guest->stalled_until_step);
    if (step >= guest->stalled_until_step)
        send_inputs(guest, tick);
}

static void act(WallGame *game)
{
    if (game->step % STEERING_TICKS == 0)
        steer_all(game);
    int64_t tick = room_tick(room_of(game));
    for (uint32_t i = 1; i < game->count; i++)
        tend(&game->guests[i], tick);
    if (random_next(&game->script) < MISHAPS_PER_GUEST * game->def.guests)
        meet_mishap(game);
    if (game->step == game->resume_step)
        order(game, "resume", 0);
    for (int i = 0; i < UPSETS && game->fault == NULL; i++) {
        if (game->step == game->upset_steps[i])
            upset(game);
    }
}

static void begin(WallGame *game)
{
    WallGameDef def = game->def;
    char keys[256];
    snprintf(keys, sizeof keys,
             "\"role\":\"spectator\",\"options\":{\"hosted\":true,\"auto\":false,\"teams\":%u,"
             "\"rounds\":[{\"world\":\"breakout\",\"mode\":\"mural\",\"seconds\":%u}]}",
             def.teams, def.seconds);
    join(add_guest(game), keys);
    while (game->count <= def.guests)
        come_back(add_guest(game));
    order(game, "start", 0);
    order(game, "start", 0);
    /* The round is in the store by the end of its countdown. */
    uint32_t ticks = def.seconds * TICKS_PER_SECOND + MURAL_VERDICT_TICKS;
    for (uint32_t i = 0, upsets = 1 + random_below(&game->script, UPSETS); i < upsets; i++)
        game->upset_steps[i] = COUNTDOWN_TICKS + random_below(&game->script, ticks);
}

static void play(WallGame *game)
{
    begin(game);
    while (game->fault == NULL && game->replay[0] == '\0') {
        run_a_tick(game);
        game->fault = game->step > game->def.seconds * TICKS_PER_SECOND + PATIENCE_TICKS
                          ? "the game does not end"
                          : wall_judge_tick(game->judge, room_of(game));
        if (game->fault == NULL && !world_is_over(map_of(game)))
            act(game);
    }
    count_late_inputs(game);
    if (game->fault == NULL)
        game->fault = wall_judge_end(game->judge, room_of(game), game->venue, game->replay);
}

WallOutcome wall_game_play(WallGameDef def, WallTally *tally)
{
    WallGame *game = allocate(sizeof *game);
    game->def = def;
    game->tally = tally;
    game->judge = wall_judge_create(tally);
    game->script = (Random){def.seed, 2, 0};
    game->hands = (Random){def.seed, 3, 0};
    game->links = (Random){def.seed, 4, 0};
    game->venue = venue_create(def.seed, def.mirrored, (VenueListener){on_received, on_closed});
    play(game);
    WallOutcome outcome = {game->fault, game->hash};
    venue_destroy(game->venue);
    for (uint32_t i = 0; i < game->count; i++)
        buffer_free(&game->guests[i].delayed);
    free(game->judge);
    free(game);
    return outcome;
}
