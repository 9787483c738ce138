/* A party's saved bytes, its commands and a mirror's tally. The input is tried as each of them.
 * Then its first byte picks how far a true party gets, and each three after it change one byte of
 * what that saves. Whatever loads is played on, and must save as something that loads again. */
#include <stdlib.h>
#include <string.h>

#include "common/worlds.h"
#include "server/party/commands.h"
#include "server/party/door.h"
#include "server/party/message.h"
#include "server/party/party.h"
#include "server/party/saving.h"
#include "server/party/standings.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void obey(Party *party, Bytes text)
{
    cJSON *message = cJSON_ParseWithLength((const char *)text.data, text.size);
    commands_obey(party, message, &(CommandContext){.name_characters = 24, .fresh_token = "key"});
    cJSON_Delete(message);
    if (party->closing == CLOSING_NOTHING)
        return;
    GameResult result = {.world = party_round(party)->world, .outcome.kind = OUTCOME_PLACES};
    for (uint32_t seat = 0; seat < MAX_SEATS; seat++)
        game_result_add(&result, (Placing){.player = seat, .place = seat + 1});
    party_take_result(party, &result);
}

static void knock(Party *party, const char *token)
{
    door_admit(party, &(Knock){.name = "=Ada",
                               .name_characters = 24,
                               .token = token,
                               .host_token = "",
                               .password = "",
                               .browser = "",
                               .fresh_token = "token"});
}

static void advance(Party *party, uint32_t moves)
{
    static const AnyState unplayed;
    while (moves-- > 0) {
        if (party->phase != PARTY_PLAY)
            party_tick(party, &unplayed);
        else
            party->ticks_played = 1;
        obey(party, bytes_of_string(party->phase == PARTY_PLAY ? "{\"command\":\"skip\"}"
                                                               : "{\"command\":\"start\"}"));
    }
}

static void show_and_save(const Party *party)
{
    char *message = party_message(party, true, 0);
    if (party->guests.count > 0)
        free(party_message_for_guest(party, message, &party->guests.all[0]));
    free(message);
    free(standings_json(party));
    free(standings_csv(party));

    Buffer bytes = {0};
    party_save(party, &bytes);
    const char *fault;
    Party *again = party_load(buffer_bytes(&bytes), WORLDS, &fault);
    if (again == NULL)
        abort();
    free(again);
    buffer_free(&bytes);
}

static void load_and_play(Bytes bytes)
{
    const char *fault;
    Party *party = party_load(bytes, WORLDS, &fault);
    if (party == NULL)
        return;
    show_and_save(party);
    knock(party, "token");
    knock(party, "");
    door_leave(party, 2);
    advance(party, 4);
    show_and_save(party);
    free(party);
}

static Party *true_party(uint32_t moves)
{
    PartyWish wish = options_default(WORLDS);
    wish.options.teams = 2;
    wish.options.voting = true;
    wish.options.plan = (PartyPlan){.chosen = true, .count = 2};
    for (uint32_t i = 0; i < 2; i++) {
        wish.options.plan.rounds[i] = round_default(WORLDS[i]);
        wish.options.plan.rounds[i].seats = 2;
    }
    Party *party = party_create(WORLDS, &wish, (PartyKeys){"salt", "host", 1});
    for (int i = 0; i < 3; i++)
        knock(party, "");
    advance(party, moves);
    return party;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    RoomTally tally = {.rounds = MAX_ROUNDS};
    tally_add_share(&tally, (Bytes){data, size});
    load_and_play((Bytes){data, size});
    if (size == 0)
        return 0;

    Party *party = true_party(data[0] % 14);
    Buffer changed = {0};
    party_save(party, &changed);
    for (size_t i = 1; i + 3 <= size; i += 3)
        changed.data[(size_t)(data[i] << 8 | data[i + 1]) % changed.size] ^= data[i + 2];
    load_and_play(buffer_bytes(&changed));
    buffer_free(&changed);

    /* The server takes only UTF-8 as text. */
    if (utf8_valid((Bytes){data + 1, size - 1}))
        obey(party, (Bytes){data + 1, size - 1});
    advance(party, 2);
    show_and_save(party);
    free(party);
    return 0;
}
