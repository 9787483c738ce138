#include "tests/network/traffic.h"

#include <math.h>
#include <stdio.h>

#include "common/worlds.h"
#include "server/room/party/round.h"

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

static bool check_contest(const World *world, uint32_t seats, uint32_t seed)
{
    Network *network = network_create(&(NetworkDef){.seed = seed});
    traffic_seat_phones(network, world, seats, (Line){.delay_ms = 20, .jitter_ms = 8});
    network_run(network, 5000);
    Traffic traffic = traffic_measure(network, 20000);
    network_destroy(network);
    bool good = fmax(traffic.messages_sent, traffic.messages_received) <= MAX_PHONE_MESSAGES &&
                traffic.bytes_received <= MAX_PHONE_BYTES;
    printf("| %s | %u | %.1f | %.1f | %.0f | %.0f |%s\n", world->mode, seats, traffic.messages_sent,
           traffic.messages_received, traffic.bytes_sent, traffic.bytes_received,
           good ? "" : " FAILED");
    return good;
}

bool traffic_check(uint32_t seats, uint32_t seed)
{
    bool good = true;
    printf("| Game | Seats | Messages sent | Messages received | Bytes sent | Bytes received |\n"
           "|---|---|---|---|---|---|\n");
    for (const World *const *world = WORLDS; *world != NULL; world++) {
        if ((*world)->seconds > 0)
            good &= check_contest(*world, seats > 0 ? seats : (*world)->crowd_players, seed);
    }
    return good;
}
