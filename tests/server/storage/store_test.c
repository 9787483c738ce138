/* What store.h promises, asked of SQLite on disk, SQLite in memory and Redis alike. */
#include "tests/server/storage/backend.h"
#include "tests/support/test.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#define B(text) bytes_of_string(text)

static BackendKind kind;
static Backend *backend;

static int set_up(void **fixture __attribute__((unused)))
{
    backend = backend_create(
        kind, (StoreCaps){.parties = 2, .party_bytes = 1000, .replays = 3, .replay_bytes = 20});
    return 0;
}

static int tear_down(void **fixture __attribute__((unused)))
{
    backend_destroy(backend);
    return 0;
}

typedef struct Answer {
    bool came;
    StoreReply reply;
} Answer;

static void take_answer(void *context, const StoreReply *reply)
{
    *(Answer *)context = (Answer){true, *reply};
}

static StoreReply write_and_wait(RoomWrite write)
{
    Answer answer = {0};
    write.urgent = true;
    store_write(backend->store, &write, take_answer, &answer);
    assert_false(answer.came);
    RUN_UNTIL(&backend->loop, answer.came);
    return answer.reply;
}

#define WRITE(...) write_and_wait((RoomWrite){__VA_ARGS__})
#define assert_written(...) assert_int_equal(WRITE(__VA_ARGS__).status, STORE_OK)
/* The first write of a game. */
#define FIRST(name, id) .room = (name), .game = (id), .has_content = true

/* A reply in a line, so that a failure shows all of it. */
static void describe(void *context, const StoreReply *reply)
{
    FILE *line = fmemopen(context, 1024, "w");
    if (reply->file.size > 0)
        fwrite(reply->file.data, 1, reply->file.size, line);
    for (size_t i = 0; i < reply->count && reply->rooms != NULL; i++) {
        const SavedRoom *room = &reply->rooms[i];
        fprintf(line, "[%s %" PRIu64 " %.*s %.*s]", room->name, room->fence,
                (int)room->checkpoint.size,
                room->checkpoint.size > 0 ? (const char *)room->checkpoint.data : "",
                (int)room->content.size,
                room->content.size > 0 ? (const char *)room->content.data : "");
    }
    for (size_t i = 0; i < reply->count && reply->results != NULL; i++) {
        const Result *result = &reply->results[i];
        assert_string_equal(result->json, "{\"name\":\"Zoë's \\\"; --\"}");
        fprintf(line, "[%s %s %" PRIu64 "%s]", result->board, result->id, result->score,
                result->has_replay ? "" : " gone");
    }
    if (reply->total > 0)
        fprintf(line, " of %" PRIu64, reply->total);
    fclose(line);
}

static const char *read_and_describe(StoreQuery query)
{
    static char line[1024];
    line[0] = '\0';
    backend_read(backend, query, describe, line);
    return line;
}

#define assert_read(expected, ...) \
    assert_string_equal(read_and_describe((StoreQuery){__VA_ARGS__}), expected)

static Result result_of(const char *id, const char *board, uint64_t score)
{
    return (Result){
        .id = id, .board = board, .score = score, .json = "{\"name\":\"Zoë's \\\"; --\"}"};
}

static void finish(const char *id, const char *board, uint64_t score, const char *replay)
{
    Result result = result_of(id, board, score);
    assert_written(FIRST("r", id), .checkpoint = B("over"), .chunk = B(replay), .result = &result);
}

TEST(an_empty_store_has_nothing_to_give)
{
    for (ReadKind read = READ_ROOMS; read <= READ_PARTY_JSON; read++)
        assert_read("", .kind = read, .key = "x", .limit = 10);
    assert_written(.room = "never", .game = "");
}

