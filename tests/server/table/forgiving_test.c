/* Late inputs: each room here is held against a twin whose inputs all came in time. */
#include <stdio.h>
#include <stdlib.h>

#include "common/random.h"
#include "common/state.h"
#include "common/worlds.h"
#include "proto/finals.h"
#include "proto/replay.h"
#include "server/audience/relay.h"
#include "server/base/allocate.h"
#include "tests/server/storage/storage_fixture.h"
#include "tests/support/test.h"
#include "tests/support/test_hub.h"

enum {
    SCRIPT_TICKS = 420,
    INPUT_GAP_TICKS = 20,
};

#define CLASSIC "'world':'breakout','options':{'seed':1}"

static Limits lenient(void)
{
    Limits limits = DEFAULT_LIMITS;
    limits.contest_forgive_ms = 250;
    limits.forgive_budget_ms = 1000;
    return limits;
}

static Room *room_of(const Rig *rig)
{
    return hub_find_room(rig->hub, "a");
}

static void send_move(Peer *peer, int move, int64_t tick)
{
    peer_send(peer, "{'type':'input','move':%d,'tick':%lld}", move, (long long)tick);
}

/* The input that is meant for each multiple of the gap, if it is sent after `now`. */
static void play_part(Peer *peer, uint32_t part, int64_t now, bool late)
{
    int64_t tick = (now + 1) / INPUT_GAP_TICKS * INPUT_GAP_TICKS;
    uint32_t bits = random_bits(7, part, (uint32_t)tick);
    if (tick == 0 || now + 1 - tick != (late ? bits % (MAX_OPEN_TICKS + 1) : 0))
        return;
    int way = (int)(bits >> 8) % 3 - 1;
    peer_send(
        peer,
        "{'type':'input','move':%d,'move_y':%d,'launch':true,'touch':{'x':%u,'y':%u},'tick':%lld}",
        way, -way, bits >> 12 & 7, bits >> 16 & 7, (long long)tick);
}

/* Two people and two bots play, while a third comes, drops, returns and leaves. */
typedef struct Script {
    Rig *rig;
    bool late;
    Peer *players[2], *visitor;
} Script;

static void begin_script(Script *script, const World *world)
{
    char keys[160];
    snprintf(keys, sizeof keys, "'rate':1,'world':'%s','options':{'mode':'%s','seed':1,'bots':2}",
             world->name, world->mode);
    for (int i = 0; i < 2; i++)
        script->players[i] = rig_join(script->rig, "a", keys);
}

static void play_script(Script *script)
{
    int64_t now = room_image(room_of(script->rig)).tick;
    char keys[64];
    if (now == 203)
        script->visitor = rig_join(script->rig, "a", "'rate':1");
    if (now == 243)
        peer_hang_up(script->visitor);
    if (now == 283) {
        snprintf(keys, sizeof keys, "'rate':1,'token':'%s'",
                 json_string(peer_last(script->visitor, "welcome"), "token"));
        script->visitor = rig_join(script->rig, "a", keys);
    }
    if (now == 323)
        peer_send(script->visitor, "{'type':'leave'}");
    for (uint32_t i = 0; i < 2; i++)
        play_part(script->players[i], i, now, script->late);
}

/* Reads the room's stream as a mirror passes it on. */
typedef struct Follower {
    Rig *rig;
    Audience *mirror;
    Decoder decoder;
    Finals finals;
} Follower;

static bool follow(void *link, Bytes message, bool is_text)
{
    Follower *follower = link;
    for (Record record; !is_text && record_take(&message, &record);) {
        Decoded decoded = decoder_read(&follower->decoder, record, WORLDS);
        assert_int_not_equal(decoded, DECODED_ERROR);
        if (decoded == DECODED_TABLE)
            finals_start(&follower->finals);
        else if (decoded == DECODED_STATE)
            finals_add(&follower->finals, &follower->decoder.history);
        else
            finals_read_note(&follower->finals, &follower->decoder.history, record.body);
    }
    return true;
}

static void relay(void *context, void *attachment, Room *room)
{
    (void)attachment;
    Follower *follower = context;
    assert_true(audience_relay(follower->mirror, audience_newest_tick(hub_audience(room)),
                               follower->rig->now_ms));
}

static void ignore(void *link, Bytes message)
{
    (void)link, (void)message;
}

static void stand_by(void *mirror)
{
    (void)mirror;
}

