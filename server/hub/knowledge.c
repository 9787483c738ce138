#include "server/hub/knowledge.h"

#include <stdio.h>

#include "common/worlds.h"
#include "server/hub/replies.h"

/* Any beyond the 64th share the last bit. */
static uint64_t bit_of(const World *const *world)
{
    return UINT64_C(1) << (world - WORLDS < 63 ? world - WORLDS : 63);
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

Knowledge knowledge_of(const JoinMessage *join)
{
    Knowledge knows = {.stated = join->knows != NULL};
    for (const cJSON *item = knows.stated ? join->knows->child : NULL; item; item = item->next) {
        knows.parties |= string_equal(item->valuestring, "party");
        for (const World *const *world = WORLDS; *world != NULL; world++)
            knows.worlds |= names_world(item->valuestring, *world) ? bit_of(world) : 0;
    }
    knows.news = join->news;
    knows.attended = knows.parties && !join->unattended;
    return knows;
}

bool session_can_play(const Session *session, const World *world, bool watches)
{
    if (!session->binary || world == NULL)
        return true;
    if (!session->knows.stated)
        return watches || world->seconds == 0;
    for (const World *const *known = WORLDS; *known != NULL; known++) {
        if (*known == world)
            return (session->knows.worlds & bit_of(known)) != 0;
    }
    return false;
}

bool session_check_world(Hub *hub, Session *session, const World *world, bool watches)
{
    if (session_can_play(session, world, watches))
        return true;
    char sentence[192];
    snprintf(sentence, sizeof sentence,
             "This client cannot play %s%s%s. Update it, or open the room in a browser.",
             world->name, world->mode[0] != '\0' ? " in mode " : "", world->mode);
    reply_error(hub, session, REFUSAL_BAD_MESSAGE, "unsupported", sentence);
    return false;
}
