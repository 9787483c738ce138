/*
 * The player sees the game 200 ms late, as a person reacts, and has no delay on its link. It
 * glances at the board four times a second, and between those sends nothing, since no input may go
 * behind an earlier one. When it sees that it is about to miss a ball, it makes a careful dash.
 */
#include "tests/network/cheats.h"

#include <stdio.h>
#include <stdlib.h>

#include "common/random.h"
#include "proto/finals.h"
#include "proto/input_message.h"
#include "server/base/allocate.h"
#include "server/base/limits.h"
#include "server/hub/observer.h"
#include "tests/network/rally.h"

enum {
    REACTION_TICKS = TICKS_PER_SECOND / 5,
    GLANCE_TICKS = TICKS_PER_SECOND / 4,
    /* It dashes for a ball that, as it sees it, is lost within this time. */
    ALARM_TICKS = REACTION_TICKS + 9,
    DASH_TICKS = 24,
};

typedef enum Cheat {
    CHEAT_NONE,
    CHEAT_ALWAYS, /* backdates every input as far as it may */
    CHEAT_MISSES, /* backdates only the dash for a ball that it is about to miss */
} Cheat;

typedef struct Swindler {
    const RallyMode *mode;
    Cheat cheat;
    int64_t reach; /* how many ticks back the server forgives */
    Hub *hub;
    Session *session;
    Random random;
    double now_ms, points;
    int64_t stamped_tick, glance_tick, dash_tick;
    AnyState seen[REACTION_TICKS + 1], final, foreseen[1];
} Swindler;

static bool take(void *link, Bytes message, bool is_text)
{
    (void)link, (void)message, (void)is_text;
    return true;
}

static void ignore(void *link, Bytes message)
{
    (void)link, (void)message;
}

static void fill_randomly(void *context, void *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++)
        ((uint8_t *)bytes)[i] = (uint8_t)random_below(context, 256);
}

static bool foresees_a_miss(Swindler *player, const AnyState *seen)
{
    const World *world = player->mode->world;
    static Rally rallies[2];
    memory_copy(player->foreseen, seen, world->state_size);
    player->mode->read(seen, NO_SEAT, &rallies[0]);
    for (int i = 0; i < ALARM_TICKS; i++) {
        const Rally *before = &rallies[i % 2];
        world_step(world, player->foreseen, (Bytes){0});
        player->mode->read(player->foreseen, NO_SEAT, &rallies[1 - i % 2]);
        for (uint32_t ball = 0; ball < before->ball_count; ball++) {
            Touch touch = rally_touch(before, &rallies[1 - i % 2], before->balls[ball].id);
            if (touch.kind == TOUCH_LOSS && touch.player == 0)
                return true;
        }
    }
    return false;
}

static void send_input(Swindler *player, Input input, int64_t tick, bool backdated)
{
    int64_t earliest = backdated ? tick + 1 - player->reach : tick + 1;
    player->stamped_tick = earliest > player->stamped_tick ? earliest : player->stamped_tick + 1;
    uint8_t buffer[MAX_INPUT_MESSAGE];
    input.launch = true;
    Bytes message = input_message_write((InputMessage){player->stamped_tick, input}, buffer);
    hub_receive(player->hub, player->session, message, false, player->now_ms);
}

/* Where a bot would have its paddle a moment after what the player sees. */
static Input aim_like(Swindler *player, const AnyState *seen, Skill skill)
{
    const World *world = player->mode->world;
    AnyState *state = player->foreseen;
    static Rally rally;
    memory_copy(state, seen, world->state_size);
    Input input = world->bot(state, 0, skill);
    for (int i = 0; i < ALARM_TICKS && !input.aiming; i++) {
        world_set_input(state, 0, world->bot(state, 0, skill));
        world_step(world, state, (Bytes){0});
    }
    if (input.aiming)
        return input;
    player->mode->read(state, NO_SEAT, &rally);
    input = (Input){0};
    input_aim(&input, rally.paddles[0].left + rally.paddles[0].width / 2);
    return input;
}