TEST(the_newest_checkpoint_is_kept_with_the_content_that_came_once)
{
    assert_written(FIRST("b", "g"), .fence = 4, .checkpoint = B("one"), .content = B("levels"));
    assert_written(.room = "b", .game = "g", .fence = 4, .checkpoint = B("two"));
    assert_written(FIRST("a", "h"), .checkpoint = B("other"));
    backend_reopen(backend);
    assert_read("[a 0 other ][b 4 two levels]", .kind = READ_ROOMS);
    assert_read("[b 4 two levels]", .kind = READ_ROOMS, .key = "b");
    assert_read("[a 0  ][b 4  ]", .kind = READ_ROOM_NAMES);

    assert_written(.room = "b", .game = "", .fence = 4);
    assert_read("[a 0 other ]", .kind = READ_ROOMS);
}

static void compare_content(void *context, const StoreReply *reply)
{
    const Bytes *expected = context;
    assert_int_equal(reply->count, 1);
    assert_int_equal(reply->rooms[0].content.size, expected->size);
    assert_memory_equal(reply->rooms[0].content.data, expected->data, expected->size);
    assert_int_equal(reply->rooms[0].checkpoint.size, 256);
    assert_memory_equal(reply->rooms[0].checkpoint.data, expected->data, 256);
}

TEST(a_megabyte_of_every_byte_comes_back_as_it_went)
{
    static uint8_t data[1 << 20];
    for (size_t i = 0; i < sizeof data; i++)
        data[i] = (uint8_t)(i + i / 256);
    Bytes content = {data, sizeof data};
    assert_written(FIRST("a", "g"), .checkpoint = {data, 256}, .content = content);
    backend_read(backend, (StoreQuery){.kind = READ_ROOMS}, compare_content, &content);
}

TEST(a_lower_fence_can_neither_write_nor_remove_nor_add_a_result)
{
    const uint64_t highest = (UINT64_C(1) << 53) - 1;
    Result result = result_of("g", "x", 1);
    assert_written(FIRST("a", "g"), .fence = 9, .checkpoint = B("first"));
    assert_written(.room = "a", .game = "g", .fence = highest, .checkpoint = B("second"));
    const RoomWrite stale[] = {
        {FIRST("a", "g"), .fence = highest - 1, .checkpoint = B("stale")},
        {FIRST("a", "g"), .fence = 9, .checkpoint = B("stale"), .result = &result},
        {.room = "a", .game = "", .fence = highest - 1},
    };
    for (size_t i = 0; i < COUNT_OF(stale); i++)
        assert_int_equal(write_and_wait(stale[i]).status, STORE_FENCED);
    assert_read("[a 9007199254740991 second ]", .kind = READ_ROOMS);
    assert_read("", .kind = READ_SCORES, .limit = 10);
}

TEST(chunks_become_the_replay_when_the_result_comes)
{
    Result result = result_of("g", "x", 7);
    assert_written(FIRST("a", "g"), .checkpoint = B("1"), .chunk = B("ab"));
    assert_written(.room = "a", .game = "g", .checkpoint = B("2"), .offset = 2, .chunk = B("cde"));
    assert_read("", .kind = READ_REPLAY, .key = "g");
    backend_reopen(backend);
    assert_written(.room = "a", .game = "g", .offset = 5, .chunk = B("f"), .result = &result);
    backend_reopen(backend);
    assert_read("abcdef", .kind = READ_REPLAY, .key = "g");
    assert_read("[x g 7]", .kind = READ_SCORES, .limit = 10);
    assert_read("", .kind = READ_ROOMS);
}

TEST(a_write_that_does_not_continue_what_is_stored_is_told_what_is)
{
    assert_written(FIRST("a", "g"), .checkpoint = B("kept"), .chunk = B("abc"));
    const struct {
        RoomWrite write;
        uint64_t size;
    } cases[] = {
        {{.room = "a", .game = "g", .checkpoint = B("gap"), .offset = 4}, 3},
        {{FIRST("a", "g"), .checkpoint = B("again"), .chunk = B("abc")}, 3},
        {{FIRST("a", "h"), .checkpoint = B("another game"), .offset = 3}, 0},
        {{.room = "lost", .game = "g", .checkpoint = B("no content")}, 0},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        StoreReply reply = write_and_wait(cases[i].write);
        assert_int_equal(reply.status, STORE_MISMATCH);
        assert_int_equal(reply.recording_size, cases[i].size);
    }
    assert_read("[a 0 kept ]", .kind = READ_ROOMS);
}

