/* The replays that earlier releases wrote still play, to the state that a player saw last. */
#include "common/worlds.h"
#include "proto/json/state_json.h"
#include "proto/replay.h"
#include "server/base/buffer.h"
#include "tests/support/test.h"
#include "tests/support/test_hub.h"

#include <glob.h>
#include <stdio.h>
#include <string.h>

static Buffer read_file(const char *folder, const char *name)
{
    char path[512];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    Buffer bytes = {0};
    uint8_t piece[4096];
    for (size_t size; (size = fread(piece, 1, sizeof piece, file)) > 0;)
        buffer_add(&bytes, (Bytes){piece, size});
    fclose(file);
    return bytes;
}

/* Later releases may add fields. */
static void assert_holds(const cJSON *actual, const cJSON *expected, const char *name)
{
    if (expected->child == NULL && !cJSON_Compare(actual, expected, true))
        fail_msg("%s differs", name);
    int index = 0;
    for (const cJSON *part = expected->child; part != NULL; part = part->next, index++) {
        if (cJSON_IsArray(expected))
            assert_holds(cJSON_GetArrayItem(actual, index), part, name);
        else
            assert_holds(cJSON_GetObjectItemCaseSensitive(actual, part->string), part,
                         part->string);
    }
}

static void play(const char *folder, const cJSON *last_snapshot)
{
    static Replay replay;
    static AnyState state;
    static char json[MAX_SERVER_MESSAGE];
    Buffer file = read_file(folder, last_snapshot->string);
    assert_null(replay_open(&replay, buffer_bytes(&file), WORLDS));
    while (replay_next(&replay))
        assert_true(decoder_state(&replay.decoder, &state));
    assert_int_equal(replay.next_frame, json_number(last_snapshot, "tick"));
    assert_memory_equal(replay_player(&replay, 0).name.data, "Zoë", strlen("Zoë"));

    Text text = TEXT_IN(json);
    state_json_write(replay.decoder.world->fields, &state, &text);
    cJSON *shown = cJSON_Parse(json);
    assert_holds(shown, json_at(last_snapshot, "state"), "state");
    cJSON_Delete(shown);
    buffer_free(&file);
}

TEST(every_kept_replay_plays_to_its_end)
{
    glob_t folders;
    assert_int_equal(glob("tests/server/storage/fixtures/*", 0, NULL, &folders), 0);
    for (size_t i = 0; i < folders.gl_pathc; i++) {
        Buffer text = read_file(folders.gl_pathv[i], "expected.json");
        cJSON *expected = cJSON_ParseWithLength((const char *)text.data, text.size);
        const cJSON *replays = json_at(expected, "replays");
        assert_non_null(replays->child);
        for (const cJSON *replay = replays->child; replay != NULL; replay = replay->next)
            play(folders.gl_pathv[i], replay);
        cJSON_Delete(expected);
        buffer_free(&text);
    }
    globfree(&folders);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_kept_replay_plays_to_its_end)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
