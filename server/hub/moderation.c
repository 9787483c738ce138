#include "server/hub/moderation.h"

#include "common/sentence.h"
#include "proto/json/json_keys.h"
#include "server/base/names.h"
#include "server/hub/session.h"

static const char BLOCKED_NAME[] =
    N_("That name holds a word that this server does not allow. Choose another.");
static const char BLOCKED_ROOM[] =
    N_("That room's name holds a word that this server does not allow. Choose another.");
static const char BLOCKED_TEAM[] =
    N_("That team's name holds a word that this server does not allow. Choose another.");
static const char BLOCKED_TITLE[] =
    N_("That title holds a word that this server does not allow. Choose another.");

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
static bool allows(Session *session, const char *text, const char *code, const char *sentence)
{
    const Moderator *moderator = &session->hub->moderator;
    if (text == NULL || moderator->blocks == NULL)
        return true;
    char shown[NAME_SIZE];
    if (sentence == BLOCKED_NAME)
        name_tidy(text, session->hub->def.limits.name_characters, TEXT_IN(shown));
    else if (sentence == BLOCKED_TEAM)
        name_tidy(text, MAX_TEAM_NAME_CHARACTERS, text_in(shown, TEAM_NAME_SIZE));
    else
        name_tidy(text, MAX_TITLE_CHARACTERS, text_in(shown, TITLE_SIZE));
    if (!moderator->blocks(moderator->context, shown))
        return true;
    session_refuse(session, REFUSAL_BLOCKED_WORD, code, sentence);
    return false;
}

static bool allows_options(Session *session, const cJSON *options, const char *code)
{
    bool allowed = allows(session, json_member_text(options, "title"), code, BLOCKED_TITLE);
    for (int team = 0; allowed && team < MAX_TEAMS; team++) {
        const cJSON *name = cJSON_GetArrayItem(json_member(options, "team_names"), team);
        allowed = allows(session, cJSON_GetStringValue(name), code, BLOCKED_TEAM);
    }
    return allowed;
}

bool moderation_admits(Session *session, const JoinMessage *join, double now_ms)
{
    const char *bar = moderation_bar(session);
    if (bar != NULL) {
        moderation_turn_out(session, bar, now_ms);
        return false;
    }
    return join->spectator || allows(session, join->name, "blocked_name", BLOCKED_NAME);
}

bool moderation_allows_room(Session *session, const JoinMessage *join)
{
    return allows(session, session->room_name, "blocked_room", BLOCKED_ROOM) &&
           allows_options(session, join->options, "blocked_room");
}

bool moderation_allows_command(Session *session, const cJSON *message)
{
    const cJSON *options = cJSON_GetObjectItemCaseSensitive(message, "options");
    return allows(session, json_member_text(message, "name"), "bad_command", BLOCKED_NAME) &&
           allows_options(session, options, "bad_command");
}
