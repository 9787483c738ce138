#include "server/sim/scenario_levels.h"

#include "server/levels/catalogue.h"
#include "server/levels/content_file.h"

#include <limits.h>
#include <stdio.h>
#include <unistd.h>

static const JsonPath LEVELS = {.key = "levels"};

static bool load_file(Scenario *scenario, const char *path, JsonProblem *problem)
{
    const ContentKind *kind = world_content_kind(scenario->world);
    LevelProblem fault = {""};
    Bytes content = kind == &LBREAKOUT2_LEVELS ? level_reader_read_file(path, true, &fault)
                                               : content_file_read(kind, path, &fault);
    if (content.size == 0)
        return json_fail(problem, &LEVELS, "%s", fault.message);
    if (fault.message[0] != '\0')
        (void)fprintf(stderr, "reading past a slip in %s\n", fault.message);
    buffer_add(&scenario->content, content);
    level_reader_free(content);
    return true;
}

static bool load_set(Scenario *scenario, const char *name)
{
    const World *const worlds[] = {scenario->world, NULL};
    Catalogue *catalogue = catalogue_create(&(CatalogueDef){.worlds = worlds});
    buffer_add(&scenario->content,
               catalogue_content(catalogue, world_content_kind(scenario->world), name));
    catalogue_destroy(catalogue);
    return scenario->content.size > 0;
}

bool scenario_load_levels(Scenario *scenario, const char *name, const char *folder,
                          JsonProblem *problem)
{
    if (world_content_kind(scenario->world) == NULL)
        return json_fail(problem, &LEVELS, "this world takes none");
    if (name == NULL || name[0] == '\0' || folder == NULL)
        return json_fail(problem, &LEVELS, "must be a file's path, or a set's name");

    char path[PATH_MAX];
    (void)snprintf(path, sizeof path, "%s%s%s", name[0] == '/' ? "" : folder,
                   name[0] == '/' ? "" : "/", name);
    bool loaded = access(path, F_OK) == 0
                      ? load_file(scenario, path, problem)
                      : load_set(scenario, name) ||
                            json_fail(problem, &LEVELS, "there is no file %s, and no set called %s",
                                      path, name);
    if (loaded) {
        /* Text reaches a world with a NUL after it, as it does in a room. */
        buffer_add(&scenario->content, (Bytes){(const uint8_t *)"", 1});
        scenario->content.size--;
    }
    return loaded;
}
