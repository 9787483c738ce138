#include "tests/common/worlds/checks/hash_report.h"

#include "common/state.h"
#include "common/text.h"
#include "common/worlds.h"
#include "tests/support/crowd.h"

enum {
    TICKS = 30000,
    /* A new level forgets the last one's rounding, so states on the way count too. */
    TICKS_PER_SAMPLE = 100,
};

static uint64_t hash_of_run(const World *world)
{
    static Crowd crowd;
    uint64_t hash = 0;
    crowd_start(&crowd, world, 2024, world_max_players(world));
    for (int tick = 1; tick <= TICKS; tick++) {
        crowd_step(&crowd);
        if (tick % TICKS_PER_SAMPLE == 0)
            hash = 31 * hash + state_hash(world->fields, &crowd.state);
    }
    return hash;
}

#ifdef __wasm__
__attribute__((export_name("hash_report")))
#endif
const char *
hash_report(void)
{
    static char report[4096];
    Text text = TEXT_IN(report);
    for (const World *const *world = WORLDS; *world != NULL; world++) {
        text_add(&text, (*world)->name);
        text_add(&text, "/");
        text_add(&text, (*world)->mode);
        text_add(&text, " rules ");
        text_add_integer(&text, (*world)->rules);
        text_add(&text, " ticks ");
        text_add_integer(&text, TICKS);
        text_add(&text, " hash ");
        text_add_integer(&text, (int64_t)hash_of_run(*world));
        text_add(&text, "\n");
    }
    return report;
}
