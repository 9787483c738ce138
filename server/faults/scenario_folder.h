/* Where the scenarios of faults are kept: `faults` in the data folder, or without one a folder of
 * this user's in the temporary folder. It is made when it is first needed. Files are written on the
 * thread pool, one at a time, and the log says where each went. */
#pragma once

#include <limits.h>
#include <stdbool.h>
#include <uv.h>

enum {
    MAX_SCENARIOS = 32, /* in the folder, and waiting for it; the oldest file gives way */
    SCENARIO_NAME_SIZE = 128,
};

typedef struct WaitingScenario {
    char name[SCENARIO_NAME_SIZE];
    char *text;
    const void *kind;
} WaitingScenario;

typedef struct ScenarioFolder {
    uv_loop_t *loop;
    char path[PATH_MAX];
    bool is_shared; /* its parent is, with other users */
    uv_work_t work;
    int error; /* of the write that has just ended */
    uint32_t count;
    WaitingScenario waiting[MAX_SCENARIOS]; /* the first is being written */
} ScenarioFolder;

/* `data` may be NULL. The folder must last until the loop has ended. */
void scenario_folder_start(ScenarioFolder *folder, uv_loop_t *loop, const char *data);

/* False while too many wait to be written, or one of that name does. */
bool scenario_folder_takes(const ScenarioFolder *folder, const char *name);
/* Replaces any file of that name, to which it adds ".json". It frees `text`. `kind` is as for
 * log_kind. */
void scenario_folder_write(ScenarioFolder *folder, const char *name, char *text, const void *kind);
