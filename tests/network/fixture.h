/* What the tests of this folder share: a network for each test, and short ways to ask about it. */
#pragma once

#include "common/worlds/breakout/classic/breakout.h"
#include "common/worlds/breakout/classic/paddle.h"
#include "tests/network/match.h"
#include "tests/support/test.h"

static inline int fixture_set_up(void **fixture)
{
    *fixture = network_create(&(NetworkDef){.seed = 1});
    return 0;
}

static inline int fixture_tear_down(void **fixture)
{
    network_destroy(*fixture);
    return 0;
}

/* Opens a test function that has a `network`. List it with NETWORK_CASE. */
#define NETWORK_TEST(name)                     \
    static void name##_body(Network *network); \
    TEST(name)                                 \
    {                                          \
        name##_body(*fixture);                 \
    }                                          \
    static void name##_body(Network *network)

#define NETWORK_CASE(name) cmocka_unit_test_setup_teardown(name, fixture_set_up, fixture_tear_down)

/* Fails unless the condition comes true within so much virtual time. */
#define run_until(network, condition, within_ms)                            \
    for (double end_ms_ = (network)->now_ms + (within_ms); !(condition);) { \
        if ((network)->now_ms >= end_ms_)                                   \
            fail_msg("not within %s ms: %s", #within_ms, #condition);       \
        network_run(network, 5);                                            \
    }

static inline bool is_showing(const Peer *peer)
{
    return peer->frame->link == LINK_LIVE && peer->frame->scene != NULL;
}

/* Joins Breakout on the typical line, and waits until it shows. */
static inline Peer *join_with(Network *network, PeerDef def)
{
    def.client.world = "breakout";
    if (def.line.delay_ms == 0)
        def.line = TYPICAL_LINE;
    Peer *peer = network_add(network, &def);
    run_until(network, is_showing(peer), 3000);
    return peer;
}

static inline Peer *join(Network *network)
{
    return join_with(network, (PeerDef){0});
}

static inline const Breakout *server_game(const Network *network)
{
    return (const Breakout *)network_now(network);
}

static inline double server_paddle(const Peer *peer)
{
    return breakout_paddle_of(server_game(peer->network), peer->frame->me)->x;
}

/* Breakout lists its paddles first, in order of player. */
static inline double drawn_paddle(const Peer *viewer, int player)
{
    return viewer->frame->view.bodies->bodies[player].position.x;
}

/* Holds a key for a moment, and says how far the paddle went on the server. */
static inline double nudge(Peer *peer, Key key)
{
    double before = server_paddle(peer);
    client_key(peer->client, key, 0, true);
    network_run(peer->network, 100);
    client_key(peer->client, key, 0, false);
    network_run(peer->network, 400);
    return server_paddle(peer) - before;
}
