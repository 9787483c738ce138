/* Whom the caps take from, and what an erasure reaches, in SQLite and Redis alike. */
#include "common/random.h"
#include "server/base/buffer.h"
#include "tests/server/storage/backend.h"
#include "tests/support/test.h"

#include <sqlite3.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define B(text) bytes_of_string(text)
#define ROOMY 1000000

static BackendKind kind;
static Backend *backend;

/* A cap that is left out is far away. */
static void open_store(StoreCaps caps)
{
    uint64_t *each[] = {&caps.replays, &caps.replay_bytes, &caps.parties, &caps.party_bytes};
    for (size_t i = 0; i < COUNT_OF(each); i++)
        *each[i] = *each[i] > 0 ? *each[i] : ROOMY;
    backend = backend_create(kind, caps);
}

static int tear_down(void **fixture __attribute__((unused)))
{
    backend_destroy(backend);
    return 0;
}

static bool answered;
static StoreReply answer;

static void take_answer(void *context __attribute__((unused)), const StoreReply *reply)
{
    if (reply->status != STORE_OK)
        fail_msg("the store answered %d: %s", reply->status, reply->problem);
    answer = *reply;
    answered = true;
}

static void submit(RoomWrite write)
{
    write.urgent = true;
    write.room = write.room != NULL ? write.room : "room";
    write.game = write.result != NULL ? write.result->id : "game";
    write.has_content = true;
    write.checkpoint = B("checkpoint");
    answered = false;
    store_write(backend->store, &write, take_answer, NULL);
    RUN_UNTIL(&backend->loop, answered);
}

static void add_result(const char *opener, Result result, const char *replay)
{
    result.json = "{}";
    result.board = result.board != NULL ? result.board : BOARD_UNLISTED;
    submit((RoomWrite){.opener = opener, .result = &result, .chunk = B(replay)});
}

/* A replay and a party, each of that text, whose ids are "rNAME" and "pNAME". */
static void add_both(const char *opener, const char *name, const char *text)
{
    char replay[16], party[16];
    snprintf(replay, sizeof replay, "r%s", name);
    snprintf(party, sizeof party, "p%s", name);
    add_result(opener, (Result){.id = replay}, text);
    submit((RoomWrite){.opener = opener, .party = &(PartyRecord){party, text, .series = "s"}});
}

typedef struct Listing {
    char ids[512];
    uint32_t cursor;
    size_t skipped; /* letters at the start of each id */
} Listing;

static void add_ids(void *context, const StoreReply *reply)
{
    Listing *listing = context;
    listing->cursor = reply->cursor;
    for (size_t i = 0; i < reply->count; i++) {
        const char *id = reply->parties != NULL ? reply->parties[i].id : reply->results[i].id;
        size_t size = strlen(listing->ids);
        snprintf(listing->ids + size, sizeof listing->ids - size, "%s%s", size > 0 ? " " : "",
                 id + listing->skipped);
    }
}

static void assert_listing(ReadKind read, size_t skipped, const char *expected)
{
    Listing listing = {.skipped = skipped};
    do {
        StoreQuery query = {
            .kind = read, .offset = listing.cursor, .limit = read >= READ_ALL_RESULTS ? 2 : 100};
        backend_read(backend, query, add_ids, &listing);
    } while (listing.cursor != 0);
    assert_string_equal(listing.ids, expected);
}

static void assert_both(const char *newest_first)
{
    assert_listing(READ_ALL_RESULTS, 1, newest_first);
    assert_listing(READ_ALL_PARTIES, 1, newest_first);
}

static void flood(const char *opener, int count, const char *text)
{
    for (int i = 1; i <= count; i++) {
        char name[12];
        snprintf(name, sizeof name, "%d", i);
        add_both(opener, name, text);
    }
}

TEST(a_flood_takes_its_own_oldest_and_on_a_tie_too)
{
    open_store((StoreCaps){.replays = 4, .parties = 4});
    add_both("ada", "A", "x");
    add_both("bo", "B", "x");
    add_both("bo", "C", "x");
    flood("eve", 9, "x");
    assert_both("9 C B A");
}

TEST(bytes_are_taken_from_whoever_has_most_bytes_however_few_their_games)
{
    open_store((StoreCaps){.replay_bytes = 25, .party_bytes = 25});
    add_both("ada", "A", "x");
    add_both("ada", "B", "x");
    add_both("ada", "C", "x");
    flood("eve", 5, "ten bytes.");
    assert_both("5 4 C B A");
}

