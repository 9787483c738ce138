/* The check of prediction that `make dev` runs, fed what real players are sent. */
#include <stdio.h>

#include "clients/core/desync.h"
#include "common/worlds.h"
#include "common/worlds/breakout/arcade/state.h"
#include "server/room/saving.h"
#include "tests/network/fixture.h"

static const Line BAD_LINE = {60, 25, 200, 3000, 0.03};
static DesyncCheck check;

static void inspect(void *context, Bytes message, bool is_text)
{
    desync_received(context, message, is_text);
}

static void fidget(void *context, Peer *peer)
{
    (void)context;
    static const Key KEYS[] = {KEY_LEFT, KEY_RIGHT, KEY_UP, KEY_DOWN, KEY_LAUNCH};
    Random *random = &peer->network->random;
    Key key = KEYS[random_below(random, COUNT_OF(KEYS))];
    if (random_below(random, 3) == 0)
        client_key(peer->client, key, 0, random_below(random, 2) == 0);
}

static Peer *add_player(Network *network, const char *world, const char *options, bool checked)
{
    if (checked)
        memory_clear(&check, sizeof check);
    return network_add(network, &(PeerDef){.client = {.world = world, .options = options},
                                           .line = BAD_LINE,
                                           .frames_per_second = checked ? 30 : 10,
                                           .headless = true,
                                           .on_frame = fidget,
                                           .on_message = checked ? inspect : NULL,
                                           .context = &check});
}

static void assert_no_alarm(uint32_t least_checked)
{
    const Desync *found = &check.found;
    if (check.differed > 0)
        fail_msg("%s/%s, tick %u: %s is %g, not %g", found->world->name, found->world->mode,
                 found->tick, found->field, found->actual, found->predicted);
    assert_in_range(check.checked, least_checked, UINT32_MAX);
}

static void *live_game(const Network *network)
{
    return (void *)room_image(hub_find_room(network->hub, NETWORK_ROOM)).state;
}

TEST(no_world_raises_an_alarm_with_late_inputs_and_players_who_come_drop_and_go)
{
    for (const World *const *world = WORLDS; *world != NULL; world++) {
        Network *network = network_create(&(NetworkDef){.seed = 3});
        char options[128];
        snprintf(options, sizeof options, "{\"mode\":\"%s\",\"bots\":3%s}", (*world)->mode,
                 (*world)->seconds > 0 ? ",\"seconds\":15" : "");
        Peer *me = add_player(network, (*world)->name, options, true);
        network_run(network, 4000);
        peer_cut(me);
        network_run(network, 2000);
        /* Each takes a bot's seat, so the list of players stays the same. */
        Peer *others[] = {add_player(network, NULL, NULL, false),
                          add_player(network, NULL, NULL, false)};
        network_run(network, 3000);
        add_player(network, NULL, NULL, false);
        peer_cut(others[0]);
        network_run(network, 3000);
        client_leave(others[1]->client);
        peer_reload(others[0]);
        network_run(network, 20000);
        assert_true(hub_stats(network->hub).late_inputs > 10);
        assert_no_alarm(600);
        network_destroy(network);
    }
}

NETWORK_TEST(a_level_that_only_the_server_can_deal_raises_no_alarm)
{
    add_player(network, "breakout", "{\"mode\":\"arcade\",\"bots\":2}", true);
    network_run(network, 4000);
    const World *world = network->world;
    arcade_enter(live_game(network), BREAKOUT_CLEARED);
    network_run(network, 600);
    check.differed = check.checked = 0;
    uint32_t level = world_outcome(world, network_now(network)).level;
    run_until(network, world_outcome(world, network_now(network)).level > level, 10000);
    network_run(network, 1000);
    assert_no_alarm(60);
}

static void command(Peer *host, const char *name)
{
    char message[128];
    snprintf(message, sizeof message, "{\"type\":\"command\",\"command\":\"%s\"}", name);
    assert_true(client_send(host->client, message));
    network_run(host->network, 700);
}

static Peer *start_party(Network *network, const char *round, int guests)
{
    char options[256];
    snprintf(options, sizeof options, "{\"hosted\":true,\"auto\":false,\"rounds\":[%s]}", round);
    Peer *host = join_with(network, (PeerDef){.client = {.watch = true, .options = options}});
    for (int i = 0; i < guests; i++)
        add_player(network, NULL, NULL, i == 0);
    network_run(network, 2000);
    command(host, "start");
    command(host, "start");
    return host;
}

NETWORK_TEST(a_hosts_pause_raises_no_alarm)
{
    Peer *host = start_party(network, "{\"world\":\"breakout\",\"mode\":\"ring\"}", 2);
    network_run(network, 4000);
    command(host, "pause");
    command(host, "resume");
    network_run(network, 5000);
    assert_no_alarm(300);
}

NETWORK_TEST(a_panel_that_gets_parcels_is_not_checked_and_says_so)
{
    start_party(network, "{\"world\":\"breakout\",\"mode\":\"mural\"}", MAX_SEATS + 1);
    network_run(network, 4000);
    assert_no_alarm(0);
    assert_int_equal(check.obstacle, OBSTACLE_PARCELS);
}

NETWORK_TEST(a_difference_is_named_with_its_path_its_values_and_its_tick)
{
    memory_clear(&check, sizeof check);
    join_with(
        network,
        (PeerDef){.client.options = "{\"bots\":2}", .on_message = inspect, .context = &check});
    network_run(network, 1000);
    assert_no_alarm(30);

    Breakout *game = live_game(network);
    uint32_t tick = game->base.tick + 1, lives = game->lives--;
    network_run(network, 1000);
    assert_int_equal(check.differed, 1);
    assert_string_equal(check.found.field, "lives");
    assert_int_equal(check.found.tick, tick);
    assert_true(check.found.predicted == lives && check.found.actual == lives - 1);

    game->base.players[1].score += 5;
    network_run(network, 1000);
    assert_int_equal(check.differed, 2);
    assert_string_equal(check.found.field, "players[1].score");
    assert_true(check.found.actual == check.found.predicted + 5);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            no_world_raises_an_alarm_with_late_inputs_and_players_who_come_drop_and_go),
        NETWORK_CASE(a_level_that_only_the_server_can_deal_raises_no_alarm),
        NETWORK_CASE(a_hosts_pause_raises_no_alarm),
        NETWORK_CASE(a_panel_that_gets_parcels_is_not_checked_and_says_so),
        NETWORK_CASE(a_difference_is_named_with_its_path_its_values_and_its_tick),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
