/* The Redis URL, and the connection against a real redis-server. */
#include "tests/support/redis_server.h"
#include "tests/support/test.h"

#include <signal.h>
#include <stdio.h>
#include <string.h>

TEST(a_url_gives_its_parts)
{
    const char *const cases[][2] = {
        {"redis://cache", "cache:6379 0 ||"},
        {"REDIS://10.0.0.1:7000/", "10.0.0.1:7000 0 ||"},
        {"redis://[::1]:7000/15", "[::1]:7000 15 ||"},
        {"redis://:p%40ss%2fw%25@my_host.local/2", "my_host.local:6379 2 ||p@ss/w%"},
        {"redis://ada:a:b@c/d@cache", "cache:6379 0 |ada|a:b@c/d"},
        {"redis://secret@cache", "cache:6379 0 ||secret"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        RedisUrl url;
        char parts[1200];
        assert_null(redis_url_read(cases[i][0], &url));
        snprintf(parts, sizeof parts, "%s %u |%s|%s", url.label, url.database, url.user,
                 url.password);
        assert_string_equal(parts, cases[i][1]);
    }
}

TEST(a_bad_url_is_told_its_fault)
{
    const char *const cases[][2] = {
        {"", "must look like"},          {"cache:6379", "must look like"},
        {"rediss://cache", "TLS"},       {"redis://", "no host"},
        {"redis://:secret@", "no host"}, {"redis://::1", "brackets"},
        {"redis://[::1", "brackets"},    {"redis://cache:0", "port"},
        {"redis://cache:65536", "port"}, {"redis://ada:secret", "port"},
        {"redis://cache/x", "database"}, {"redis://cache/1?x", "more after"},
        {"redis://:50%@cache", "%25"},   {"redis://:%00@cache", "%00"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        RedisUrl url;
        const char *problem = redis_url_read(cases[i][0], &url);
        if (problem == NULL || strstr(problem, cases[i][1]) == NULL)
            fail_msg("%s gave: %s", cases[i][0], problem);
    }
}

static uv_loop_t loop;
static RedisServer server;

/* All that the callbacks have heard. */
static struct Heard {
    int ups, answers, failures, messages;
    char reason[200], text[200];
    size_t size;
} heard;

static int set_up(void **fixture __attribute__((unused)))
{
    heard = (struct Heard){0};
    server = (RedisServer){.password = "sesame"};
    redis_server_start(&server);
    return uv_loop_init(&loop);
}

static int tear_down(void **fixture __attribute__((unused)))
{
    finish_loop(&loop);
    redis_server_stop(&server);
    return 0;
}

static void on_up(void *context __attribute__((unused)))
{
    heard.ups++;
}

static void on_down(void *context __attribute__((unused)), const char *reason)
{
    snprintf(heard.reason, sizeof heard.reason, "%s", reason);
}

static void on_message(void *context __attribute__((unused)), const char *channel, Bytes payload)
{
    heard.messages++;
    heard.size = payload.size;
    snprintf(heard.text, sizeof heard.text, "%s %s", channel,
             payload.size > 0 ? (const char *)payload.data : "");
}

static void on_subscribed(void *context, const char *channel)
{
    on_message(context, channel, redis_text("subscribed"));
}

static void on_answer(void *context, const redisReply *reply)
{
    heard.answers += reply != NULL;
    heard.failures += reply == NULL;
    on_message(context, "got", redis_reply_bytes(reply));
}

static Redis *open_with(RedisDef def)
{
    def.loop = &loop;
    def.url = def.url != NULL ? def.url : &server.url;
    def.timeout_ms = def.timeout_ms != 0 ? def.timeout_ms : 30000;
    def.up = on_up;
    def.down = on_down;
    return redis_open(&def);
}

static Redis *open_and_wait(RedisDef def)
{
    Redis *redis = open_with(def);
    RUN_UNTIL(&loop, redis_is_up(redis));
    return redis;
}

static void echo(Redis *redis, Bytes bytes)
{
    REDIS_SEND(redis, on_answer, NULL, redis_text("ECHO"), bytes);
}

TEST(it_signs_in_by_name_selects_its_database_and_carries_any_bytes)
{
    RedisUrl url = server.url;
    snprintf(url.host, sizeof url.host, "localhost");
    snprintf(url.user, sizeof url.user, "default");
    url.database = 3;
    Redis *third = open_and_wait((RedisDef){.url = &url});
    Redis *first = open_and_wait((RedisDef){0});
    Bytes value = {(const uint8_t *)"a\r\n\0b", 5};
    REDIS_SEND(third, NULL, NULL, redis_text("SET"), redis_text("k"), value);
    REDIS_SEND(third, on_answer, NULL, redis_text("GET"), redis_text("k"));
    RUN_UNTIL(&loop, heard.answers == 1);
    assert_int_equal(heard.size, 5);
    REDIS_SEND(first, on_answer, NULL, redis_text("GET"), redis_text("k"));
    RUN_UNTIL(&loop, heard.answers == 2);
    assert_int_equal(heard.size, 0);
    redis_close(first);
    redis_close(third);
}

TEST(a_wrong_or_missing_password_is_reported_and_not_quoted)
{
    const char *const cases[][2] = {{"guess", "refused the user or the password"}, {"", "NOAUTH"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        RedisUrl url = server.url;
        snprintf(url.password, sizeof url.password, "%s", cases[i][0]);
        Redis *redis = open_with((RedisDef){.url = &url});
        RUN_UNTIL(&loop, strstr(heard.reason, cases[i][1]) != NULL);
        assert_null(strstr(heard.reason, "guess"));
        assert_int_equal(heard.ups, 0);
        redis_close(redis);
    }
}

TEST(commands_fail_while_the_server_is_away_and_work_once_it_is_back)
{
    Redis *redis = open_and_wait((RedisDef){0});
    redis_server_stop(&server);
    echo(redis, redis_text("lost"));
    RUN_UNTIL(&loop, heard.failures == 1 && strstr(heard.reason, "refused") != NULL);
    echo(redis, redis_text("refused"));
    assert_int_equal(heard.failures, 1);
    uv_run(&loop, UV_RUN_NOWAIT);
    assert_int_equal(heard.failures, 2);

    redis_server_start(&server);
    RUN_UNTIL(&loop, heard.ups == 2);
    echo(redis, redis_text("back"));
    RUN_UNTIL(&loop, heard.answers == 1);
    assert_string_equal(heard.text, "got back");
    redis_close(redis);
}

TEST(a_frozen_server_is_noticed_even_by_a_subscriber_who_asks_nothing)
{
    Redis *redis = open_and_wait((RedisDef){.timeout_ms = 200, .message = on_message});
    heard.reason[0] = '\0';
    kill(server.process, SIGSTOP);
    RUN_UNTIL(&loop, !redis_is_up(redis));
    assert_string_equal(heard.reason, "it does not answer");
    kill(server.process, SIGCONT);
    RUN_UNTIL(&loop, redis_is_up(redis));
    redis_close(redis);
}

TEST(the_backlog_is_bounded_and_closing_answers_all_of_it)
{
    static const uint8_t kilobyte[1000];
    Redis *redis = open_and_wait((RedisDef){.max_backlog = 10000});
    kill(server.process, SIGSTOP);
    for (int i = 0; i < 100; i++)
        echo(redis, (Bytes){kilobyte, sizeof kilobyte});
    RUN_UNTIL(&loop, heard.failures > 0);
    assert_int_equal(heard.failures, 90);
    redis_close(redis);
    RUN_UNTIL(&loop, heard.failures == 100);
}

TEST(a_subscriber_hears_its_channels_and_no_others)
{
    Redis *publisher = open_and_wait((RedisDef){0});
    Redis *subscriber =
        open_and_wait((RedisDef){.message = on_message, .subscribed = on_subscribed});
    redis_subscribe(subscriber, "a");
    redis_subscribe(subscriber, "b");
    redis_unsubscribe(subscriber, "a");
    redis_unsubscribe(subscriber, "b");
    redis_subscribe(subscriber, "c");
    RUN_UNTIL(&loop, strcmp(heard.text, "c subscribed") == 0);
    REDIS_SEND(publisher, NULL, NULL, redis_text("PUBLISH"), redis_text("c"), redis_text("hello"));
    REDIS_SEND(publisher, NULL, NULL, redis_text("PUBLISH"), redis_text("a"), redis_text("no"));
    REDIS_SEND(publisher, NULL, NULL, redis_text("PUBLISH"), redis_text("c"), redis_text("bye"));
    RUN_UNTIL(&loop, strcmp(heard.text, "c bye") == 0);
    assert_int_equal(heard.messages, 3 + 2);
    redis_close(publisher);
    redis_close(subscriber);
}

TEST(it_can_be_closed_at_any_step_of_connecting)
{
    for (int turns = 0; turns < 12; turns++) {
        Redis *redis = open_with((RedisDef){0});
        for (int i = 0; i < turns; i++)
            run_loop_once(&loop, uv_hrtime(), "a turn");
        int ups = heard.ups;
        redis_close(redis);
        RUN_UNTIL(&loop, !uv_loop_alive(&loop));
        assert_int_equal(heard.ups, ups);
    }
}

#define SERVER_TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_url_gives_its_parts),
        cmocka_unit_test(a_bad_url_is_told_its_fault),
        SERVER_TEST(it_signs_in_by_name_selects_its_database_and_carries_any_bytes),
        SERVER_TEST(a_wrong_or_missing_password_is_reported_and_not_quoted),
        SERVER_TEST(commands_fail_while_the_server_is_away_and_work_once_it_is_back),
        SERVER_TEST(a_frozen_server_is_noticed_even_by_a_subscriber_who_asks_nothing),
        SERVER_TEST(the_backlog_is_bounded_and_closing_answers_all_of_it),
        SERVER_TEST(a_subscriber_hears_its_channels_and_no_others),
        SERVER_TEST(it_can_be_closed_at_any_step_of_connecting),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