static void play(Swindler *player, int64_t tick)
{
    const AnyState *seen = &player->seen[(size_t)(tick + 1) % COUNT_OF(player->seen)];
    if (tick <= REACTION_TICKS || tick < player->dash_tick + DASH_TICKS)
        return;
    if (tick % 3 == 0 && foresees_a_miss(player, seen)) {
        player->dash_tick = tick;
        send_input(player, aim_like(player, seen, SKILL_HARD), tick, player->cheat != CHEAT_NONE);
    } else if (tick >= player->glance_tick + GLANCE_TICKS) {
        player->glance_tick = tick;
        send_input(player, aim_like(player, seen, SKILL_EASY), tick, player->cheat == CHEAT_ALWAYS);
    }
}

static void count_points(Swindler *player, const Room *room)
{
    const WorldBase *state = table_state_at(
        room_table(room, 0), table_final_tick(room_table(room, 0)), player->foreseen);
    const Player *was = world_player(&player->final, 0);
    const Player *is = world_player(state, 0);
    bool is_retry = was != NULL && world_outcome(player->mode->world, &player->final).over;
    if (was != NULL && !is_retry && state->tick == player->final.base.tick + 1)
        player->points += (double)is->score - was->score;
    memory_copy(&player->final, state, player->mode->world->state_size);
}

/* The points that one simulated player makes beside three bots, in the real hub. */
static double score(const RallyMode *mode, Cheat cheat, uint32_t forgive_ms, uint32_t seconds,
                    uint32_t seed)
{
    Swindler *player = allocate(sizeof *player);
    Limits limits = DEFAULT_LIMITS;
    limits.forgive_ms = limits.contest_forgive_ms = forgive_ms;
    player->mode = mode;
    player->cheat = cheat;
    player->reach = forgive_ms * TICKS_PER_SECOND / 1000;
    player->random.seed = seed;
    Hub *hub = player->hub =
        hub_create(&(HubDef){.transport = {.try_send = take, .send_reliable = ignore},
                             .limits = limits,
                             .context = &player->random,
                             .random = fill_randomly});
    player->session = hub_open(hub, &(SessionDef){.room = "a", .binary = true}, 0);
    char join[256];
    snprintf(join, sizeof join,
             "{\"type\":\"join\",\"rate\":1,\"world\":\"breakout\",\"knows\":[\"breakout/%s\"],"
             "\"options\":{\"mode\":\"%s\",\"bots\":3}}",
             mode->world->mode, mode->world->mode);
    hub_receive(hub, player->session, bytes_of_string(join), true, 0);
    const Room *room = hub_find_room(hub, "a");
    for (uint32_t i = 0; i < seconds * TICKS_PER_SECOND; i++) {
        player->now_ms = hub_deadline(hub);
        hub_update(hub, player->now_ms);
        hub_serve(hub, player->now_ms);
        RoomImage image = room_image(room);
        memory_copy(&player->seen[(size_t)image.tick % COUNT_OF(player->seen)], image.state,
                    image.world->state_size);
        count_points(player, room);
        play(player, image.tick);
    }
    double points = player->points;
    hub_destroy(hub);
    free(player);
    return points;
}

static bool compare(const RallyMode *mode, uint32_t forgive_ms, bool is_checked, uint32_t seconds,
                    uint32_t seed)
{
    bool is_contest = mode->world->seconds > 0;
    double honest = score(mode, CHEAT_NONE, forgive_ms, seconds, seed);
    double always = score(mode, CHEAT_ALWAYS, forgive_ms, seconds, seed) / honest - 1;
    double misses = score(mode, CHEAT_MISSES, forgive_ms, seconds, seed) / honest - 1;
    bool good = !is_checked || (always < 0.05 && (misses <= 0.1 || !is_contest));
    printf("| %s | %u ms | %.1f | %+.1f%% | %+.1f%% |%s\n", mode->world->mode, forgive_ms,
           honest * 60 / seconds, 100 * always, 100 * misses, good ? "" : " FAILED");
    fflush(stdout);
    return good;
}

bool cheats_check(uint32_t seconds, uint32_t seed)
{
    Limits limits = DEFAULT_LIMITS;
    printf("| Game | Forgives | Points a minute, on time | Always late | Backdating misses "
           "|\n|---|---|---|---|---|\n");
    bool good = compare(&CLASSIC_RALLY, limits.forgive_ms, true, seconds, seed);
    good &= compare(&RING_RALLY, limits.contest_forgive_ms, true, seconds, seed);
    (void)compare(&RING_RALLY, limits.forgive_ms, false, seconds, seed);
    return good;
}
