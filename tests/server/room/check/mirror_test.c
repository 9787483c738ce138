/* What needs a mirror and the order of events within one tick. */
#include <cJSON.h>

#include "common/text.h"
#include "proto/json/json_keys.h"
#include "tests/server/room/check/venue.h"
#include "tests/support/test.h"

static void keep_welcome(void *client, Bytes message, bool is_text)
{
    (void)is_text;
    cJSON **welcome = client,
          *json = cJSON_ParseWithLength((const char *)message.data, message.size);
    bool is_welcome = string_equal(json_member_text(json, "type"), "welcome");
    cJSON_Delete(is_welcome ? *welcome : json);
    *welcome = is_welcome ? json : *welcome;
}

static void ignore_close(void *client, int code)
{
    (void)client, (void)code;
}

static void run_for(Venue *venue, double duration_ms)
{
    for (double end_ms = venue_now_ms() + duration_ms; venue_now_ms() < end_ms;)
        venue_step(venue, end_ms);
}

TEST(a_player_on_a_mirror_who_steers_in_the_tick_of_a_reset_is_still_told_of_it)
{
    cJSON *host_welcome = NULL, *welcome = NULL;
    Venue *venue = venue_create(1, true, (VenueListener){keep_welcome, ignore_close});
    Link *host = venue_connect(venue, &host_welcome, false, false);
    link_send(host, "{\"type\":\"join\",\"role\":\"spectator\",\"options\":{\"hosted\":true}}");
    run_for(venue, 100);
    Link *guest = venue_connect(venue, &welcome, true, false);
    link_send(guest, "{\"type\":\"join\"}");
    link_send(host, "{\"type\":\"command\",\"command\":\"start\"}");
    run_for(venue, 100);
    assert_string_equal(json_member_text(welcome, "role"), "player");

    link_send(host, "{\"type\":\"command\",\"command\":\"reset\"}");
    link_send(guest, "{\"type\":\"input\",\"move\":1}");
    run_for(venue, 100);
    assert_string_equal(json_member_text(welcome, "reason"), "reset");
    assert_string_equal(json_member_text(welcome, "role"), "spectator");
    venue_destroy(venue);
    cJSON_Delete(host_welcome);
    cJSON_Delete(welcome);
}

TEST(a_guest_on_a_mirror_gets_a_nickname_and_chooses_a_named_team)
{
    cJSON *host_welcome = NULL, *welcome = NULL;
    Venue *venue = venue_create(1, true, (VenueListener){keep_welcome, ignore_close});
    link_send(
        venue_connect(venue, &host_welcome, false, false),
        "{\"type\":\"join\",\"role\":\"spectator\",\"options\":{\"hosted\":true,\"minutes\":6,"
        "\"nicknames\":true,\"teams\":3,\"choose_teams\":true,\"team_names\":[\"Owls\"]}}");
    run_for(venue, 100);
    Link *guest = venue_connect(venue, &welcome, true, false);
    link_send(guest, "{\"type\":\"join\",\"name_on_request\":true}");
    run_for(venue, 100);
    link_send(guest, "{\"type\":\"team\",\"team\":2}");
    run_for(venue, 100);
    const cJSON *options = json_member(welcome, "options");
    assert_true(cJSON_IsTrue(json_member(options, "nicknames")));
    assert_string_equal(json_member(options, "team_names")->child->valuestring, "Owls");
    assert_int_equal(json_member(welcome, "chosen_team")->valueint, 2);
    venue_destroy(venue);
    cJSON_Delete(host_welcome);
    cJSON_Delete(welcome);
}

typedef struct Notices {
    int count;
    bool locked; /* by the newest */
} Notices;

static void count_notices(void *client, Bytes message, bool is_text)
{
    (void)is_text;
    Notices *notices = client;
    cJSON *json = cJSON_ParseWithLength((const char *)message.data, message.size);
    if (string_equal(json_member_text(json, "type"), "party"))
        *notices = (Notices){notices->count + 1, cJSON_IsTrue(json_member(json, "locked"))};
    cJSON_Delete(json);
}

TEST(a_slow_client_on_a_mirror_gets_only_the_newest_party_message)
{
    Notices hosts = {0}, guests = {0};
    Venue *venue = venue_create(1, true, (VenueListener){count_notices, ignore_close});
    Link *host = venue_connect(venue, &hosts, false, false);
    link_send(host, "{\"type\":\"join\",\"role\":\"spectator\",\"options\":{\"hosted\":true}}");
    run_for(venue, 100);
    Link *guest = venue_connect(venue, &guests, true, false);
    link_send(guest, "{\"type\":\"join\"}");
    run_for(venue, 500);

    guests.count = 0;
    link_set_backed_up(guest, true);
    link_send(host, "{\"type\":\"command\",\"command\":\"hide_code\"}");
    run_for(venue, 500);
    link_send(host, "{\"type\":\"command\",\"command\":\"lock\"}");
    run_for(venue, 500);
    link_set_backed_up(guest, false);
    run_for(venue, 500);
    assert_int_equal(guests.count, 1);
    assert_true(guests.locked);
    venue_destroy(venue);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            a_player_on_a_mirror_who_steers_in_the_tick_of_a_reset_is_still_told_of_it),
        cmocka_unit_test(a_guest_on_a_mirror_gets_a_nickname_and_chooses_a_named_team),
        cmocka_unit_test(a_slow_client_on_a_mirror_gets_only_the_newest_party_message),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
