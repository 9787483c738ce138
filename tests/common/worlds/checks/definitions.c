#include "tests/common/worlds/checks/definitions.h"

#include "common/scenes.h"
#include "common/worlds.h"

#include <stdio.h>
#include <string.h>

static const char *asset_folder = "assets";

void definitions_set_asset_folder(const char *folder)
{
    asset_folder = folder;
}

static void has_a_scene(const World *world)
{
    REQUIRE(scenes_find(world) != NULL, "no entry of SCENES has this world");
}

#define REQUIRE_MEMBER(member) REQUIRE(scene->member != NULL, "its scene has no `" #member "`")

static void is_complete(const Scene *scene)
{
    REQUIRE(worlds_find(scene->world->name, scene->world->mode) == scene->world,
            "it has a scene, but is not in WORLDS");
    REQUIRE_MEMBER(title);
    REQUIRE_MEMBER(blurb);
    REQUIRE_MEMBER(keys_hint);
    REQUIRE_MEMBER(touch_hint);
    REQUIRE_MEMBER(bounds);
    REQUIRE_MEMBER(bodies);
    REQUIRE_MEMBER(draw_ground);
    REQUIRE_MEMBER(draw);
    REQUIRE_MEMBER(events);
    REQUIRE_MEMBER(status);
    REQUIRE_MEMBER(steer);
}

static void check_asset(const char *name)
{
    char path[4096];
    char head[12] = {0};
    (void)snprintf(path, sizeof path, "%s/%s", asset_folder, name);
    FILE *file = fopen(path, "rb");
    REQUIRE(file != NULL, "its scene lists \"%s\", which is no PNG or WAV file in assets/", name);
    size_t size = fread(head, 1, sizeof head, file);
    (void)fclose(file);

    bool is_picture = strstr(name, ".png") != NULL;
    bool sound = is_picture ? memory_equal(head, "\x89PNG\r\n", 6)
                            : memory_equal(head, "RIFF", 4) && memory_equal(head + 8, "WAVE", 4);
    REQUIRE(size == sizeof head && sound, "assets/%s is not in the %s format", name,
            is_picture ? "PNG" : "WAV");
}

static void has_its_assets(const Scene *scene)
{
    for (size_t i = 0; i < MAX_ASSETS && scene->assets[i] != NULL; i++)
        check_asset(scene->assets[i]);
}

const Check DEFINITION_CHECKS[] = {
    {"every scene is complete", .of_scene = is_complete},
    {"every world has a scene", .of_world = has_a_scene},
    {"every asset is there", .of_scene = has_its_assets},
    {0},
};
