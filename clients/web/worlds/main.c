/*
 * list-worlds MODULE...: prints what the page knows of each scene before it has fetched its code,
 * as one JSON object a line. The nth scene is in the nth module, and any further ones in the last.
 * The build runs this, and joins the lines into worlds.json.
 */
#include "clients/core/net/json.h"
#include "common/scenes.h"
#include "common/text.h"

#include <stdio.h>
#include <stdlib.h>

static void add_string(Text *text, const char *key, const char *value)
{
    json_add_string(text, key);
    text_add(text, ":");
    json_add_string(text, value);
    text_add(text, ",");
}

static bool print_scene(const Scene *scene, const char *module)
{
    const World *world = scene->world;
    char strings[4096];
    Text text = TEXT_IN(strings);
    add_string(&text, "world", world->name);
    add_string(&text, "mode", world->mode);
    add_string(&text, "module", module);
    add_string(&text, "title", scene->title);
    add_string(&text, "blurb", scene->blurb);
    if (scene->place != NULL)
        text_add(&text, "\"hasPicture\":true,");
    if (text.cut) {
        (void)fprintf(stderr, "The title and blurb of \"%s\" are too long.\n", world->name);
        return false;
    }
    return printf("{%s\"minPlayers\":%u,\"maxPlayers\":%u,\"seconds\":%u,\"scored\":%d,"
                  "\"crowd\":%d,\"demo\":%d}\n",
                  strings, world_min_players(world), world_max_players(world), world->seconds,
                  world_has_outcome(world), world->panels != NULL, scene_has_demo(scene)) > 0;
}

int main(int argc, char **argv)
{
    for (int i = 0; SCENES[i] != NULL; i++) {
        if (!print_scene(SCENES[i], argv[i + 1 < argc ? i + 1 : argc - 1]))
            return EXIT_FAILURE;
    }
    return fflush(stdout) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