TEST(a_newcomer_takes_from_whoever_has_most_and_among_equals_the_oldest)
{
    open_store((StoreCaps){.replays = 3, .parties = 3});
    add_both("ada", "A", "x");
    flood("eve", 2, "x");
    add_both("bo", "B", "x");
    assert_both("B 2 A");
    add_both("cy", "C", "x");
    assert_both("C B 2");
}

TEST(a_restored_room_still_counts_for_its_opener)
{
    open_store((StoreCaps){.replays = 2, .parties = 2});
    add_both("ada", "A", "x");
    add_both("eve", "E", "x");
    backend_reopen(backend);
    flood(NULL, 1, "x");
    assert_both("1 A");
}

static void make_two_days_older(void)
{
    if (kind == BACKEND_REDIS) {
        REDIS_SEND(backend->redis, NULL, NULL, B("EVAL"),
                   B("for _, id in ipairs(redis.call('ZRANGE', 'carom:parties', 0, -1)) do "
                     "  local time = redis.call('HGET', 'carom:party:' .. id, 'changed') - 172800 "
                     "  redis.call('HSET', 'carom:party:' .. id, 'changed', time) "
                     "  redis.call('ZINCRBY', 'carom:written:results', -172800, 'r' .. id:sub(2)) "
                     "end"),
                   B("0"));
        return;
    }
    char path[sizeof backend->folder + 16];
    snprintf(path, sizeof path, "%s/carom.db", backend->folder);
    sqlite3 *sqlite = NULL;
    sqlite3_open(path, &sqlite);
    assert_int_equal(
        sqlite3_exec(sqlite, "UPDATE holdings SET written = written - 172800", NULL, NULL, NULL),
        SQLITE_OK);
    sqlite3_close(sqlite);
}

TEST(old_games_of_many_openers_give_a_newcomer_an_eighth_of_the_cap_and_no_more)
{
    open_store((StoreCaps){.replays = 24, .parties = 24});
    for (char name[] = "A"; name[0] <= 'X'; name[0]++)
        add_both(name, name, "x");
    make_two_days_older();
    flood("eve", 9, "x");
    assert_both("9 8 7 X W V U T S R Q P O N M L K J I H G F E D");
}

TEST(a_full_board_takes_the_lowest_score_of_whoever_has_most_on_it)
{
    open_store((StoreCaps){.results = 3});
    add_result("ada", (Result){.id = "ada", .board = "x", .score = 1}, "");
    const char *ids[] = {"e5", "e6", "e7", "e8"};
    for (size_t i = 0; i < COUNT_OF(ids); i++)
        add_result("eve", (Result){.id = ids[i], .board = "x", .score = 5 + i}, "");
    assert_listing(READ_SCORES, 0, "e8 e7 ada");
    add_result("bo", (Result){.id = "bo", .board = "x", .score = 2}, "");
    add_result("cy", (Result){.id = "cy", .board = "x", .score = 3}, "");
    assert_listing(READ_SCORES, 0, "e8 cy bo");
    assert_listing(READ_ALL_RESULTS, 0, "cy bo e8");
}

static void add_run(const char *heat, const char *party, const char *series)
{
    add_result("ada", (Result){.id = heat, .board = "x", .party = party, .series = series}, "x");
    submit((RoomWrite){.party = &(PartyRecord){party, "{}", .series = series}});
}

TEST(an_erased_run_or_series_takes_its_heats_and_refuses_late_writes)
{
    open_store((StoreCaps){0});
    add_run("h1", "p1", "s");
    add_run("h2", "p2", "s");
    add_run("h3", "p3", "other");
    submit((RoomWrite){.erases = "p1"});
    add_run("late", "p1", "s");
    assert_true(answer.erased);
    assert_both("3 2");
    submit((RoomWrite){.erases = "s"});
    backend_reopen(backend);
    add_run("h4", "p4", "s");
    assert_true(answer.erased);
    assert_both("3");
    assert_listing(READ_SCORES, 0, "h3");
}

TEST(heats_are_erased_by_their_party_after_a_cap_has_taken_its_standings)
{
    open_store((StoreCaps){.parties = 1});
    add_run("h1", "p1", "s");
    add_run("h2", "p2", "t");
    add_run("h3", "p3", "other");
    submit((RoomWrite){.erases = "p1"});
    submit((RoomWrite){.erases = "t"});
    assert_both("3");
}

