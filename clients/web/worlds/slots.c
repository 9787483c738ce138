/*
 * The page's WORLDS and SCENES. A program starts with none. core/worlds.js declares each that the
 * build has, which takes a slot, and later installs its code from a module. A slot never moves, so
 * a pointer to a scene that was taken before its code came is good afterwards.
 */
#include "clients/web/wasm.h"
#include "common/draw/scene.h"
#include "common/text.h"
#include "proto/protocol.h"

typedef struct Slot {
    World world;
    Scene scene;
    char name[WORLD_NAME_SIZE], mode[WORLD_NAME_SIZE], title[STATUS_TEXT_SIZE];
} Slot;

static Slot slots[MAX_WORLDS];
static uint32_t slot_count;

/* Everywhere else these are constant. They are complete before a client is created. */
const World *WORLDS[MAX_WORLDS + 1];
const Scene *SCENES[MAX_WORLDS + 1];

EXPORT(declare) const Scene *slots_declare(const char *name, const char *mode, const char *title)
{
    Slot *slot = &slots[slot_count];
    text_copy(slot->name, sizeof slot->name, name);
    text_copy(slot->mode, sizeof slot->mode, mode);
    text_copy(slot->title, sizeof slot->title, title);
    slot->world = (World){.name = slot->name, .mode = slot->mode};
    slot->scene = (Scene){.world = &slot->world, .title = slot->title};
    SCENES[slot_count] = &slot->scene;

    /* world_find takes the mode "" for the first of that name, wherever the lobby shows it. */
    uint32_t place = slot_count++;
    for (; place > 0 && mode[0] == '\0'; place--)
        WORLDS[place] = WORLDS[place - 1];
    WORLDS[place] = &slot->world;
    return &slot->scene;
}

/* `scenes` is a module's list, which ends in NULL. */
EXPORT(install) void slots_install(const Scene *const *scenes)
{
    for (; *scenes != NULL; scenes++) {
        const World *world = (*scenes)->world;
        for (Slot *slot = slots; slot < slots + slot_count; slot++) {
            if (!string_equal(slot->name, world->name) || !string_equal(slot->mode, world->mode))
                continue;
            slot->world = *world;
            slot->scene = **scenes;
            slot->scene.world = &slot->world;
        }
    }
}

EXPORT(reserve) uintptr_t slots_reserve(size_t size)
{
    return reserve_pages(size);
}
