#include "tests/network/churn.h"

#include <math.h>
#include <stdio.h>

#include "common/scenes.h"
#include "tests/network/network.h"

enum {
    MISHAPS = 30,
    MAX_VISITORS = 8,
    /* Shorter than the server's own, so that seats run out within a run. */
    GRACE_MS = 2000,
    SILENCE_MS = 4000,
    /* Time to notice a dead link, and for its seat to be given up. */
    SETTLING_MS = SILENCE_MS + GRACE_MS + 2000,
};

typedef struct Churn {
    Network *network;
    const World *world;
    char options[128];
    bool gone[MAX_VISITORS];
} Churn;

static bool chance(Churn *churn, double share)
{
    return random_next(&churn->network->random) < share;
}

static double between(Churn *churn, double low, double high)
{
    return random_between(&churn->network->random, low, high);
}

static void arrive(Churn *churn)
{
    PeerDef def = {.client = {.world = churn->world->name, .options = churn->options}};
    def.client.watch = chance(churn, 0.25);
    def.client.no_prediction = chance(churn, 0.1);
    def.headless = chance(churn, 0.7);
    def.line.delay_ms = between(churn, 0, 150);
    def.line.jitter_ms = between(churn, 0, 0.4) * def.line.delay_ms;
    def.frames_per_second = between(churn, 10, 40);
    def.drift_ppm = between(churn, -200, 200);
    client_use_bot(network_add(churn->network, &def)->client, SKILL_NORMAL);
}

/* Without a word, as when a battery runs out. */
static void vanish(Peer *peer)
{
    peer_silence(peer);
    peer_suspend(peer, INFINITY);
}

static void befall(Churn *churn, uint32_t visitor)
{
    Peer *peer = &churn->network->peers[visitor];
    switch (random_below(&churn->network->random, 12)) {
    case 0: peer_stall(peer, between(churn, 50, 500)); break;
    case 1: peer_stall(peer, between(churn, 500, 5000)); break;
    case 2:
    case 3: peer_cut(peer); break;
    case 4: peer_silence(peer); break;
    case 5: peer_suspend(peer, between(churn, 100, 4000)); break;
    case 6:
        peer_reload(peer);
        client_use_bot(peer->client, SKILL_HARD);
        break;
    case 7: client_watch(peer->client); break;
    case 8:
    case 9: client_take_seat(peer->client, "Zoë \"Z\""); break;
    case 10:
        client_leave(peer->client);
        churn->gone[visitor] = true;
        break;
    default: vanish(peer); churn->gone[visitor] = true;
    }
}

static const char *check_visitor(const Network *network, Peer *peer, uint32_t *seats_held)
{
    const Frame *frame = peer->frame;
    if (frame->link != LINK_LIVE)
        return frame->link == LINK_FAILED ? "a client gave up" : "a client is not connected";
    if (network->tick - frame->confirmed_tick > TICKS_PER_SECOND)
        return "a client is more than a second behind";
    if (!peer_holds_server_state(peer))
        return "a client's state is not the server's";
    if (frame->standing_count != network_now(network)->player_count)
        return "a client's roster is not the server's";
    if (frame->me == NO_PLAYER)
        return NULL;
    const Player *player = world_player(network_now(network), frame->me);
    if (player == NULL || !player->present)
        return "a client believes in a seat that it does not have";
    if (*seats_held >> frame->me & 1)
        return "two clients have one seat";
    *seats_held |= 1U << frame->me;
    return NULL;
}

static const char *check_settled(const Churn *churn)
{
    Network *network = churn->network;
    uint32_t seats_held = 0;
    uint64_t connected = 0;
    for (uint32_t i = 0; i < network->peer_count; i++) {
        const char *fault =
            churn->gone[i] ? NULL : check_visitor(network, &network->peers[i], &seats_held);
        if (fault != NULL)
            return fault;
        connected += !churn->gone[i];
    }
    if (hub_stats(network->hub).sessions != connected)
        return "a session is left over";
    const Room *room = hub_find_room(network->hub, NETWORK_ROOM);
    for (int seat = 0; room != NULL && seat < MAX_PLAYERS; seat++) {
        if (table_occupant(room_table(room, 0), seat) == OCCUPANT_PERSON &&
            !(seats_held >> seat & 1))
            return "a seat is left over";
    }
    return NULL;
}

static const char *check_deserted(Churn *churn)
{
    Network *network = churn->network;
    for (uint32_t i = 0; i < network->peer_count; i++)
        client_leave(network->peers[i].client);
    network_run(network, 500);
    HubStats stats = hub_stats(network->hub);
    return stats.rooms + stats.sessions + stats.players + stats.spectators == 0
               ? NULL
               : "something outlived the last client";
}

const char *churn_run(uint32_t seed)
{
    uint32_t scene_count = 1;
    while (SCENES[scene_count] != NULL)
        scene_count++;
    Limits limits = DEFAULT_LIMITS;
    limits.seat_grace_ms = GRACE_MS;
    limits.silence_timeout_ms = SILENCE_MS;
    limits.join_timeout_ms = SILENCE_MS;
    /* A small window has the server skip stalled readers, who then need a keyframe. */
    NetworkDef def = {.seed = seed, .limits = &limits, .window = seed % 3 == 0 ? 0 : 4096};
    Churn churn = {.network = network_create(&def), .world = SCENES[seed % scene_count]->world};
    Network *network = churn.network;
    uint32_t seats = 2 + random_below(&network->random, 5);
    snprintf(churn.options, sizeof churn.options, "{\"mode\":\"%s\",\"seats\":%u,\"bots\":%u}",
             churn.world->mode, seats, random_below(&network->random, 3));

    for (int mishap = 0; mishap < MISHAPS; mishap++) {
        uint32_t visitor = random_below(&network->random, MAX_VISITORS);
        if (visitor >= network->peer_count)
            arrive(&churn);
        else if (!churn.gone[visitor])
            befall(&churn, visitor);
        network_run(network,
                    chance(&churn, 0.3) ? between(&churn, 0, 30) : between(&churn, 0, 600));
    }
    network_run(network, 2 * SETTLING_MS);

    const char *fault = check_settled(&churn);
    if (fault == NULL)
        fault = check_deserted(&churn);
    network_destroy(network);
    return fault;
}
