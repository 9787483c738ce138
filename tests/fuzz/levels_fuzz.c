/* The level file reader, and the world's own reading of a packed set. */
#include <stdlib.h>
#include <string.h>

#include "common/text.h"
#include "common/worlds/breakout/arcade/arcade.h"
#include "server/levels/level_reader.h"
#include "server/levels/set_summary.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void require(bool holds)
{
    if (!holds)
        abort();
}

static void start_a_game(Bytes content)
{
    static Arcade game;
    world_start(&ARCADE_WORLD, &game, 1, content);
    world_join(&ARCADE_WORLD, &game, 0);
    for (int level = 0; level < 3; level++) {
        require(world_check(&ARCADE_WORLD, &game) == NULL);
        game.phase = BREAKOUT_CLEARED;
        game.phase_tick = game.base.tick - BREAKOUT_RESULT_TICKS;
        world_step(&ARCADE_WORLD, &game, content);
    }
}

/* Whatever the reader accepts, the world must read to its last byte, and pack the same again. */
static void read_back(Bytes content)
{
    for (Bytes rest = level_set_open(content); rest.size > 0;) {
        const uint8_t *start = rest.data;
        Level level;
        require(level_set_take(&rest, &level));
        uint8_t buffer[MAX_PACKED_LEVEL];
        Bytes packed = level_pack(&level, buffer);
        require(start + packed.size == rest.data && memcmp(start, packed.data, packed.size) == 0);
    }
    cJSON *summary = set_summary_create("set", "host", content);
    set_summary_add_preview(summary, content);
    cJSON_Delete(summary);
    start_a_game(content);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Bytes input = {data, size};
    if (level_set_open(input).size > 0)
        start_a_game(input);

    LevelProblem problem;
    Bytes content = level_reader_read_text(input, "set", true, &problem);
    if (content.size > 0)
        read_back(content);
    else
        require(strncmp(problem.message, "set:", 4) == 0 &&
                utf8_valid(bytes_of_string(problem.message)));
    level_reader_free(content);
    return 0;
}
