#include "server/sim/replay_writer.h"

#include "proto/replay.h"
#include "server/base/allocate.h"
#include "server/base/json_print.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    MAX_GAMES = 1000,
    MAX_FILE_MIB = 64,
    BLOCK_FRAMES = TICKS_PER_SECOND,
    KEYFRAME_FRAMES = 5 * TICKS_PER_SECOND,
    PATH_SIZE = PATH_MAX + sizeof "-1000",
};

struct ReplayWriter {
    const char *first_path;
    char path[PATH_SIZE]; /* of the newest file */
    uint32_t games;
    bool failed; /* nothing more is written then */
    JsonProblem problem;

    FILE *file; /* NULL between games */
    size_t size;
    uint32_t frames;
    Buffer block;
    History history;
    AnyState images[HISTORY_IMAGES];
    uint8_t scratch[MAX_RECORD_SIZE];
};

static bool fail_with_errno(JsonProblem *problem, const char *path)
{
    return json_fail(problem, NULL, "cannot write the replay %s: %s", path, strerror(errno));
}

/* Arguments in the wrong order must not cost anyone their scenario. */
static bool may_replace(const char *path, JsonProblem *problem)
{
    struct stat status;
    if (stat(path, &status) != 0 || (S_ISREG(status.st_mode) && status.st_size == 0))
        return true;
    char start[REPLAY_SIGNATURE_SIZE] = {0};
    FILE *file = S_ISREG(status.st_mode) ? fopen(path, "rb") : NULL;
    bool is_replay = file != NULL && fread(start, sizeof start, 1, file) == 1 &&
                     memory_equal(start, REPLAY_SIGNATURE, sizeof start);
    if (file != NULL)
        (void)fclose(file);
    return is_replay ||
           json_fail(problem, NULL, "%s is there already, and is not a replay; choose another name",
                     path);
}

static bool can_write(const char *path, JsonProblem *problem)
{
    bool was_there = access(path, F_OK) == 0;
    FILE *file = fopen(path, "ab");
    if (file == NULL)
        return fail_with_errno(problem, path);
    (void)fclose(file);
    if (!was_there)
        unlink(path);
    return true;
}

ReplayWriter *replay_writer_create(const char *path, JsonProblem *problem)
{
    if (!may_replace(path, problem) || !can_write(path, problem))
        return NULL;
    ReplayWriter *writer = allocate(sizeof *writer);
    writer->first_path = path;
    return writer;
}

void replay_writer_destroy(ReplayWriter *writer)
{
    if (writer == NULL)
        return;
    if (writer->file != NULL)
        (void)fclose(writer->file);
    buffer_free(&writer->block);
    free(writer);
}

static void close_file(ReplayWriter *writer)
{
    if (fclose(writer->file) != 0 && !writer->failed)
        writer->failed = !fail_with_errno(&writer->problem, writer->path);
    writer->file = NULL;
}

static void write_bytes(ReplayWriter *writer, Bytes bytes)
{
    writer->size += bytes.size;
    if (writer->failed)
        return;
    if (writer->size > (size_t)MAX_FILE_MIB << 20)
        writer->failed = !json_fail(&writer->problem, NULL,
                                    "%s is cut short, since a replay may have at most %d MiB",
                                    writer->path, MAX_FILE_MIB);
    else if (fwrite(bytes.data, bytes.size, 1, writer->file) != 1 || fflush(writer->file) != 0)
        writer->failed = !fail_with_errno(&writer->problem, writer->path);
}

static void add_record(ReplayWriter *writer, Bytes record)
{
    static const uint8_t blank_note[REPLAY_BLOCK_NOTE_SIZE];
    if (writer->block.size == 0)
        buffer_add(&writer->block, (Bytes){blank_note, sizeof blank_note});
    buffer_add(&writer->block, record);
}

static void write_block(ReplayWriter *writer)
{
    if (writer->block.size == 0)
        return;
    replay_seal_block(writer->block.data, writer->block.size);
    write_bytes(writer, buffer_bytes(&writer->block));
    writer->block.size = 0;
}

static void add_roster(ReplayWriter *writer, const GameResult *result)
{
    BitWriter note = record_begin(writer->scratch, MAX_RECORD_SIZE);
    bits_write(&note, NOTE_ROSTER, 8);
    for (const Placing *row = result->places; row < result->places + result->count; row++) {
        bits_write_varint(&note, row->player);
        bits_write_varint(&note, row->bot ? ROSTER_FLAG_BOT : 0);
        bits_write_bytes(&note, bytes_of_string(row->name));
    }
    add_record(writer, record_end(&note, RECORD_NOTE));
}

