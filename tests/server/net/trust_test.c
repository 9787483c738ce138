/* Addresses, ranges and origins, in more forms than a test over sockets could send. */
#include "tests/support/test.h"

#include <stdio.h>

#include "proto/url/url.h"
#include "server/net/address_counts.h"
#include "server/net/trust.h"

static Address address_of(const char *text)
{
    Address address;
    assert_true(address_read(text, &address));
    return address;
}

static bool in_range(const char *range, const char *address)
{
    Subnet subnet;
    assert_true(subnet_read(range, &subnet));
    return subnet_contains(subnet, address_of(address));
}

static Claims claims_from(const char *peer)
{
    return (Claims){address_of(peer), "games.example", "", "", "", "", "", false};
}

static Requester identify(Claims claims)
{
    NetworkOptions options = {.trusted_proxies = {3, {"127.0.0.1", "10.0.0.0/8", "fd00::/8"}}};
    Trust trust = trust_of(&options);
    return trust_identify(&trust, &claims);
}

TEST(a_range_ends_at_its_bit)
{
    assert_true(in_range("172.16.0.0/12", "172.31.255.255"));
    assert_false(in_range("172.16.0.0/12", "172.32.0.0"));
    assert_false(in_range("172.16.0.0/12", "172.15.255.255"));
    assert_true(in_range("192.0.2.1", "::ffff:192.0.2.1"));
    assert_false(in_range("192.0.2.1", "192.0.2.0"));
    assert_true(in_range("0.0.0.0/0", "203.0.113.9"));
    assert_false(in_range("0.0.0.0/0", "2001:db8::1"));
    assert_true(in_range("fc00::/7", "fdff::1"));
    assert_false(in_range("fc00::/7", "fe00::"));
}

TEST(a_malformed_range_is_refused)
{
    const char *const texts[] = {
        "",       "/8",          "10.0.0/8",    "10.0.0.0/", "10.0.0.0/33",
        "::/129", "10.0.0.0/-1", "10.0.0.0/8x", "proxy",     "::/4294967296"};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        if (subnet_read(texts[i], &(Subnet){0}))
            fail_msg("\"%s\" was taken", texts[i]);
    }
}

TEST(the_client_is_the_last_hop_that_is_not_trusted)
{
    const struct {
        const char *peer, *forwarded_for, *client;
        bool exempt;
    } cases[] = {
        {"192.0.2.1", "127.0.0.1", "192.0.2.1", false},
        {"127.0.0.1", "", "127.0.0.1", true},
        {"::1", "192.0.2.1", "::1", false},
        {"127.0.0.1", "127.0.0.1", "127.0.0.1", false},
        {"127.0.0.1", "127.0.0.1, 192.0.2.1", "192.0.2.1", false},
        {"fd00::1", "192.0.2.9,192.0.2.1 ,\t10.9.9.9, ", "192.0.2.1", false},
        {"127.0.0.1", "10.0.0.2, 10.0.0.1", "10.0.0.2", false},
        {"127.0.0.1", "192.0.2.1:4711", "192.0.2.1", false},
        {"127.0.0.1", "[2001:DB8::1]:4711", "2001:db8::1", false},
        {"127.0.0.1", "192.0.2.1, unknown", "127.0.0.1", false},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Claims claims = claims_from(cases[i].peer);
        claims.host = "localhost:8080";
        claims.forwarded_for = cases[i].forwarded_for;
        Requester requester = identify(claims);
        assert_string_equal(address_text(requester.address).text, cases[i].client);
        assert_int_equal(requester.local, cases[i].exempt);
    }
}

TEST(only_a_private_address_that_passes_nothing_on_is_internal)
{
    const char *const inside[] = {"10.255.0.1", "172.31.0.1", "192.168.0.1", "fd12::1", "fe80::1"};
    const char *const outside[] = {"11.0.0.1", "172.32.0.1", "100.64.0.1", "2001:db8::1"};
    for (size_t i = 0; i < COUNT_OF(inside); i++) {
        Claims claims = claims_from(inside[i]);
        assert_true(identify(claims).internal);
        claims.forwarded_for = "10.0.0.7";
        assert_false(identify(claims).internal);
    }
    for (size_t i = 0; i < COUNT_OF(outside); i++) {
        Claims claims = claims_from(outside[i]);
        assert_false(identify(claims).internal);
        claims.forwarded_for = "10.0.0.7";
        assert_false(identify(claims).unnamed_proxy);
    }
}

TEST(a_forwarded_host_and_scheme_count_only_from_a_proxy)
{
    const struct {
        const char *peer, *forwarded_host, *forwarded_proto, *origin;
        bool allowed;
    } cases[] = {
        {"10.0.0.1", "outer.example", "https", "https://outer.example", true},
        {"10.0.0.1", "outer.example:8443, inner", "", "https://outer.example:8443", true},
        {"10.0.0.1", "outer.example", "https", "http://outer.example", false},
        {"10.0.0.1", "outer.example", "https", "https://outer.example:8443", false},
        {"192.0.2.1", "outer.example", "https", "https://outer.example", false},
        {"192.0.2.1", "", "https", "http://games.example", true},
        {"192.0.2.1", "", "", "https://games.example", true},
        {"192.0.2.1", "", "", "https://games.example/", false},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Claims claims = claims_from(cases[i].peer);
        claims.forwarded_host = cases[i].forwarded_host;
        claims.forwarded_proto = cases[i].forwarded_proto;
        claims.origin = cases[i].origin;
        if (identify(claims).origin_allowed != cases[i].allowed)
            fail_msg("case %zu, of %s, went the other way", i, claims.origin);
    }
}

TEST(a_url_gives_its_parts)
{
    Url url;
    assert_true(url_read("HTTPS://[2001:DB8::1]:8443/a/B?c", &url));
    assert_true(url.secure);
    assert_string_equal(url.host, "[2001:db8::1]");
    assert_int_equal(url.port, 8443);
    assert_string_equal(url.path, "/a/B?c");

    const char *const texts[] = {"http://",     "http://a:",    "http://a:0",    "http://a:65536",
                                 "http://[::1", "http://a:80x", "http://a/\r\n", "ws://a"};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        if (url_read(texts[i], &url))
            fail_msg("\"%s\" was taken", texts[i]);
    }
}

/* With no salt every address falls into one bucket. */
TEST(colliding_addresses_are_counted_apart_and_the_table_ends_empty)
{
    static AddressCounts counts;
    AddressCount *entries[100][2];
    for (size_t round = 0; round < 3; round++) {
        for (size_t i = 0; i < COUNT_OF(entries); i++) {
            char text[32];
            snprintf(text, sizeof text, "2001:db8:%zu::%zu", i, round);
            AddressCount *entry = address_counts_add(&counts, address_of(text), 2);
            assert_int_equal(entry != NULL, round < 2);
            if (round < 2)
                entries[i][round] = entry;
        }
    }
    for (size_t i = 0; i < 2 * COUNT_OF(entries); i++)
        address_counts_remove(&counts, entries[i * 37 % 100][i / 100]);
    assert_null(counts.buckets[0]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_range_ends_at_its_bit),
        cmocka_unit_test(a_malformed_range_is_refused),
        cmocka_unit_test(the_client_is_the_last_hop_that_is_not_trusted),
        cmocka_unit_test(only_a_private_address_that_passes_nothing_on_is_internal),
        cmocka_unit_test(a_forwarded_host_and_scheme_count_only_from_a_proxy),
        cmocka_unit_test(a_url_gives_its_parts),
        cmocka_unit_test(colliding_addresses_are_counted_apart_and_the_table_ends_empty),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
