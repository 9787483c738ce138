#include "server/hub/doorkeeping.h"

#include <stdio.h>

#include "server/base/names.h"
#include "server/hub/replies.h"
#include "server/hub/session.h"

const char *doorkeeping_bar(const Hub *hub, const Session *session)
{
    const Doorkeeper *keeper = &hub->doorkeeper;
    return keeper->bar != NULL ? keeper->bar(keeper->context, session->address, session->room_name)
                               : NULL;
}

void doorkeeping_turn_out(Hub *hub, Session *session, const char *sentence, double now_ms)
{
    if (session->closed)
        return;
    reply_error(hub, session, REFUSAL_OPERATOR, "kicked", sentence);
    session_close(hub, session, CLOSE_KICKED, "kicked", now_ms);
}

/* `text` may be NULL. It is judged as it will be shown, since a cut can make a word of a part. */
static bool allows(Hub *hub, Session *session, const char *text, const char *code, const char *what)
{
    const Doorkeeper *keeper = &hub->doorkeeper;
    if (text == NULL || keeper->blocks == NULL)
        return true;
    char shown[NAME_SIZE];
    if (string_equal(what, "name"))
        name_tidy(text, hub->def.limits.name_characters, TEXT_IN(shown));
    else
        name_tidy(text, MAX_TITLE_CHARACTERS, text_in(shown, TITLE_SIZE));
    if (!keeper->blocks(keeper->context, shown))
        return true;
    char sentence[128];
    snprintf(sentence, sizeof sentence,
             "That %s holds a word that this server does not allow. Choose another.", what);
    reply_error(hub, session, REFUSAL_BLOCKED_WORD, code, sentence);
    return false;
}

static const char *string_in(const cJSON *object, const char *key)
{
    return cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(object, key));
}

bool doorkeeping_admits(Hub *hub, Session *session, const JoinMessage *join, double now_ms)
{
    const char *bar = doorkeeping_bar(hub, session);
    if (bar != NULL) {
        doorkeeping_turn_out(hub, session, bar, now_ms);
        return false;
    }
    return join->spectator || allows(hub, session, join->name, "blocked_name", "name");
}

bool doorkeeping_allows_room(Hub *hub, Session *session, const JoinMessage *join)
{
    return allows(hub, session, session->room_name, "blocked_room", "room's name") &&
           allows(hub, session, string_in(join->options, "title"), "blocked_room", "title");
}

bool doorkeeping_allows_command(Hub *hub, Session *session, const cJSON *message)
{
    const cJSON *options = cJSON_GetObjectItemCaseSensitive(message, "options");
    return allows(hub, session, string_in(message, "name"), "bad_command", "name") &&
           allows(hub, session, string_in(options, "title"), "bad_command", "title");
}