static void add_result(ReplayWriter *writer, const GameResult *result)
{
    cJSON *json = cJSON_CreateObject();
    game_result_write(result, json);
    char *text = json_print(json);
    BitWriter note = record_begin(writer->scratch, MAX_RECORD_SIZE);
    bits_write(&note, NOTE_RESULT, 8);
    bits_write_bytes(&note, bytes_of_string(text));
    add_record(writer, record_end(&note, RECORD_NOTE));
    free(text);
}

/* The number goes before the extension. */
static void name_next_file(ReplayWriter *writer)
{
    const char *first = writer->first_path;
    const char *name = strrchr(first, '/') != NULL ? strrchr(first, '/') + 1 : first;
    const char *dot = strrchr(name, '.');
    const char *end = dot != NULL && dot != name ? dot : name + strlen(name);
    if (writer->games == 0)
        text_copy(writer->path, sizeof writer->path, first);
    else
        (void)snprintf(writer->path, sizeof writer->path, "%.*s-%u%s", (int)(end - first), first,
                       writer->games + 1, end);
}

static bool open_next_file(ReplayWriter *writer)
{
    if (writer->games == MAX_GAMES)
        return json_fail(&writer->problem, NULL, "only the first %d games were saved as replays",
                         MAX_GAMES);
    name_next_file(writer);
    if (!may_replace(writer->path, &writer->problem))
        return false;
    writer->file = fopen(writer->path, "wb");
    return writer->file != NULL || fail_with_errno(&writer->problem, writer->path);
}

static void begin_game(ReplayWriter *writer, const Scenario *scenario)
{
    writer->failed = !open_next_file(writer);
    if (writer->failed)
        return;
    const World *world = scenario->world;
    writer->games++;
    writer->size = 0;
    writer->frames = 1;
    writer->history =
        history_at_rest(world->fields, world->state_size, writer->images, &scenario->state);
    write_bytes(writer, bytes_of_string(REPLAY_SIGNATURE));
    write_bytes(writer, (Bytes){(uint8_t[]){REPLAY_VERSION}, 1});
    GameResult result;
    scenario_result(scenario, &result);
    add_record(writer, field_table_write(world, writer->scratch));
    add_roster(writer, &result);
    add_record(writer, history_write_keyframe(&writer->history, writer->scratch));
    write_block(writer);
}

static void end_game(ReplayWriter *writer, const Scenario *scenario)
{
    if (world_has_outcome(scenario->world)) {
        GameResult result;
        scenario_result(scenario, &result);
        add_result(writer, &result);
    }
    write_block(writer);
    close_file(writer);
}

static void add_frame(ReplayWriter *writer, const Scenario *scenario)
{
    if (scenario->fault[0] != '\0') {
        write_block(writer);
        close_file(writer);
        writer->failed =
            !json_fail(&writer->problem, NULL, "%s ends before tick %u, whose state is not valid",
                       writer->path, scenario->tick);
        return;
    }
    Bytes record = history_write_delta(&writer->history, &scenario->state, writer->scratch);
    if (writer->frames % KEYFRAME_FRAMES == 0)
        record = history_write_keyframe(&writer->history, writer->scratch);
    add_record(writer, record);
    if (++writer->frames % BLOCK_FRAMES == 0)
        write_block(writer);
    if (writer->failed || scenario_is_over(scenario))
        end_game(writer, scenario);
}

static void hear(void *context, const Scenario *scenario, ScenarioMoment moment)
{
    ReplayWriter *writer = context;
    bool is_open = writer->file != NULL;
    if (moment == SCENARIO_BEFORE_STEP && !is_open && !writer->failed &&
        !scenario_is_over(scenario))
        begin_game(writer, scenario);
    else if (moment == SCENARIO_AFTER_STEP && is_open)
        add_frame(writer, scenario);
    else if (moment == SCENARIO_LEAVING && is_open)
        end_game(writer, scenario);
}

ScenarioListener replay_writer_listener(ReplayWriter *writer)
{
    return (ScenarioListener){hear, writer};
}

bool replay_writer_report(const ReplayWriter *writer, JsonProblem *problem)
{
    if (writer->failed)
        return json_fail(problem, NULL, "%s", writer->problem.message);
    if (writer->games == 0)
        return json_fail(problem, NULL, "no tick was played, so %s was not written",
                         writer->first_path);
    if (writer->games == 1)
        (void)fprintf(stderr, "Saved %s.", writer->path);
    else
        (void)fprintf(stderr, "Saved %u games, from %s to %s.", writer->games, writer->first_path,
                      writer->path);
    (void)fprintf(stderr,
                  " To watch, start the server (%s), open its page, and press \"Open a replay\".\n",
                  program_invocation_name);
    return true;
}