TEST(an_abandoned_recording_is_no_part_of_the_next)
{
    assert_written(FIRST("r", "old"), .checkpoint = B("1"), .chunk = B("old"));
    finish("g", "x", 1, "new");
    assert_read("new", .kind = READ_REPLAY, .key = "g");
    assert_written(FIRST("r", "h"), .checkpoint = B("1"), .chunk = B("old"));
    assert_written(.room = "r", .game = "");
    finish("h", "x", 1, "newer");
    assert_read("newer", .kind = READ_REPLAY, .key = "h");
}

TEST(a_result_that_comes_twice_is_there_once)
{
    finish("g", "x", 7, "first");
    Result again = result_of("g", "x", 8);
    assert_written(FIRST("r", "g"), .checkpoint = B("later"), .offset = 99, .chunk = B("second"),
                   .result = &again);
    assert_read("[x g 7]", .kind = READ_SCORES, .limit = 10);
    assert_read("first", .kind = READ_REPLAY, .key = "g");
    assert_read("[r 0 later ]", .kind = READ_ROOMS);
}

TEST(scores_come_by_board_best_first_and_earlier_first_on_a_tie)
{
    finish("z", "two", 5, "");
    finish("low", "two", 0, "");
    finish("a", "two", 5, "");
    finish("top", "two", UINT64_C(1) << 36, "");
    finish("only", "one", 0, "r");
    assert_read("[one only 0][two top 68719476736 gone][two z 5 gone][two a 5 gone]",
                .kind = READ_SCORES, .limit = 3);
    assert_read("", .kind = READ_SCORES, .limit = 0);
}

TEST(an_unlisted_game_is_in_no_list_but_its_replay_is_found_by_its_id)
{
    finish("first", "x", 1, "1");
    finish("secret", "", 9, "2");
    finish("last", "x", 2, "3");
    assert_read("[x last 2][x first 1]", .kind = READ_SCORES, .limit = 10);
    assert_read("[x last 2][x first 1] of 2", .kind = READ_REPLAYS, .limit = 10);
    assert_read("[x first 1] of 2", .kind = READ_REPLAYS, .offset = 1, .limit = 1);
    assert_read(" of 2", .kind = READ_REPLAYS, .offset = UINT32_MAX, .limit = 10);
    assert_read("2", .kind = READ_REPLAY, .key = "secret");
}

TEST(past_either_cap_the_oldest_replays_go_and_their_scores_stay)
{
    finish("a", "x", 5, "1");
    finish("b", "x", 4, "2");
    finish("c", "x", 3, "3");
    finish("d", "x", 2, "4");
    assert_read("[x d 2][x c 3][x b 4] of 3", .kind = READ_REPLAYS, .limit = 10);
    finish("e", "x", 1, "nineteen characters");
    finish("f", "x", 0, "more than the whole cap");
    assert_read("[x a 5 gone][x b 4 gone][x c 3 gone][x d 2][x e 1][x f 0 gone]",
                .kind = READ_SCORES, .limit = 10);
    assert_read("", .kind = READ_REPLAY, .key = "c");
}

TEST(a_result_that_replaces_another_takes_it_off_its_board_but_not_its_replay)
{
    finish("first", "x", 5, "1");
    Result result = result_of("second", "y", 6);
    result.replaces = "first";
    assert_written(FIRST("r", "second"), .checkpoint = B("c"), .chunk = B("2"), .result = &result);
    finish("third", BOARD_NONE, 9, "3");
    assert_read("[y second 6]", .kind = READ_SCORES, .limit = 10);
    assert_read("[- third 9][y second 6][- first 5] of 3", .kind = READ_REPLAYS, .limit = 10);
}

static void keep_party(const char *id, const char *json)
{
    assert_written(.room = "r", .game = "", .party = &(PartyRecord){id, json, .series = "s"});
}

