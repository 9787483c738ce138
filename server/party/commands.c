#include "server/party/commands.h"

#include <string.h>

#include "server/base/names.h"
#include "server/party/door.h"
#include "server/party/heats.h"
#include "server/party/party.h"

typedef struct Order {
    Party *party;
    const cJSON *message;
    const CommandContext *context;
    Guest *guest; /* for a command that names one */
    uint32_t promoted;
} Order;

static const Denial DONE = {0};

static const cJSON *argument(const Order *order, const char *key)
{
    const cJSON *value = cJSON_GetObjectItemCaseSensitive(order->message, key);
    return cJSON_IsNull(value) ? NULL : value;
}

static Denial obey_start(Order *order)
{
    Party *party = order->party;
    if (party->phase == PARTY_PLAY)
        return deny("bad_command", "This round has begun already.");
    if (party_is_under_way(party))
        party_go_on(party);
    else if (heats_guests_at_hand(party) == 0 && party->options.bots == 0)
        return deny("bad_command", "Nobody is here to play. Wait for a guest, or add bots.");
    else
        party_start(party);
    return DONE;
}

static Denial obey_pause(Order *order)
{
    order->party->paused = true;
    return DONE;
}

static Denial obey_resume(Order *order)
{
    order->party->paused = false;
    return DONE;
}

static Denial obey_skip(Order *order)
{
    const cJSON *all = argument(order, "all");
    if (all != NULL && !cJSON_IsBool(all))
        return deny("bad_message", "\"all\" must be true or false");
    party_close(order->party, cJSON_IsTrue(all) ? CLOSING_ROUND : CLOSING_HEAT);
    return DONE;
}

static Denial obey_end(Order *order)
{
    party_close(order->party, CLOSING_PARTY);
    return DONE;
}

static Denial obey_delete(Order *order)
{
    if (order->party->phase != PARTY_FINISHED)
        return deny("bad_command", "Results can be deleted once the party has finished.");
    party_delete_results(order->party);
    return DONE;
}

static Denial obey_lock(Order *order)
{
    order->party->door.locked = true;
    return DONE;
}

static Denial obey_unlock(Order *order)
{
    order->party->door.locked = false;
    return DONE;
}

static Denial obey_hide_code(Order *order)
{
    order->party->code_hidden = true;
    return DONE;
}

static Denial obey_show_code(Order *order)
{
    order->party->code_hidden = false;
    return DONE;
}

static Denial obey_kick(Order *order)
{
    door_kick(order->party, order->guest);
    return DONE;
}

static Denial obey_rename(Order *order)
{
    const char *wish = cJSON_GetStringValue(argument(order, "name"));
    if (wish == NULL)
        return deny("bad_message", "\"name\" must be a string");
    char name[NAME_SIZE];
    name_tidy(wish, order->context->name_characters, TEXT_IN(name));
    guests_name(&order->party->guests, order->guest, name, order->context->name_characters);
    order->guest->renamed = true;
    order->party->standings_version++;
    return DONE;
}

static Denial obey_promote(Order *order)
{
    Guest *guest = order->guest;
    if (!guest->connected)
        return deny("bad_command", "That guest is away just now.");
    guest->host_token = digest_of(order->party->door.salt, order->context->fresh_token);
    guest->hosts = true;
    order->promoted = guest->number;
    return DONE;
}

static bool plays_alike(const PartyOptions *a, const PartyOptions *b)
{
    bool alike = a->teams == b->teams && a->plan.count == b->plan.count;
    for (uint32_t i = 0; alike && i < a->plan.count; i++)
        alike = round_equal(&a->plan.rounds[i], &b->plan.rounds[i]);
    return alike;
}

