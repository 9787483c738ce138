#include "server/room/party/commands.h"
#include "server/room/panels.h"

#include <stdio.h>
#include <string.h>

#include "common/sentence.h"
#include "proto/json/json_keys.h"
#include "server/room/access.h"
#include "server/room/moderation.h"
#include "server/room/nicknames.h"
#include "server/room/party/attendance.h"
#include "server/room/party/flow.h"
#include "server/room/party/plan.h"
#include "server/room/seating.h"
#include "server/room/tables.h"

typedef struct HostCommand {
    Room *room;
    Party *party;
    const cJSON *message;
    Guest *guest; /* for a command that names one */
} HostCommand;

static const Denial DONE = {0};

static const cJSON *argument(const HostCommand *command, const char *key)
{
    return json_member(command->message, key);
}

static Denial find_guest(const HostCommand *command, const char *key, bool removed, Guest **guest)
{
    const cJSON *number = argument(command, key);
    if (!cJSON_IsNumber(number)) {
        Denial denial = {.code = "bad_message"};
        snprintf(denial.sentence, sizeof denial.sentence, "\"%s\" must be a guest's number", key);
        return denial;
    }
    *guest = guests_find(&command->room->guests, (uint32_t)number->valueint);
    if (*guest != NULL && (*guest)->id == number->valuedouble && (*guest)->removed == removed)
        return DONE;
    return deny("bad_command", N_("There is no such guest."));
}

static Denial obey_start(const HostCommand *command)
{
    const Party *party = command->party;
    if (party->phase == PARTY_PLAY)
        return deny("bad_command", N_("This round has begun already."));
    if (party_is_under_way(party))
        party_go_on(command->room);
    else if (command->room->guests.connected == 0 && party->options.bots == 0)
        return deny("bad_command", N_("Nobody is here to play. Wait for a guest, or add bots."));
    else
        party_start(command->room);
    return DONE;
}

static Denial obey_skip(const HostCommand *command)
{
    party_skip(command->room);
    return DONE;
}

static Denial obey_end(const HostCommand *command)
{
    party_end(command->room);
    return DONE;
}

static Denial obey_reset(const HostCommand *command)
{
    Room *room = command->room;
    party_end(room);
    party_forget_everyone(room);
    room->access.locked = false;
    party_return_to_waiting(room);
    return DONE;
}

static void note_deletion(RunInfo *info, const char *id)
{
    text_copy(info->deleted_id, sizeof info->deleted_id, id);
    info->version++;
}

/* Ends the run, and forgets its points, its heats and the guests who have gone. */
static void delete_present_run(Room *room)
{
    RunInfo *info = &party_of(room)->info;
    if (info->has_results)
        note_deletion(info, info->id);
    info->has_results = false;
    party_forget_the_absent(room);
    party_return_to_waiting(room);
    party_end(room);
}

static bool delete_earlier_run(Room *room, const char *id)
{
    Party *party = party_of(room);
    EarlierRun *runs = (EarlierRun *)party->earlier.data;
    for (size_t i = 0, count = party->earlier.size / sizeof *runs; i < count; i++) {
        char its_id[PARTY_ID_SIZE];
        party_run_id(room, runs[i].number, its_id);
        if (string_equal(its_id, id)) {
            ARRAY_REMOVE(runs, count, i);
            party->earlier.size -= sizeof *runs;
            note_deletion(&party->info, id);
            return true;
        }
    }
    return false;
}

bool party_delete_results(Room *room, const char *id)
{
    const RunInfo *info = &party_of(room)->info;
    if (!info->has_results || !string_equal(id, info->id))
        return delete_earlier_run(room, id);
    delete_present_run(room);
    return true;
}

static Denial obey_delete(const HostCommand *command)
{
    const cJSON *id = argument(command, "results_id");
    if (id != NULL)
        return cJSON_IsString(id) && delete_earlier_run(command->room, id->valuestring)
                   ? DONE
                   : deny("bad_command", N_("This party has no earlier run with those results."));
    if (command->party->phase != PARTY_FINISHED)
        return deny("bad_command", N_("Results can be deleted once the party has finished."));
    delete_present_run(command->room);
    return DONE;
}

