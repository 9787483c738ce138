#include "server/hub/moderation.h"

#include <stdio.h>

#include "proto/json/json_keys.h"
#include "server/base/names.h"
#include "server/hub/session.h"

const char *moderation_bar(const Session *session)
{
    const Moderator *moderator = &session->hub->moderator;
    return moderator->bar != NULL
               ? moderator->bar(moderator->context, session->address, session->room_name)
               : NULL;
}

void moderation_turn_out(Session *session, const char *sentence, double now_ms)
{
    if (session->closed)
        return;
    session_refuse(session, REFUSAL_OPERATOR, "kicked", sentence);
    session_close(session, CLOSE_KICKED, "kicked", now_ms);
}

/* `text` may be NULL. It is judged as it will be shown, since a cut can make a word of a part. */
static bool allows(Session *session, const char *text, const char *code, const char *what)
{
    const Moderator *moderator = &session->hub->moderator;
    if (text == NULL || moderator->blocks == NULL)
        return true;
    char shown[NAME_SIZE];
    if (string_equal(what, "name"))
        name_tidy(text, session->hub->def.limits.name_characters, TEXT_IN(shown));
    else
        name_tidy(text, MAX_TITLE_CHARACTERS, text_in(shown, TITLE_SIZE));
    if (!moderator->blocks(moderator->context, shown))
        return true;
    char sentence[128];
    snprintf(sentence, sizeof sentence,
             "That %s holds a word that this server does not allow. Choose another.", what);
    session_refuse(session, REFUSAL_BLOCKED_WORD, code, sentence);
    return false;
}

bool moderation_admits(Session *session, const JoinMessage *join, double now_ms)
{
    const char *bar = moderation_bar(session);
    if (bar != NULL) {
        moderation_turn_out(session, bar, now_ms);
        return false;
    }
    return join->spectator || allows(session, join->name, "blocked_name", "name");
}

bool moderation_allows_room(Session *session, const JoinMessage *join)
{
    return allows(session, session->room_name, "blocked_room", "room's name") &&
           allows(session, json_member_text(join->options, "title"), "blocked_room", "title");
}

bool moderation_allows_command(Session *session, const cJSON *message)
{
    const cJSON *options = cJSON_GetObjectItemCaseSensitive(message, "options");
    return allows(session, json_member_text(message, "name"), "bad_command", "name") &&
           allows(session, json_member_text(options, "title"), "bad_command", "title");
}