static void start_following(Follower *follower, Rig *owner)
{
    Hub *hub = follower->rig->hub;
    hub_destroy(hub);
    hub = follower->rig->hub = hub_create(
        &(HubDef){.transport = {follow, ignore, stand_by, NULL}, .limits = DEFAULT_LIMITS});
    double now_ms = follower->rig->now_ms;
    follower->mirror = hub_open_mirror(hub, "a", follower, now_ms);
    audience_relay_status(follower->mirror,
                          audience_status(hub_audience(room_of(owner)), &(uint32_t){0}));
    assert_true(
        audience_relay(follower->mirror, audience_opening(hub_audience(room_of(owner))), now_ms));
    Session *session =
        hub_open(hub, &(SessionDef){.link = follower, .room = "a", .binary = true}, now_ms);
    hub_receive(hub, session,
                bytes_of_string("{\"type\":\"join\",\"role\":\"spectator\",\"rate\":60}"), true,
                now_ms);
}

static void assert_same(const World *world, const void *actual, const void *expected, int64_t tick)
{
    const Field *field = state_difference(world->fields, actual, expected);
    if (field != NULL)
        fail_msg("%s/%s differs in %s at tick %lld", world->name, world->mode, field->name,
                 (long long)tick);
}

TEST(in_every_world_final_ticks_are_as_if_no_input_had_been_late_also_through_a_mirror)
{
    for (const World *const *world = WORLDS; *world != NULL; world++) {
        Script prompt = {.rig = rig_create(lenient())};
        Script tardy = {.rig = rig_create(lenient()), .late = true};
        Follower *follower = allocate(sizeof *follower);
        follower->rig = rig_create(DEFAULT_LIMITS);
        hub_observe(tardy.rig->hub, &(Observer){.context = follower, .published = relay});
        begin_script(&prompt, *world);
        begin_script(&tardy, *world);
        start_following(follower, tardy.rig);
        for (int tick = 1; tick <= SCRIPT_TICKS; tick++) {
            play_script(&prompt);
            play_script(&tardy);
            rig_run_ticks(prompt.rig, 1);
            rig_run_ticks(tardy.rig, 1);
            rig_run_ticks(follower->rig, 1);
            int64_t final = tick - MAX_OPEN_TICKS;
            if (final < 2)
                continue;
            AnyState spaces[2];
            const void *truth =
                table_state_at(room_table(room_of(prompt.rig), 0), final, &spaces[0]);
            assert_same(*world,
                        table_state_at(room_table(room_of(tardy.rig), 0), final, &spaces[1]), truth,
                        final);
            assert_int_equal(finals_tick(&follower->finals), final);
            assert_same(*world, finals_state(&follower->finals, &follower->decoder.history), truth,
                        final);
        }
        assert_in_range(hub_stats(tardy.rig->hub).forgiven_inputs, 30, 42);
        rig_destroy(prompt.rig);
        rig_destroy(tardy.rig);
        rig_destroy(follower->rig);
        free(follower);
    }
}

static Buffer film(bool late)
{
    StorageFixture *storage = storage_fixture_create(BACKEND_MEMORY, (RecorderDef){0});
    Peer *ada = rig_join(storage->rig, "a", "'rate':1," CLASSIC);
    while (peer_last(ada, "result") == NULL) {
        int64_t now = storage_fixture_image(storage, "a").tick;
        assert_true(now < 100000);
        if ((now + 1) / INPUT_GAP_TICKS % 3 == 0) /* few enough for the budget */
            play_part(ada, 0, now, late);
        storage_fixture_run(storage, 1);
    }
    assert_int_equal(hub_stats(storage->rig->hub).forgiven_inputs > 0, late);
    Buffer file = storage_fixture_replay(storage, json_string(peer_last(ada, "result"), "replay"));
    storage_fixture_destroy(storage);
    return file;
}

TEST(a_replay_holds_final_ticks_alone_and_ends_with_its_game)
{
    Buffer files[] = {film(false), film(true)};
    static Replay replays[2];
    static AnyState states[2];
    for (int i = 0; i < 2; i++)
        assert_null(replay_open(&replays[i], buffer_bytes(&files[i]), WORLDS));
    assert_int_equal(replays[0].frame_count, replays[1].frame_count);
    const World *world = WORLDS[0];
    for (uint32_t frame = 0; frame < replays[0].frame_count; frame++) {
        for (int i = 0; i < 2; i++)
            assert_true(replay_next(&replays[i]) && decoder_state(&replays[i].decoder, &states[i]));
        assert_same(world, &states[1], &states[0], frame);
        assert_int_equal(world_outcome(world, &states[1]).over,
                         frame + 1 == replays[0].frame_count);
    }
    buffer_free(&files[0]);
    buffer_free(&files[1]);
}