TEST(parties_outlast_their_room_and_the_one_that_changed_longest_ago_goes)
{
    keep_party("p", "early");
    keep_party("q", "other");
    keep_party("p", "late");
    keep_party("r", "third");
    backend_reopen(backend);
    assert_read("late", .kind = READ_PARTY_JSON, .key = "p");
    assert_read("", .kind = READ_PARTY_JSON, .key = "q");
}

typedef struct Slice {
    size_t count;
    char next[32];
} Slice;

static void keep_slice(void *context, const StoreReply *reply)
{
    Slice *slice = context;
    slice->count = reply->count;
    snprintf(slice->next, sizeof slice->next, "%s", reply->next != NULL ? reply->next : "");
}

TEST(scores_come_in_slices_of_whole_boards_under_a_prefix)
{
    for (int i = 0; i < 160; i++) {
        char id[16], board[16];
        snprintf(id, sizeof id, "%d", i);
        snprintf(board, sizeof board, "%c/%02d", i < 3 ? 'a' : i < 153 ? 'b' : 'c', i / 3);
        finish(id, board, 1, "");
    }
    Slice slice;
    StoreQuery query = {.kind = READ_SCORES, .prefix = "b", .limit = 10};
    backend_read(backend, query, keep_slice, &slice);
    assert_int_equal(slice.count, 102);
    assert_string_equal(slice.next, "b/34");
    query.key = "b/34";
    backend_read(backend, query, keep_slice, &slice);
    assert_int_equal(slice.count, 48);
    assert_string_equal(slice.next, "");
}

TEST(the_cap_on_results_keeps_the_best_of_each_board_and_all_that_have_a_replay)
{
    backend_destroy(backend);
    backend = backend_create(kind, (StoreCaps){.replays = 1, .replay_bytes = 20, .results = 2});
    finish("only", "one", 0, "");
    finish("a", "two", 5, "");
    finish("b", "two", 7, "");
    finish("low", "two", 1, "1");
    finish("c", "two", 6, "");
    assert_read("[one only 0 gone][two b 7 gone][two c 6 gone]", .kind = READ_SCORES, .limit = 10);
    assert_read("[- low 1] of 1", .kind = READ_REPLAYS, .limit = 10);
    finish("secret", BOARD_UNLISTED, 9, "2");
    finish("top", "two", 9, "3");
    assert_read("[one only 0 gone][two top 9][two b 7 gone]", .kind = READ_SCORES, .limit = 10);
    /* An id that is still stored would be taken for a repeat, and its replay dropped. */
    finish("secret", BOARD_UNLISTED, 9, "anew");
    assert_read("anew", .kind = READ_REPLAY, .key = "secret");
}

static size_t erase(const char *id)
{
    Answer answer = {0};
    store_erase(backend->store, id, take_answer, &answer);
    RUN_UNTIL(&backend->loop, answer.came);
    assert_int_equal(answer.reply.status, STORE_OK);
    return answer.reply.count;
}

TEST(what_is_erased_stays_gone_and_the_next_game_is_stored)
{
    finish("kept", "x", 0, "1");
    finish("rude", "y", 9, "nineteen characters");
    keep_party("p", "{}");
    assert_true(erase("rude") == 1 && erase("p") == 1 && erase("rude") == 0);
    Answer answer = {0};
    store_set_note(backend->store, "bans", "some", take_answer, &answer);
    RUN_UNTIL(&backend->loop, answer.came);
    backend_reopen(backend);
    finish("next", "x", 2, "nineteen characters");
    assert_read("[x next 2][x kept 0]", .kind = READ_SCORES, .limit = 10);
    assert_read("[x next 2][x kept 0] of 2", .kind = READ_REPLAYS, .limit = 10);
    assert_read("", .kind = READ_REPLAY, .key = "rude");
    assert_read("", .kind = READ_PARTY_JSON, .key = "p");
    assert_read("some", .kind = READ_NOTE, .key = "bans");
}