static Denial obey_kick(const HostCommand *command)
{
    moderation_remove(command->room, command->guest,
                      N_("The host has removed you from this party."));
    return DONE;
}

static Denial obey_readmit(const HostCommand *command)
{
    Guest *guest = NULL;
    Denial denial = find_guest(command, "guest", true, &guest);
    if (denial.code == NULL && party_is_full(command->room))
        return deny("bad_command", N_("The party is full."));
    if (denial.code == NULL)
        moderation_readmit(command->room, guest);
    return denial;
}

static Denial obey_rename(const HostCommand *command)
{
    const char *wish = cJSON_GetStringValue(argument(command, "name"));
    bool nicknames = command->room->guest_options.nicknames;
    if (nicknames && argument(command, "name") != NULL)
        return deny("bad_command", N_("This party has nicknames, so no name can be typed."));
    if (!nicknames && wish == NULL)
        return deny("bad_message", "\"name\" must be a string");
    char name[NAME_SIZE];
    if (nicknames)
        nickname_at_random(command->room, name);
    else
        name_tidy(wish, command->room->environment->limits.name_characters, TEXT_IN(name));
    moderation_rename(command->room, command->guest, name);
    return DONE;
}

static Denial obey_hand_over(const HostCommand *command)
{
    Guest *newcomer = NULL;
    Denial denial = find_guest(command, "to", false, &newcomer);
    if (denial.code != NULL)
        return denial;
    if (command->guest->connection != NULL || newcomer->connection == NULL)
        return deny("bad_command",
                    N_("A place can pass only from a guest who is away to one who is here."));
    if (command->guest->queue_place != 0)
        return deny("bad_command", N_("That guest has no place yet."));
    party_hand_over(command->room, command->guest, newcomer);
    return DONE;
}

static Denial obey_promote(const HostCommand *command)
{
    Guest *guest = command->guest;
    if (guest->connection == NULL)
        return deny("bad_command", N_("That guest is away just now."));
    char token[TOKEN_SIZE];
    access_add_host(command->room, guest->id, token);
    guest->hosts = true;
    command->room->environment->listener.promoted(guest->connection, token);
    return DONE;
}

static bool plays_alike(const PartyOptions *a, const PartyOptions *b)
{
    bool alike = a->teams == b->teams && a->plan.count == b->plan.count &&
                 a->minutes == b->minutes && a->guests.nicknames == b->guests.nicknames &&
                 a->guests.choose_teams == b->guests.choose_teams;
    if (a->minutes > 0) /* the rounds have what these leave */
        alike &= a->intro_seconds == b->intro_seconds && a->result_seconds == b->result_seconds;
    for (uint32_t i = 0; alike && i < a->plan.count; i++)
        alike = round_equal(&a->plan.rounds[i], &b->plan.rounds[i]);
    return alike;
}

static bool names_teams_alike(const GuestOptions *a, const GuestOptions *b)
{
    bool alike = true;
    for (int team = 0; team < MAX_TEAMS; team++)
        alike &= string_equal(a->team_names[team], b->team_names[team]);
    return alike;
}

static Denial check_rounds(const Room *room, const PartyOptions *options)
{
    const PartyPlan *plan = &options->plan;
    Denial denial = DONE;
    for (uint32_t i = 0; i < plan->count && denial.code == NULL; i++) {
        const Round *round = &plan->rounds[i];
        denial = room_check_seats_for_teams(round_seats(round),
                                            round_setup(round, options->teams).teams);
        if (denial.code == NULL)
            denial = room_check_levels(room->environment, round->world, round->levels);
    }
    return denial;
}

