#include "tests/support/test.h"

#include <stdio.h>
#include <string.h>

#include "clients/native/address.h"
#include "common/memory.h"

TEST(links_read_alike_however_they_are_typed_or_pasted)
{
    static const char *const CASES[][2] = {
        {"http://example.org:8080/?room=lunch", "http://example.org:8080/?room=lunch"},
        {"example.org:8080?room=lunch", "http://example.org:8080/?room=lunch"},
        {"HTTP://Example.ORG:8080/?room=LUNCH", "http://example.org:8080/?room=lunch"},
        {"\xef\xbb\xbf <http://a.b/?room=lunch>\r\n", "http://a.b/?room=lunch"},
        {"\"http://a.b/?room=lunch\"", "http://a.b/?room=lunch"},
        {"\xe2\x80\x9chttp://a.b/?room=lunch\xe2\x80\x9d\xc2\xa0", "http://a.b/?room=lunch"},
        {"http://a.b/?utm_source=x&room=a%2Db#top", "http://a.b/?room=a-b"},
        {"http://a.b:80/index.html?room=x", "http://a.b/?room=x"},
        {"https://a.b:443/games/carom/?room=x", "https://a.b/games/carom/?room=x"},
        {"https://a.b/games/carom?room=x", "https://a.b/games/carom/?room=x"},
        {"https://a.b/my%20games//?room=x", "https://a.b/my%20games/?room=x"},
        {"wss://a.b/games/carom/ws/X", "https://a.b/games/carom/?room=x"},
        {"ws://a.b:443/ws/x/", "http://a.b:443/?room=x"},
        {"http://[::1]:8080/?room=x", "http://[::1]:8080/?room=x"},
        {"[FE80::1]", "http://[fe80::1]/?room="},
        {"192.168.1.7:8080", "http://192.168.1.7:8080/?room="},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        WebAddress address;
        const char *problem = address_parse(&address, CASES[i][0]);
        assert_string_equal(problem ? problem : address_invitation(&address).text, CASES[i][1]);
    }
}

TEST(a_link_can_ask_to_watch_or_for_a_replay)
{
    WebAddress address;
    assert_null(address_parse(&address, "a.b/?room=x&watch"));
    assert_true(address.watch);
    assert_null(address_parse(&address, "a.b/?room=watch&watchful"));
    assert_false(address.watch);
    assert_null(address_parse(&address, "a.b/?replay=0123456789abcdef0123456789abcdef"));
    assert_string_equal(address.replay, "0123456789abcdef0123456789abcdef");
}

TEST(a_bad_link_is_explained_and_changes_nothing)
{
    static const char *const CASES[][2] = {
        {"", "no server"},
        {"http:///?room=x", "no server"},
        {"file:///etc", "begins with"},
        {"a.b:0", "port"},
        {"a.b:65536", "port"},
        {"a.b:99999999999999999999", "port"},
        {"a.b:80a", "port"},
        {"::1", "IPv6"},
        {"[::1", "IPv6"},
        {"[::1]80", "IPv6"},
        {"ada:secret@a.b", "password"},
        {"a b", "server's name"},
        {"a.b/x y/", "spaces"},
        {"a.b/\r\nCookie: x", "one line"},
        {"a.b/?room=caf%C3%A9", "room's name"},
        {"a.b/?room=a%00b", "room's name"},
        {"a.b/?room=abcdefghijklmnopqrstuvwxyz0123456", "room's name"},
        {"a.b/?replay=../metrics", "replay"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        WebAddress address = {.port = 7};
        const char *problem = address_parse(&address, CASES[i][0]);
        if (!problem || !strstr(problem, CASES[i][1]))
            fail_msg("'%s' gave: %s", CASES[i][0], problem ? problem : "no problem");
        assert_int_equal(address.port, 7);
    }
}

TEST(a_long_path_is_kept_whole_or_refused)
{
    for (int length = 1; length < 3000; length++) {
        char link[4096];
        snprintf(link, sizeof link, "a.b/%0*d", length, 0);
        WebAddress address;
        if (address_parse(&address, link))
            assert_true(length > 250);
        else
            assert_int_equal(strlen(address.prefix), length + 2);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(links_read_alike_however_they_are_typed_or_pasted),
        cmocka_unit_test(a_link_can_ask_to_watch_or_for_a_replay),
        cmocka_unit_test(a_bad_link_is_explained_and_changes_nothing),
        cmocka_unit_test(a_long_path_is_kept_whole_or_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
