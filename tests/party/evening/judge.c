#include "tests/party/evening/judge.h"

#include <stdlib.h>
#include <string.h>

#include "server/base/allocate.h"

static Visitor *visitor_named(Evening *evening, const char *name)
{
    return name[0] == 'V' ? &evening->visitors[strtol(name + 1, NULL, 10)] : NULL;
}

static void begin_run(Evening *evening, const Party *party)
{
    evening->run = party->run;
    evening->judged = false;
    for (int i = 0; i < evening->visitor_count; i++) {
        Visitor *visitor = &evening->visitors[i];
        visitor->dossier = (Dossier){.throughout = visitor->steady && visitor->was_there};
    }
}

static void check_guests(Evening *evening, const Party *party)
{
    bool listed[MAX_VISITORS] = {0};
    EACH_GUEST (guest, &party->guests) {
        Visitor *visitor = visitor_named(evening, guest->name);
        Dossier *dossier = &visitor->dossier;
        evening_require(evening, !listed[visitor->index], "a guest is doubled");
        evening_require(evening, dossier->points == 0 || dossier->guest == guest->number,
                        "a guest with points has become another");
        evening_require(evening, guest_points(guest) >= dossier->points, "a guest has lost points");
        listed[visitor->index] = true;
        dossier->guest = guest->number;
        dossier->points = guest_points(guest);
    }
    for (int i = 0; i < evening->visitor_count; i++) {
        Visitor *visitor = &evening->visitors[i];
        if (!listed[i] && visitor->doomed)
            visitor->dossier = (Dossier){0};
        evening_require(evening, listed[i] || visitor->dossier.points == 0,
                        "a guest with points has vanished");
    }
}

/* Goes by who sits in the game itself, and not by the party's account of that. */
static void count_plays(Evening *evening, const Party *party, const RoomImage *image)
{
    if (party->deal == evening->deal || party->phase == PARTY_INTRO || party->heat == 0)
        return;
    evening->deal = party->deal;
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        Visitor *visitor = visitor_named(evening, image->holders[seat].name);
        if (visitor != NULL)
            evening_require(evening, ++visitor->dossier.plays[party->round] == 1,
                            "a guest has played a round twice");
    }
}

static void check_turns(Evening *evening, const Party *party)
{
    evening->judged = true;
    for (uint32_t round = 0; round <= party->round; round++) {
        for (int i = 0; i < evening->visitor_count && !evening->cut[round]; i++) {
            const Visitor *visitor = &evening->visitors[i];
            bool owed = visitor->dossier.throughout && !visitor->doomed;
            evening_require(evening, !owed || visitor->dossier.plays[round] == 1,
                            "a guest who was there throughout has missed a round");
            evening->rounds_played += owed;
        }
    }
    evening_require(evening,
                    party->round + 1 == party->options.plan.count || evening->cut[party->round],
                    "the party has ended early");
    memory_clear(evening->cut, sizeof evening->cut);
}

void judge_tick(Evening *evening, Room *room)
{
    const Party *party = room_party(room);
    RoomImage image = room_image(room);
    if (party->run != evening->run)
        begin_run(evening, party);
    check_guests(evening, party);
    count_plays(evening, party, &image);
    if (party->phase == PARTY_FINISHED && party->run > 0 && !evening->judged)
        check_turns(evening, party);
}

/* What a host's command excuses. */
static void note_command(Evening *evening, const Party *party, const cJSON *message)
{
    const char *command = string_in(message, "command");
    if (party_is_under_way(party) &&
        (string_equal(command, "end") || cJSON_HasObjectItem(message, "all")))
        evening->cut[party->round] = true;
    EACH_GUEST (guest, &party->guests) {
        if (string_equal(command, "start") && !party_is_under_way(party))
            visitor_named(evening, guest->name)->was_there = true;
        if (string_equal(command, "kick") && guest->number == number_in(message, "guest"))
            visitor_named(evening, guest->name)->doomed = true;
    }
}

