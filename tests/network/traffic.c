#include "tests/network/traffic.h"

#include <err.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "common/worlds.h"
#include "common/worlds/breakout/mural/mural.h"
#include "server/room/party/round.h"
#include "tests/network/wall.h"

enum {
    FEW_GUESTS = 64,
    WALL_PHONES = 8,
    WALL_SECONDS = 40,
};

static const Line HALL_LINE = {.delay_ms = 20, .jitter_ms = 8};
static const Viewport PHONE = {.area = {0, 0, 390, 844}, .touch = true};

/* Each finger draws loops at a pace of its own, and trembles by a pixel. */
static void move_finger(void *context, Peer *peer)
{
    (void)context;
    Network *network = peer->network;
    double place = (double)(peer - network->peers);
    double turn = place + network->now_ms / 1000 * (2 + fmod(place, 7) / 2);
    Vec2 pixel = vec2(195 + 60 * sin(turn) + random_between(&network->random, -1, 1),
                      600 + 120 * cos(0.7 * turn) + random_between(&network->random, -1, 1));
    client_pointer(peer->client, pixel, POINTER_PRESSED);
}

void traffic_seat_phones(Network *network, const World *world, uint32_t count, Line line)
{
    char options[64];
    snprintf(options, sizeof options, "{\"mode\":\"%s\"}", world->mode);
    for (uint32_t i = 0; i < count; i++) {
        PeerDef def = {.client = {.world = world->name, .options = options},
                       .line = line,
                       .on_frame = move_finger};
        client_set_viewport(network_add(network, &def)->client, PHONE);
    }
}

Traffic traffic_measure(Network *network, double duration_ms)
{
    Peer *end = network->peers + network->peer_count;
    for (Peer *peer = network->peers; peer < end; peer++) {
        peer->messages_sent = peer->messages_received = 0;
        peer->bytes_sent = peer->bytes_received = 0;
    }
    network_run(network, duration_ms);
    double seconds = duration_ms / 1000;
    Traffic most = {0};
    for (const Peer *peer = network->peers; peer < end; peer++) {
        most.messages_sent = fmax(most.messages_sent, peer->messages_sent / seconds);
        most.messages_received = fmax(most.messages_received, peer->messages_received / seconds);
        most.bytes_sent = fmax(most.bytes_sent, (double)peer->bytes_sent / seconds);
        most.bytes_received = fmax(most.bytes_received, (double)peer->bytes_received / seconds);
    }
    return most;
}

bool traffic_is_within_limits(Traffic traffic)
{
    return fmax(traffic.messages_sent, traffic.messages_received) <= MAX_PHONE_MESSAGES &&
           traffic.bytes_received <= MAX_PHONE_BYTES;
}

static void print_heading(const char *first_columns)
{
    printf("| %s | Messages sent | Messages received | Bytes sent | Bytes received |\n"
           "|---|---|---|---|---|---|\n",
           first_columns);
}

static bool print_row(const World *world, uint32_t people, Traffic traffic, bool good)
{
    good &= traffic_is_within_limits(traffic);
    printf("| %s | %u | %.1f | %.1f | %.0f | %.0f |%s\n", world->mode, people,
           traffic.messages_sent, traffic.messages_received, traffic.bytes_sent,
           traffic.bytes_received, good ? "" : " FAILED");
    return good;
}

Traffic traffic_on_wall(uint32_t guests, uint32_t phones, uint32_t seconds, uint32_t seed)
{
    Network *network = network_create(&(NetworkDef){.seed = seed});
    Wall *wall = wall_open(network, seconds);
    traffic_seat_phones(network, &MURAL_WORLD, phones, HALL_LINE);
    wall_start(wall, guests);
    network_run(network, 1000 * ((double)COUNTDOWN_TICKS / TICKS_PER_SECOND + 0.5 * seconds));
    Traffic traffic = traffic_measure(network, 1000 * 0.45 * seconds);
    if (((const Mural *)network_now(network))->stops_at != 0)
        errx(1, "the crowd of seed %u won while its traffic was being measured", seed);
    free(wall);
    network_destroy(network);
    return traffic;
}

bool traffic_compare_walls(uint32_t guests, uint32_t seed)
{
    print_heading("Game | Guests");
    Traffic few = traffic_on_wall(FEW_GUESTS, WALL_PHONES, WALL_SECONDS, seed);
    bool good = print_row(&MURAL_WORLD, FEW_GUESTS, few, true);
    Traffic many = traffic_on_wall(guests, WALL_PHONES, WALL_SECONDS, seed);
    return print_row(&MURAL_WORLD, guests, many, traffic_is_near(many, few)) && good;
}

bool traffic_is_near(Traffic a, Traffic b)
{
    return fabs(a.messages_sent / b.messages_sent - 1) <= 0.1 &&
           fabs(a.messages_received / b.messages_received - 1) <= 0.1 &&
           fabs(a.bytes_sent / b.bytes_sent - 1) <= 0.1 &&
           fabs(a.bytes_received / b.bytes_received - 1) <= 0.1;
}

static bool check_contest(const World *world, uint32_t seats, uint32_t seed)
{
    Network *network = network_create(&(NetworkDef){.seed = seed});
    traffic_seat_phones(network, world, seats, HALL_LINE);
    network_run(network, 5000);
    Traffic traffic = traffic_measure(network, 20000);
    network_destroy(network);
    return print_row(world, seats, traffic, true);
}

bool traffic_check(uint32_t seats, uint32_t seed)
{
    bool good = true;
    print_heading("Game | Seats");
    for (const World *const *world = WORLDS; *world != NULL; world++) {
        if ((*world)->seconds > 0 && (*world)->panels == NULL)
            good &= check_contest(*world, seats > 0 ? seats : (*world)->crowd_players, seed);
    }
    return good;
}
