#include "server/room/guest_options.h"

#include "common/sentence.h"
#include "proto/json/json_keys.h"
#include "proto/json/world_json.h"
#include "server/base/names.h"

static const Field SWITCHES[] = {
    NUMBER_FIELD("nicknames", GuestOptions, nicknames),
    NUMBER_FIELD("choose_teams", GuestOptions, choose_teams),
    END_OF_FIELDS,
};

static bool has_twin_teams(const GuestOptions *options)
{
    NameKey keys[MAX_TEAMS];
    for (int team = 0; team < MAX_TEAMS; team++) {
        const char *name = options->team_names[team];
        keys[team] = name[0] != '\0' ? name_key(name) : 0;
        for (int other = 0; other < team; other++) {
            if (keys[team] != 0 && keys[other] == keys[team])
                return true;
        }
    }
    return false;
}

/* Returns what is wrong, or NULL. */
static const char *read_team_names(const cJSON *names, GuestOptions *options)
{
    static const char MALFORMED[] = "the option \"team_names\" must be an array of up to 4 strings";
    if (!cJSON_IsArray(names) || cJSON_GetArraySize(names) > MAX_TEAMS)
        return MALFORMED;
    for (int team = 0; team < MAX_TEAMS; team++) {
        const cJSON *name = cJSON_GetArrayItem(names, team);
        if (name != NULL && !cJSON_IsString(name))
            return MALFORMED;
        name_tidy(name != NULL ? name->valuestring : "", MAX_TEAM_NAME_CHARACTERS,
                  TEXT_IN(options->team_names[team]));
    }
    return has_twin_teams(options) ? N_("Two teams cannot have the same name.") : NULL;
}

bool guest_options_read(const cJSON *json, GuestOptions *options, Text *fault)
{
    const cJSON *names = json_member(json, "team_names");
    const char *wrong = names != NULL ? read_team_names(names, options) : NULL;
    if (wrong != NULL)
        text_add(fault, wrong);
    return wrong == NULL && options_json_read(SWITCHES, json, options, fault);
}

void guest_options_write_team_names(const GuestOptions *options, cJSON *object)
{
    const char *names[MAX_TEAMS];
    int count = 0;
    for (int team = 0; team < MAX_TEAMS; team++) {
        names[team] = options->team_names[team];
        count = names[team][0] != '\0' ? team + 1 : count;
    }
    if (count > 0)
        cJSON_AddItemToObject(object, "team_names", cJSON_CreateStringArray(names, count));
}

void guest_options_write(const GuestOptions *options, cJSON *object)
{
    if (options->nicknames)
        cJSON_AddTrueToObject(object, "nicknames");
    if (options->choose_teams)
        cJSON_AddTrueToObject(object, "choose_teams");
    guest_options_write_team_names(options, object);
}

void guest_options_archive(GuestOptions *options, Archive *archive)
{
    archive_flag(archive, &options->nicknames);
    archive_flag(archive, &options->choose_teams);
    for (int team = 0; team < MAX_TEAMS; team++)
        archive_text(archive, options->team_names[team], TEAM_NAME_SIZE);
}
