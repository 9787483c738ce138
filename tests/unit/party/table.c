#include "tests/unit/party/table.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "server/base/allocate.h"
#include "server/party/commands.h"
#include "server/party/heats.h"
#include "server/party/saving.h"

typedef struct Sprint {
    WorldBase base;
    uint32_t laps;
} Sprint;

static const Field SPRINT_FIELDS[] = {
    WORLD_BASE_FIELDS,
    NUMBER_FIELD("laps", Sprint, laps, .label = "Laps", .min = 1, .max = 9, .initial = 3),
    END_OF_FIELDS,
};

static void stand_still(void *state, Bytes content)
{
    (void)state;
    (void)content;
}

static Outcome relay_outcome(const void *state)
{
    const WorldBase *base = state;
    return (Outcome){.won = base->player_count > 0 && base->players[0].score >= 1000, .level = 1};
}

#define TEST_WORLD(world_name)                                                               \
    .name = (world_name), .mode = "", .state_size = sizeof(Sprint), .fields = SPRINT_FIELDS, \
    .start = stand_still, .step = stand_still

static const World RELAY = {TEST_WORLD("relay"), .outcome = relay_outcome};
static const World SPRINT = {TEST_WORLD("sprint"), .seconds = 60, .max_players = 32,
                             .max_teams = 4};
static const World MARATHON = {TEST_WORLD("marathon"), .seconds = 90, .max_players = 32};
static const World DUEL = {TEST_WORLD("duel"), .min_players = 2, .max_players = 2};

const World *const PARTY_TEST_WORLDS[] = {&RELAY, &SPRINT, &DUEL, &MARATHON, NULL};

cJSON *table_parse(const char *json)
{
    char *text = strdup(json);
    for (char *quote = text; (quote = strchr(quote, '\'')) != NULL;)
        *quote = '"';
    cJSON *parsed = cJSON_Parse(text);
    free(text);
    return parsed;
}

static void hand_in_result(PartyTable *table)
{
    GameResult result = {0};
    const WorldBase *base = &table->state.base;
    for (const Player *player = base->players; player < base->players + base->player_count;
         player++)
        game_result_add(
            &result, (Placing){.player = player->player,
                               .team = player->team,
                               .score = player->score,
                               .bot = heats_guest_in_seat(table->party, player->player) == NULL});
    game_result_close(&result, party_round(table->party)->world, base, "abc");
    party_take_result(table->party, &result);
}

static void follow(PartyTable *table)
{
    Party *party = table->party;
    if (party->closing != CLOSING_NOTHING)
        hand_in_result(table);
    if (table->deal == party->deal)
        return;
    table->deal = party->deal;
    const Round *round = party_round(party);
    Setup setup = round_setup(round, party->options.teams);
    world_deal(round->world, &table->state, party_game_seed(party), (Bytes){0}, &setup);
    EACH_GUEST (guest, &party->guests) {
        if (guest->seated)
            world_join_team(round->world, &table->state, (int)guest->seat, (int)guest->team);
    }
    uint32_t players = table->state.base.player_count + heats_bots(party);
    for (uint32_t seat = 0; seat < players && seat < round->seats; seat++)
        world_join(round->world, &table->state, (int)seat);
}

PartyTable *table_open(const char *options)
{
    cJSON *json = table_parse(options);
    PartyWish wish = options_default(PARTY_TEST_WORLDS);
    char sentence[256];
    Text fault = TEXT_IN(sentence);
    if (json == NULL || options_read(json, PARTY_TEST_WORLDS, &wish, &fault) != NULL) {
        fprintf(stderr, "%s: %s\n", options, sentence);
        abort();
    }
    cJSON_Delete(json);
    PartyTable *table = allocate(sizeof *table);
    table->party = party_create(PARTY_TEST_WORLDS, &wish, (PartyKeys){"salt", "host", 7});
    follow(table);
    return table;
}

void table_close(PartyTable *table)
{
    free(table->party);
    free(table);
}

Admission table_knock(PartyTable *table, Knock knock)
{
    const char **strings[] = {&knock.name, &knock.token, &knock.host_token, &knock.password,
                              &knock.browser};
    for (size_t i = 0; i < COUNT_OF(strings); i++)
        *strings[i] = *strings[i] != NULL ? *strings[i] : "";
    char token[TOKEN_SIZE];
    snprintf(token, sizeof token, "token %u", table->tokens + 1);
    knock.fresh_token = token;
    knock.name_characters = MAX_NAME_CHARACTERS;
    Admission admission = door_admit(table->party, &knock);
    table->tokens += admission.took_fresh_token;
    follow(table);
    return admission;
}

void table_add_guests(PartyTable *table, uint32_t count)
{
    while (count-- > 0)
        table_knock(table, (Knock){0});
}

Guest *table_guest(PartyTable *table, uint32_t number)
{
    return guests_find(&table->party->guests, number);
}

const char *table_command(PartyTable *table, const char *name, const char *keys)
{
    char text[1024];
    snprintf(text, sizeof text, "{'command':'%s'%s%s}", name, keys[0] != '\0' ? "," : "", keys);
    cJSON *message = table_parse(text);
    CommandContext context = {.name_characters = 24, .fresh_token = "promotion"};
    CommandEffect effect = commands_obey(table->party, message, &context);
    cJSON_Delete(message);
    follow(table);
    return effect.denial.code != NULL ? effect.denial.code : "";
}

void table_run(PartyTable *table, uint32_t ticks)
{
    while (ticks-- > 0) {
        if (party_tick(table->party, &table->state))
            world_step(party_round(table->party)->world, &table->state, (Bytes){0});
        follow(table);
    }
}

void table_play_heat(PartyTable *table, uint32_t (*score_of)(const Guest *guest))
{
    table_command(table, "start", "");
    table_run(table, COUNTDOWN_TICKS + 1);
    EACH_GUEST (guest, &table->party->guests) {
        if (guest->seated && score_of != NULL)
            world_add_score(&table->state, (int)guest->seat, score_of(guest));
    }
    table_command(table, "skip", "");
}

void table_restore(PartyTable *table)
{
    Buffer bytes = {0};
    party_save(table->party, &bytes);
    free(table->party);
    const char *fault = NULL;
    table->party = party_load(buffer_bytes(&bytes), PARTY_TEST_WORLDS, &fault);
    buffer_free(&bytes);
    if (table->party == NULL) {
        fprintf(stderr, "%s\n", fault);
        abort();
    }
}