/* Whether an input that is so late acts at its own tick. Either way it acts. */
static bool forgives(Rig *rig, Peer *peer, int late_ticks)
{
    const WorldBase *state = room_image(room_of(rig)).state;
    int move = state->players[0].input.move == 1 ? -1 : 1;
    uint64_t before = hub_stats(rig->hub).forgiven_inputs;
    send_move(peer, move, room_image(room_of(rig)).tick + 1 - late_ticks);
    rig_run_ticks(rig, 1);
    assert_int_equal(state->players[0].input.move, move);
    rig_run_ticks(rig, 16);
    return hub_stats(rig->hub).forgiven_inputs > before;
}

TEST(the_limits_say_how_late_an_input_may_be)
{
    const struct {
        const char *keys;
        uint32_t forgive_ms;
        int most;
    } cases[] = {{CLASSIC, 250, 15},
                 {CLASSIC, 0, 0},
                 {"'world':'breakout','options':{'mode':'ring'}", 250, 6},
                 {"'world':'breakout','options':{'mode':'ring'}", 0, 0}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Limits limits = DEFAULT_LIMITS;
        limits.forgive_ms = cases[i].forgive_ms;
        Rig *rig = rig_create(limits);
        Peer *ada = rig_join(rig, "a", cases[i].keys);
        rig_run_ticks(rig, 30);
        assert_false(forgives(rig, ada, cases[i].most + 1));
        assert_int_equal(forgives(rig, ada, cases[i].most), cases[i].most > 0);
        rig_destroy(rig);
    }
}

TEST(whoever_is_always_late_is_not_forgiven_until_they_mend_their_ways)
{
    Rig *rig = rig_create(DEFAULT_LIMITS);
    Peer *ada = rig_join(rig, "a", "'rate':1,'world':'fishbowl'");
    rig_run_ticks(rig, 30);
    int forgiven = 0;
    for (int i = 0; i < 100; i++)
        forgiven += forgives(rig, ada, 15);
    assert_in_range(forgiven, 8, 14);
    rig_run(rig, 1000);
    assert_true(forgives(rig, ada, 15));
    rig_destroy(rig);
}

TEST(no_input_goes_behind_one_that_has_acted)
{
    Rig *rig = rig_create(DEFAULT_LIMITS);
    Peer *ada = rig_join(rig, "a", CLASSIC);
    rig_run_ticks(rig, 30);
    send_move(ada, 1, 31);
    rig_run_ticks(rig, 5);
    assert_false(forgives(rig, ada, 5));
    rig_destroy(rig);
}

TEST(a_heats_result_waits_until_its_last_tick_is_final)
{
    static const char *const MODES[] = {"ring", "classic"};
    for (size_t i = 0; i < COUNT_OF(MODES); i++) {
        Rig *rig = rig_create(DEFAULT_LIMITS);
        char keys[160];
        snprintf(keys, sizeof keys,
                 "'rate':1,'options':{'hosted':true,'intro_seconds':0,'rounds':"
                 "[{'world':'breakout','mode':'%s','seconds':5}]}",
                 MODES[i]);
        Peer *host = rig_join(rig, "a", keys);
        peer_send(host, "{'type':'command','command':'start'}");
        rig_run_ticks(rig, 10);
        send_move(host, 1, 12);
        while (!world_is_over(rig_state(rig, "a")))
            rig_run_ticks(rig, 1);
        rig_run_ticks(rig, 3);
        assert_string_equal(json_string(peer_last(host, "party"), "phase"), "playing");
        assert_true(forgives(rig, host, 5));
        assert_string_equal(json_string(peer_last(host, "party"), "phase"), "results");
        rig_destroy(rig);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            in_every_world_final_ticks_are_as_if_no_input_had_been_late_also_through_a_mirror),
        cmocka_unit_test(a_replay_holds_final_ticks_alone_and_ends_with_its_game),
        cmocka_unit_test(the_limits_say_how_late_an_input_may_be),
        cmocka_unit_test(whoever_is_always_late_is_not_forgiven_until_they_mend_their_ways),
        cmocka_unit_test(no_input_goes_behind_one_that_has_acted),
        cmocka_unit_test(a_heats_result_waits_until_its_last_tick_is_final),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