static Denial apply_options(const Order *order, const cJSON *json)
{
    Party *party = order->party;
    const CommandContext *context = order->context;
    PartyWish wish = {.options = party->options};
    Denial denial = {0};
    Text fault = TEXT_IN(denial.sentence);
    denial.code = options_read(json, party->worlds, &wish, &fault);
    if (denial.code != NULL)
        return denial;
    bool replanned = !plays_alike(&wish.options, &party->options);
    if (replanned && party_is_under_way(party))
        return deny("bad_command", "The rounds and the teams are set once a party has begun.");
    if (replanned && context->check_plan != NULL)
        denial = context->check_plan(context->context, &wish.options.plan);
    if (denial.code != NULL)
        return denial;

    party->ballot += wish.options.voting != party->options.voting;
    party->options = wish.options;
    if (wish.has_password)
        party->door.password = digest_of(party->door.salt, wish.password);
    if (replanned)
        party_return_to_waiting(party);
    party->standings_version++;
    party_recount(party);
    return DONE;
}

static Denial obey_configure(Order *order)
{
    const cJSON *options = argument(order, "options");
    if (!cJSON_IsObject(options))
        return deny("bad_message", "\"options\" must be an object");
    return apply_options(order, options);
}

static Denial obey_bots(Order *order)
{
    cJSON *options = cJSON_CreateObject();
    cJSON_AddItemToObject(options, "bots", cJSON_Duplicate(argument(order, "bots"), false));
    cJSON_AddItemToObject(options, "skill", cJSON_Duplicate(argument(order, "skill"), false));
    Denial denial = cJSON_GetArraySize(options) > 0
                        ? apply_options(order, options)
                        : deny("bad_message", "give \"bots\", \"skill\" or both");
    cJSON_Delete(options);
    return denial;
}

typedef enum Need {
    NEEDS_NOTHING,
    NEEDS_PLAY,
    NEEDS_GUEST,
} Need;

static const struct {
    const char *name;
    Denial (*obey)(Order *order);
    Need need;
} COMMANDS[] = {
    {"start", obey_start, NEEDS_NOTHING},
    {"pause", obey_pause, NEEDS_PLAY},
    {"resume", obey_resume, NEEDS_PLAY},
    {"skip", obey_skip, NEEDS_PLAY},
    {"end", obey_end, NEEDS_NOTHING},
    {"delete", obey_delete, NEEDS_NOTHING},
    {"lock", obey_lock, NEEDS_NOTHING},
    {"unlock", obey_unlock, NEEDS_NOTHING},
    {"kick", obey_kick, NEEDS_GUEST},
    {"rename", obey_rename, NEEDS_GUEST},
    {"promote", obey_promote, NEEDS_GUEST},
    {"bots", obey_bots, NEEDS_NOTHING},
    {"hide_code", obey_hide_code, NEEDS_NOTHING},
    {"show_code", obey_show_code, NEEDS_NOTHING},
    {"configure", obey_configure, NEEDS_NOTHING},
};

static Denial find_guest(Order *order)
{
    const cJSON *number = argument(order, "guest");
    if (!cJSON_IsNumber(number))
        return deny("bad_message", "\"guest\" must be a guest's number");
    EACH_GUEST (guest, &order->party->guests) {
        if (guest->number == number->valuedouble)
            order->guest = guest;
    }
    return order->guest != NULL ? DONE : deny("bad_command", "There is no such guest.");
}

static Denial meet_need(Order *order, Need need)
{
    if (need == NEEDS_PLAY && !party_is_under_way(order->party))
        return deny("bad_command", "The party is not under way.");
    return need == NEEDS_GUEST ? find_guest(order) : DONE;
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

CommandEffect commands_obey(Party *party, const cJSON *message, const CommandContext *context)
{
    Order order = {.party = party, .message = message, .context = context};
    const char *name = cJSON_GetStringValue(argument(&order, "command"));
    for (size_t i = 0; name != NULL && i < COUNT_OF(COMMANDS); i++) {
        if (strcmp(name, COMMANDS[i].name) != 0)
            continue;
        Denial denial = meet_need(&order, COMMANDS[i].need);
        if (denial.code == NULL)
            denial = COMMANDS[i].obey(&order);
        party->revision += denial.code == NULL;
        return (CommandEffect){denial, order.promoted};
    }
    return (CommandEffect){.denial = deny_unknown_command()};
}
