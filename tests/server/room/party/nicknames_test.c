/* With `nicknames` the server names every guest, in the real hub and virtual time. */
#include <string.h>

#include "tests/support/test_party.h"

static void assert_never_heard(const Peer *peer, const char *name)
{
    char *all = cJSON_PrintUnformatted(peer->inbox);
    assert_null(strstr(all, name));
    free(all);
}

static const char *name_of(Peer *guest)
{
    return json_string(party_seen_by(guest), "you.name");
}

TEST(no_typed_name_is_taken_from_a_guest_or_a_host_even_after_a_restart)
{
    Rig *rig = rig_create(DEFAULT_LIMITS);
    Peer *host = open_party(rig, "'nicknames':true," ROUNDS(CATCH));
    Peer *guest = add_guest(rig, "Adalind");
    char nickname[NAME_SIZE];
    text_copy(nickname, sizeof nickname, name_of(guest));
    assert_non_null(strchr(nickname, ' '));

    peer_send(guest, "{'type':'join','name':'Adalind'}");
    assert_string_equal(try_command(host, "'rename','guest':1,'name':'Adalind'"), "bad_command");
    begin_round(host);
    assert_string_equal(try_command(host, "'configure','options':{'nicknames':false}"),
                        "bad_command");
    assert_string_equal(name_of(guest), nickname);
    assert_never_heard(host, "Adalind");

    rig = rig_restart(rig, "a");
    assert_string_equal(name_of(add_guest(rig, "Adalind")), nickname);
    Peer *later = add_guest(rig, "Bertrand");
    assert_string_not_equal(name_of(later), nickname);
    assert_never_heard(later, "Bertrand");
    rig_destroy(rig);
}

TEST(a_host_can_draw_another_nickname)
{
    Rig *rig = rig_create(DEFAULT_LIMITS);
    Peer *host = open_party(rig, "'nicknames':true");
    Peer *guest = add_guest(rig, "Ada");
    const char *first = name_of(guest);
    command(host, "'rename','guest':1");
    assert_string_not_equal(name_of(guest), first);
    rig_destroy(rig);
}

TEST(turning_them_on_replaces_every_name_that_the_party_holds)
{
    Rig *rig = rig_create(DEFAULT_LIMITS);
    Peer *host = open_party(rig, ROUNDS(CATCH));
    add_guest(rig, "Adalind");
    add_guest(rig, "Adalind Two");
    join_with(rig, "'name':'Adalind 3'");
    command(host, "'kick','guest':1");
    begin_round(host);
    command(host, "'end'");
    command(host, "'configure','options':{'nicknames':true}");
    char *party = cJSON_PrintUnformatted(party_seen_by(host));
    assert_length(peer_last(host, "party"), "removed", 1);
    assert_null(strstr(party, "Adalind"));
    free(party);
    rig_destroy(rig);
}

TEST(a_full_party_needs_no_number_to_tell_its_guests_apart_and_a_class_shares_no_animal)
{
    Rig *rig = rig_create(DEFAULT_LIMITS);
    Peer *host = open_party(rig, "'nicknames':true");
    for (int i = 0; i < MAX_GUESTS; i++)
        peer_hang_up(join_with(rig, "'rate':1"));
    rig_run(rig, 3000);
    const cJSON *guests = json_at(party_seen_by(host), "guests"), *guest;
    assert_int_equal(cJSON_GetArraySize(guests), MAX_GUESTS);
    cJSON_ArrayForEach(guest, guests)
        assert_null(strpbrk(json_string(guest, "name"), "0123456789"));
    for (int a = 0; a < 40; a++) {
        for (int b = 0; b < a; b++)
            assert_string_not_equal(
                strchr(json_string(cJSON_GetArrayItem(guests, a), "name"), ' '),
                strchr(json_string(cJSON_GetArrayItem(guests, b), "name"), ' '));
    }
    rig_destroy(rig);
}

TEST(a_client_that_holds_its_name_back_is_asked_for_it_only_where_names_are_used)
{
    Rig *rig = rig_create(DEFAULT_LIMITS);
    rig_join(rig, "plain", "'world':'circles'");
    rig_join(rig, "kind", "'world':'circles','options':{'nicknames':true}");
    assert_string_equal(peer_error(rig_join(rig, "plain", "'name_on_request':true")),
                        "name_wanted");
    assert_int_equal(rig->refusals[REFUSAL_BAD_MESSAGE], 0);
    Peer *guest = rig_join(rig, "kind", "'name_on_request':true");
    assert_true(cJSON_IsTrue(json_at(welcome_of(guest), "options.nicknames")));
    rig_destroy(rig);
}

TEST(a_join_that_is_asked_for_its_name_has_opened_no_room)
{
    Rig *rig = rig_create(DEFAULT_LIMITS);
    Peer *host = join_with(rig, "'name_on_request':true,'fresh':true,'options':{'hosted':true}");
    assert_string_equal(peer_error(host), "name_wanted");
    assert_int_equal(rig->refusals[REFUSAL_BAD_MESSAGE], 0);
    peer_send(host, "{'type':'join','name':'Ada','fresh':true,'options':{'hosted':true}}");
    assert_int_equal(peer_count(host, "error"), 1);
    command(host, "'lock'");
    rig_destroy(rig);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_typed_name_is_taken_from_a_guest_or_a_host_even_after_a_restart),
        cmocka_unit_test(a_host_can_draw_another_nickname),
        cmocka_unit_test(turning_them_on_replaces_every_name_that_the_party_holds),
        cmocka_unit_test(
            a_full_party_needs_no_number_to_tell_its_guests_apart_and_a_class_shares_no_animal),
        cmocka_unit_test(
            a_client_that_holds_its_name_back_is_asked_for_it_only_where_names_are_used),
        cmocka_unit_test(a_join_that_is_asked_for_its_name_has_opened_no_room),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
