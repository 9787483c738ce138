#include "server/room/party/options.h"

#include "common/state.h"
#include "proto/json/json_keys.h"
#include "proto/json/world_json.h"
#include "server/base/names.h"

static const Field OPTION_FIELDS[] = {
    NUMBER_FIELD("listed", PartyOptions, listed),
    NUMBER_FIELD("auto", PartyOptions, automatic, .initial = 1),
    NUMBER_FIELD("voting", PartyOptions, voting),
    NUMBER_FIELD("teams", PartyOptions, teams, .max = MAX_TEAMS),
    NUMBER_FIELD("bots", PartyOptions, bots, .max = MAX_SEATS),
    ENUM_FIELD("skill", PartyOptions, skill, SKILL_NAMES, .initial = SKILL_NORMAL),
    NUMBER_FIELD("intro_seconds", PartyOptions, intro_seconds, .max = 60, .initial = 8),
    NUMBER_FIELD("result_seconds", PartyOptions, result_seconds, .max = 60, .initial = 10),
    NUMBER_FIELD("minutes", PartyOptions, minutes, .max = MAX_MINUTES),
    END_OF_FIELDS,
};

PartyOptions options_default(void)
{
    PartyOptions options = {0};
    state_reset(OPTION_FIELDS, &options);
    return options;
}

static const char *bad_message(Text *fault, const char *sentence)
{
    text_add(fault, sentence);
    return "bad_message";
}

static const char *read_plan(const cJSON *rounds, const World *const *worlds, PartyPlan *plan,
                             Text *fault)
{
    int count = cJSON_IsArray(rounds) ? cJSON_GetArraySize(rounds) : 0;
    if (count < 1 || count > MAX_ROUNDS)
        return bad_message(fault, "the option \"rounds\" must be an array of 1 to 20 rounds");
    *plan = (PartyPlan){.chosen = true, .count = (uint32_t)count};
    for (int i = 0; i < count; i++) {
        char sentence[256];
        Text text = TEXT_IN(sentence);
        const char *code =
            round_read(cJSON_GetArrayItem(rounds, i), worlds, &plan->rounds[i], &text);
        if (code != NULL) {
            text_add(fault, "round ");
            text_add_integer(fault, i + 1);
            text_add(fault, ": ");
            text_add(fault, sentence);
            return code;
        }
    }
    return NULL;
}

static bool is_password(const char *text)
{
    if (text == NULL)
        return false;
    uint32_t characters = 0;
    for (Bytes rest = bytes_of_string(text); rest.size > 0; characters++)
        utf8_take(&rest);
    return characters <= MAX_PASSWORD_CHARACTERS;
}

const char *options_read(const cJSON *json, const World *const *worlds, PartyWish *wish,
                         Text *fault)
{
    PartyOptions *options = &wish->options;
    const cJSON *title = json_member(json, "title");
    const cJSON *password = json_member(json, "password");
    const cJSON *rounds = json_member(json, "rounds");
    if (title != NULL && !cJSON_IsString(title))
        return bad_message(fault, "the option \"title\" must be a string");
    if (password != NULL && !is_password(cJSON_GetStringValue(password)))
        return bad_message(fault,
                           "the option \"password\" must be a string of up to 64 characters");
    if (!options_json_read(OPTION_FIELDS, json, options, fault) ||
        !guest_options_read(json, &options->guests, fault))
        return "bad_message";

    if (title != NULL)
        name_tidy(title->valuestring, MAX_TITLE_CHARACTERS, TEXT_IN(options->title));
    wish->has_password = password != NULL;
    if (password != NULL)
        text_copy(wish->password, sizeof wish->password, password->valuestring);
    return rounds != NULL ? read_plan(rounds, worlds, &options->plan, fault) : NULL;
}

void options_write(const PartyOptions *options, cJSON *object)
{
    cJSON_AddStringToObject(object, "title", options->title);
    options_json_add(OPTION_FIELDS, options, object);
    guest_options_write(&options->guests, object);
}

cJSON *options_plan_json(const PartyPlan *plan, const uint32_t *order)
{
    cJSON *json = cJSON_CreateArray();
    for (uint32_t i = 0; i < plan->count; i++)
        cJSON_AddItemToArray(json, round_json(&plan->rounds[order != NULL ? order[i] : i]));
    return json;
}