void judge_receive(Evening *evening, Wire *wire, Bytes message)
{
    static Party before;
    cJSON *json = cJSON_ParseWithLength((const char *)message.data, message.size);
    const Party *party = evening_party(evening);
    bool is_command = string_equal(string_in(json, "type"), "command");
    bool may = wire->made_host;
    uint32_t errors = wire->not_host_errors;
    if (is_command && may)
        note_command(evening, party, json);
    else if (is_command)
        memcpy(&before, party, sizeof before);
    cJSON_Delete(json);

    hub_receive(evening->hub, wire->session, message, true, evening->now_ms);
    if (is_command && may) {
        evening_require(evening, wire->not_host_errors == errors, "a host was refused as none");
    } else if (is_command) {
        evening_require(evening,
                        wire->not_host_errors == errors + 1 &&
                            memory_equal(&before, party, sizeof before),
                        "a command of someone who is no host was not refused");
        evening->refusals++;
    }
}

static void check_result(Evening *evening, const char *results_id, const cJSON *result)
{
    SeenResult shown = {.round = (int)number_in(result, "round"),
                        .heat = (int)number_in(result, "heat"),
                        .text = cJSON_PrintUnformatted(result)};
    text_copy(shown.results_id, sizeof shown.results_id, results_id);
    for (size_t i = evening->result_count; i-- > 0;) {
        const SeenResult *seen = &evening->results[i];
        if (string_equal(seen->results_id, results_id) && seen->round == shown.round &&
            seen->heat == shown.heat) {
            evening_require(evening, string_equal(seen->text, shown.text), "a result has changed");
            free(shown.text);
            return;
        }
    }
    evening->results = reallocate(evening->results, (evening->result_count + 1) * sizeof shown);
    evening->results[evening->result_count++] = shown;
}

void judge_party_message(Visitor *visitor, const cJSON *party)
{
    Evening *evening = visitor->evening;
    const char *results_id = string_in(party, "results_id");
    const cJSON *result = cJSON_GetObjectItemCaseSensitive(party, "result");
    const cJSON *you = cJSON_GetObjectItemCaseSensitive(party, "you");
    /* Only the id tells one run from the next, and a run has none until a heat was played. */
    bool run_is_known = results_id[0] != '\0';
    if (result != NULL && run_is_known)
        check_result(evening, results_id, result);
    visitor->sees_the_end = string_equal(string_in(party, "phase"), "finished");
    if (you == NULL)
        return;
    evening_require(evening,
                    visitor_named(evening, string_in(you, "name")) == visitor &&
                        number_in(you, "guest") == visitor->guest,
                    "a guest is told that they are another");
    uint32_t points = (uint32_t)number_in(you, "points");
    evening_require(evening,
                    !run_is_known || !string_equal(results_id, visitor->results_id) ||
                        points >= visitor->points,
                    "a guest is told of fewer points than before");
    visitor->points = points;
    text_copy(visitor->results_id, sizeof visitor->results_id, results_id);
}

static void check_visitor(Evening *evening, const Visitor *visitor, const RoomImage *image)
{
    evening_require(evening, visitor->sees_the_end, "a visitor is not told of the end");
    evening_require(evening, visitor->watches || visitor->points == visitor->dossier.points,
                    "a guest is not told their points");
    evening_require(evening, visitor->decoder == NULL || visitor->decoder->world == image->world,
                    "a stream has not followed the world");
    int seat = -1;
    for (int i = 0; i < MAX_SEATS; i++) {
        if (visitor_named(evening, image->holders[i].name) == visitor)
            seat = i;
    }
    evening_require(evening, visitor->watches || seat == visitor->player,
                    "a guest is wrong about their seat");
}

void judge_the_end(Evening *evening)
{
    const Party *party = evening_party(evening);
    evening_require(evening, party != NULL && party->phase == PARTY_FINISHED,
                    "the party has not reached its end");
    if (evening->fault != NULL)
        return;
    RoomImage image = room_image(hub_find_room(evening->hub, EVENING_ROOM));
    uint32_t present = 0;
    for (int i = 0; i < evening->visitor_count; i++) {
        const Visitor *visitor = &evening->visitors[i];
        if (visitor->welcomed)
            check_visitor(evening, visitor, &image);
        present += visitor->welcomed && !visitor->watches;
    }
    evening_require(evening, present == guests_connected(&party->guests),
                    "the party is wrong about who is connected");
}