static void drop_unused_levels(PartyPlan *plan)
{
    for (Round *round = plan->rounds; round < plan->rounds + plan->count; round++) {
        if (world_content_kind(round->world) == NULL)
            round->levels[0] = '\0';
    }
}

/* Reads the options over the party's own, and checks what is new in them. */
static Denial read_wish(const Room *room, const cJSON *json, PartyWish *wish)
{
    Denial denial = {0};
    Text fault = TEXT_IN(denial.sentence);
    *wish = (PartyWish){.options = party_of(room)->options};
    denial.code = options_read(json, room->environment->worlds, wish, &fault);
    if (denial.code == NULL && !plays_alike(&wish->options, &party_of(room)->options))
        denial = check_rounds(room, &wish->options);
    if (denial.code != NULL)
        return denial;
    drop_unused_levels(&wish->options.plan);

    PartyOptions fitted = wish->options;
    if (!plan_fit(&fitted, room->environment->worlds))
        return deny("bad_message",
                    N_("These rounds do not fit in so few minutes, with their intros "
                       "and results. Allow more minutes, or play fewer rounds."));
    /* The server's own plan is made anew only in the waiting room, as it may have a final now. */
    if (fitted.plan.chosen)
        wish->options = fitted;
    return DONE;
}

static void deal_teams(Room *room, uint32_t teams)
{
    uint32_t dealt[2] = {0};
    EACH_GUEST (guest, &room->guests) {
        guest->team = teams > 0 ? dealt[guest_takes_part(room, guest)]++ % teams : 0;
        guest->chose_team = false;
    }
}

Denial party_configure(Room *room, const cJSON *json)
{
    Party *party = party_of(room);
    PartyWish wish;
    Denial denial = read_wish(room, json, &wish);
    if (denial.code != NULL)
        return denial;
    bool replanned = room->table_count == 0 || !plays_alike(&wish.options, &party->options);
    if (replanned && party_is_under_way(party))
        return deny("bad_command",
                    N_("The rounds, the minutes, the teams and the nicknames are set "
                       "once a party has begun."));

    const GuestOptions *now = &wish.options.guests, *was = &party->options.guests;
    /* They would replace the names in the finished run's stored results. */
    replanned |= party->phase == PARTY_FINISHED && !names_teams_alike(now, was);
    if (wish.options.teams != party->options.teams || (was->choose_teams && !now->choose_teams))
        deal_teams(room, wish.options.teams);
    if (now->nicknames && !was->nicknames)
        nicknames_give_to_all(room);
    party->ballot += wish.options.voting != party->options.voting;
    party->options = wish.options;
    party->info.version++;
    if (wish.has_password)
        access_set_password(room, wish.password);
    if (replanned) {
        party_return_to_waiting(room);
        party_dismiss_the_unable(room);
    }
    party_apply_options(room);
    /* A game that has begun keeps its number of bots. */
    if (party_is_under_way(party) && table_state(first_table(room))->tick == 0)
        room->options.bots = party->options.bots;
    for (uint32_t table = 0; table < room->table_count; table++)
        table_set_bots(room->tables[table].table, room->options.bots, party->options.skill);
    return DONE;
}

static Denial obey_configure(const HostCommand *command)
{
    const cJSON *options = argument(command, "options");
    if (!cJSON_IsObject(options))
        return deny("bad_message", "\"options\" must be an object");
    return party_configure(command->room, options);
}

static Denial obey_bots(const HostCommand *command)
{
    cJSON *options = cJSON_CreateObject();
    cJSON_AddItemToObject(options, "bots", cJSON_Duplicate(argument(command, "bots"), false));
    cJSON_AddItemToObject(options, "skill", cJSON_Duplicate(argument(command, "skill"), false));
    Denial denial = cJSON_GetArraySize(options) > 0
                        ? party_configure(command->room, options)
                        : deny("bad_message", "give \"bots\", \"skill\" or both");
    cJSON_Delete(options);
    return denial;
}