TEST(an_unlisted_series_leaves_the_lists_and_keeps_only_heats_with_a_replay)
{
    open_store((StoreCaps){.replays = 2});
    add_run("h1", "p1", "s");
    add_run("h2", "p2", "s");
    add_run("h3", "p3", "other");
    submit((RoomWrite){.unlists = "s"});
    assert_listing(READ_SCORES, 0, "h3");
    assert_listing(READ_REPLAYS, 0, "h3");
    assert_listing(READ_ALL_RESULTS, 0, "h3 h2");
}

static size_t remaining;

static void note_answer(void *context __attribute__((unused)), const StoreReply *reply)
{
    assert_int_equal(reply->status, STORE_OK);
    remaining--;
}

static void add_file(Buffer *bytes, const char *name)
{
    char path[sizeof backend->folder + 16];
    snprintf(path, sizeof path, "%s/%s", backend->folder, name);
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    uint8_t piece[4096];
    for (size_t size; (size = fread(piece, 1, sizeof piece, file)) > 0;)
        buffer_add(bytes, (Bytes){piece, size});
    fclose(file);
}

/* Rows of many sizes go, so that SQLite keeps merging its pages. */
TEST(no_copy_of_an_erased_party_stays_in_the_file_or_its_log)
{
    enum {
        PARTIES = 3000
    };
    open_store((StoreCaps){.party_bytes = 1 << 30});
    static bool erased[PARTIES];
    for (uint32_t i = 0; i < PARTIES; i++, remaining++) {
        char id[16], text[1000];
        snprintf(id, sizeof id, "NAME%05u", i);
        size_t size = 9 * (size_t)(8 + random_bits(1, i, 0) % 100);
        for (size_t at = 0; at < size; at++)
            text[at] = id[at % 9];
        text[size] = '\0';
        RoomWrite write = {
            .room = "r", .game = "", .party = &(PartyRecord){id + 4, text, .series = "s"}};
        store_write(backend->store, &write, note_answer, NULL);
    }
    for (uint32_t i = 0; i < 2 * PARTIES; i++, remaining++) {
        uint32_t number = random_bits(1, i, 1) % PARTIES;
        char id[16];
        snprintf(id, sizeof id, "%05u", number);
        erased[number] = true;
        store_erase(backend->store, id, note_answer, NULL);
    }
    RUN_UNTIL(&backend->loop, remaining == 0);

    Buffer bytes = {0};
    add_file(&bytes, "carom.db");
    add_file(&bytes, "carom.db-wal");
    static bool found[PARTIES];
    for (size_t at = 0; at + 13 <= bytes.size; at++) {
        const char *text = (const char *)bytes.data + at;
        if (memcmp(text, "NAME", 4) == 0 && memcmp(text + 9, "NAME", 4) == 0)
            found[strtoul(text + 4, NULL, 10) % PARTIES] = true;
    }
    buffer_free(&bytes);
    for (size_t i = 0; i < PARTIES; i++) {
        if (found[i] == erased[i])
            fail_msg("party %zu is %s", i, found[i] ? "erased, but still there" : "missing");
    }
    backend_reopen(backend); /* which checks every page */
}

#define CAPS_TEST(name) cmocka_unit_test_teardown(name, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        CAPS_TEST(a_flood_takes_its_own_oldest_and_on_a_tie_too),
        CAPS_TEST(bytes_are_taken_from_whoever_has_most_bytes_however_few_their_games),
        CAPS_TEST(a_newcomer_takes_from_whoever_has_most_and_among_equals_the_oldest),
        CAPS_TEST(a_restored_room_still_counts_for_its_opener),
        CAPS_TEST(old_games_of_many_openers_give_a_newcomer_an_eighth_of_the_cap_and_no_more),
        CAPS_TEST(a_full_board_takes_the_lowest_score_of_whoever_has_most_on_it),
        CAPS_TEST(an_erased_run_or_series_takes_its_heats_and_refuses_late_writes),
        CAPS_TEST(heats_are_erased_by_their_party_after_a_cap_has_taken_its_standings),
        CAPS_TEST(an_unlisted_series_leaves_the_lists_and_keeps_only_heats_with_a_replay),
    };
    const struct CMUnitTest disk_tests[] = {
        CAPS_TEST(no_copy_of_an_erased_party_stays_in_the_file_or_its_log),
    };
    kind = BACKEND_DISK;
    int failures = cmocka_run_group_tests_name("disk", tests, NULL, NULL);
    failures += cmocka_run_group_tests(disk_tests, NULL, NULL);
    kind = BACKEND_REDIS;
    return failures + cmocka_run_group_tests_name("Redis", tests, NULL, NULL);
}
