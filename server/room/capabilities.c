#include "server/room/capabilities.h"

#include <stdio.h>
#include <string.h>

/* Any beyond the 64th share the last bit. */
static uint64_t bit_of(const World *const *worlds, const World *world)
{
    size_t index = 0;
    while (index < 63 && worlds[index] != world)
        index++;
    return UINT64_C(1) << index;
}

/* "NAME/MODE", where the slash may be left out with an empty mode. */
static bool names_world(const char *text, const World *world)
{
    size_t length = strlen(world->name);
    if (strncmp(text, world->name, length) != 0)
        return false;
    return text[length] == '/' ? string_equal(text + length + 1, world->mode)
                               : text[length] == '\0' && world->mode[0] == '\0';
}

Capabilities capabilities_of(const JoinMessage *join, bool binary, const World *const *worlds)
{
    Capabilities knows = {.binary = binary, .stated = join->knows != NULL};
    for (const cJSON *item = knows.stated ? join->knows->child : NULL; item; item = item->next) {
        knows.parties |= string_equal(item->valuestring, "party");
        for (const World *const *world = worlds; *world != NULL; world++)
            knows.worlds |= names_world(item->valuestring, *world) ? bit_of(worlds, *world) : 0;
    }
    knows.attended = knows.parties && !join->unattended;
    return knows;
}

Denial capabilities_check(Capabilities capabilities, const World *const *worlds, const World *world,
                          bool watches)
{
    if (!capabilities.binary || world == NULL ||
        (capabilities.stated ? (capabilities.worlds & bit_of(worlds, world)) != 0
                             : watches || world->seconds == 0))
        return (Denial){0};
    Denial denial = {.code = "unsupported"};
    snprintf(denial.sentence, sizeof denial.sentence,
             "This client cannot play %s%s%s. Update it, or open the room in a browser.",
             world->name, world->mode[0] != '\0' ? " in mode " : "", world->mode);
    return denial;
}