static Denial obey_feature(const HostCommand *command)
{
    const cJSON *heat = argument(command, "heat");
    if (heat != NULL && !cJSON_IsNumber(heat))
        return deny("bad_message", "\"heat\" must be a heat's number");
    if (heat != NULL && (heat->valueint < 1 || heat->valueint > (int)room_heats(command->room) ||
                         heat->valueint != heat->valuedouble))
        return deny("bad_command", N_("This round has no such heat."));
    command->room->featured = heat != NULL ? (uint32_t)heat->valueint : 0;
    command->room->epoch++;
    return DONE;
}

/* Each of these pairs sets and clears one switch. */

static bool is_named(const HostCommand *command, const char *name)
{
    return string_equal(argument(command, "command")->valuestring, name);
}

static Denial obey_pause(const HostCommand *command)
{
    command->party->paused = is_named(command, "pause");
    command->room->epoch++;
    return DONE;
}

static Denial obey_lock(const HostCommand *command)
{
    command->room->access.locked = is_named(command, "lock");
    return DONE;
}

static Denial obey_hide_code(const HostCommand *command)
{
    command->party->code_hidden = is_named(command, "hide_code");
    command->room->epoch++;
    return DONE;
}

typedef enum Need {
    NEEDS_NOTHING,
    NEEDS_PLAY,
    NEEDS_GUEST,
} Need;

static const struct {
    const char *name;
    Denial (*obey)(const HostCommand *command);
    Need need;
} COMMANDS[] = {
    {"start", obey_start, NEEDS_NOTHING},
    {"pause", obey_pause, NEEDS_PLAY},
    {"resume", obey_pause, NEEDS_PLAY},
    {"skip", obey_skip, NEEDS_PLAY},
    {"feature", obey_feature, NEEDS_PLAY},
    {"end", obey_end, NEEDS_NOTHING},
    {"reset", obey_reset, NEEDS_NOTHING},
    {"delete", obey_delete, NEEDS_NOTHING},
    {"lock", obey_lock, NEEDS_NOTHING},
    {"unlock", obey_lock, NEEDS_NOTHING},
    {"kick", obey_kick, NEEDS_GUEST},
    {"readmit", obey_readmit, NEEDS_NOTHING},
    {"rename", obey_rename, NEEDS_GUEST},
    {"hand_over", obey_hand_over, NEEDS_GUEST},
    {"promote", obey_promote, NEEDS_GUEST},
    {"bots", obey_bots, NEEDS_NOTHING},
    {"hide_code", obey_hide_code, NEEDS_NOTHING},
    {"show_code", obey_hide_code, NEEDS_NOTHING},
    {"configure", obey_configure, NEEDS_NOTHING},
};

static Denial meet_need(HostCommand *command, Need need)
{
    if (need == NEEDS_PLAY && !party_is_under_way(command->party))
        return deny("bad_command", N_("The party is not under way."));
    return need == NEEDS_GUEST ? find_guest(command, "guest", false, &command->guest) : DONE;
}

static Denial deny_unknown_command(void)
{
    Denial denial = {.code = "bad_message"};
    Text text = TEXT_IN(denial.sentence);
    for (size_t i = 0; i < COUNT_OF(COMMANDS); i++) {
        text_add(&text, i == 0                       ? "\"command\" must be "
                        : i + 1 < COUNT_OF(COMMANDS) ? ", "
                                                     : " or ");
        text_add(&text, COMMANDS[i].name);
    }
    return denial;
}

Denial party_obey(Room *room, const cJSON *message)
{
    HostCommand command = {.room = room, .party = party_of(room), .message = message};
    const char *name = cJSON_GetStringValue(argument(&command, "command"));
    for (size_t i = 0; name != NULL && i < COUNT_OF(COMMANDS); i++) {
        if (strcmp(name, COMMANDS[i].name) != 0)
            continue;
        Denial denial = meet_need(&command, COMMANDS[i].need);
        return denial.code != NULL ? denial : COMMANDS[i].obey(&command);
    }
    return deny_unknown_command();
}