TEST(writes_that_are_not_awaited_take_effect_in_order)
{
    Answer answers[10] = {0};
    for (size_t i = 0; i < COUNT_OF(answers); i++) {
        char digit[] = {(char)('0' + i), '\0'};
        RoomWrite write = {FIRST("a", "g"), .checkpoint = B(digit), .offset = i, .chunk = B(digit)};
        store_write(backend->store, &write, take_answer, &answers[i]);
    }
    RUN_UNTIL(&backend->loop, answers[9].came);
    for (size_t i = 0; i < COUNT_OF(answers); i++)
        assert_true(answers[i].came && answers[i].reply.status == STORE_OK);
    assert_read("[a 0 9 ]", .kind = READ_ROOMS);
}

TEST(a_lease_fences_a_write_even_where_no_checkpoint_is)
{
    REDIS_SEND(backend->redis, NULL, NULL, B("HSET"), B("carom:lease:a"), B("fence"), B("10"));
    assert_int_equal(WRITE(FIRST("a", "g"), .fence = 9, .checkpoint = B("c")).status, STORE_FENCED);
    assert_written(FIRST("a", "g"), .fence = 10, .checkpoint = B("c"));
}

TEST(a_redis_that_is_full_or_away_fails_a_write_whole)
{
    assert_written(FIRST("a", "g"), .checkpoint = B("kept"));
    REDIS_SEND(backend->redis, NULL, NULL, B("CONFIG"), B("SET"), B("maxmemory"), B("1"));
    assert_int_equal(WRITE(FIRST("a", "h"), .checkpoint = B("c")).status, STORE_FAILED);
    assert_read("[a 0 kept ]", .kind = READ_ROOMS);
    redis_server_stop(&backend->server);
    assert_int_equal(WRITE(FIRST("a", "h"), .checkpoint = B("c")).status, STORE_FAILED);
    redis_server_start(&backend->server);
}

#define STORE_TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        STORE_TEST(an_empty_store_has_nothing_to_give),
        STORE_TEST(the_newest_checkpoint_is_kept_with_the_content_that_came_once),
        STORE_TEST(a_megabyte_of_every_byte_comes_back_as_it_went),
        STORE_TEST(a_lower_fence_can_neither_write_nor_remove_nor_add_a_result),
        STORE_TEST(chunks_become_the_replay_when_the_result_comes),
        STORE_TEST(a_write_that_does_not_continue_what_is_stored_is_told_what_is),
        STORE_TEST(an_abandoned_recording_is_no_part_of_the_next),
        STORE_TEST(a_result_that_comes_twice_is_there_once),
        STORE_TEST(scores_come_by_board_best_first_and_earlier_first_on_a_tie),
        STORE_TEST(an_unlisted_game_is_in_no_list_but_its_replay_is_found_by_its_id),
        STORE_TEST(past_either_cap_the_oldest_replays_go_and_their_scores_stay),
        STORE_TEST(a_result_that_replaces_another_takes_it_off_its_board_but_not_its_replay),
        STORE_TEST(parties_outlast_their_room_and_the_one_that_changed_longest_ago_goes),
        STORE_TEST(scores_come_in_slices_of_whole_boards_under_a_prefix),
        STORE_TEST(the_cap_on_results_keeps_the_best_of_each_board_and_all_that_have_a_replay),
        STORE_TEST(what_is_erased_stays_gone_and_the_next_game_is_stored),
        STORE_TEST(writes_that_are_not_awaited_take_effect_in_order),
    };
    const struct CMUnitTest redis_tests[] = {
        STORE_TEST(a_lease_fences_a_write_even_where_no_checkpoint_is),
        STORE_TEST(a_redis_that_is_full_or_away_fails_a_write_whole),
    };
    const char *names[] = {"memory", "disk", "Redis"};
    int failures = 0;
    for (BackendKind each = BACKEND_MEMORY; each <= BACKEND_REDIS; each++) {
        kind = each;
        failures += cmocka_run_group_tests_name(names[kind], tests, NULL, NULL);
    }
    return failures + cmocka_run_group_tests(redis_tests, NULL, NULL);
}
