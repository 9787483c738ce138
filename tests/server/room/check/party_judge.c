#include "tests/server/room/check/party_judge.h"

#include "tests/server/room/check/results.h"
#include "tests/server/room/check/standings.h"

void party_judge_welcome(Tab *tab, const cJSON *welcome)
{
    if (says(welcome, "reason", "team"))
        tab->team = NO_TEAM;
}

static void judge_you(Tab *tab, const cJSON *party)
{
    Evening *evening = tab->person->evening;
    const cJSON *you = item_in(party, "you"), *own = item_in(you, "result");
    REQUIRE(evening, guest_in(evening, you) == tab->guest, "guest %u is told that they are another",
            tab->guest);
    if (you == NULL)
        return;
    const cJSON *row = row_in(item_in(party, "result"), "places", tab->guest);
    REQUIRE(evening,
            row == NULL || flag_in(you, "next_run") ||
                (int_in(own, "place") == int_in(row, "place") &&
                 int_in(own, "score") == int_in(row, "score") &&
                 int_in(own, "points") == int_in(row, "points")),
            "guest %u is told another result than their row's", tab->guest);
    REQUIRE(evening, own == NULL || guest_in(evening, own) == tab->guest,
            "guest %u is told another's result", tab->guest);
    EACH_IN(leader, item_in(party, "result"), "places")
    {
        REQUIRE(evening,
                own == NULL || row != NULL || int_in(own, "place") >= int_in(leader, "place"),
                "guest %u is missing from the leaders", tab->guest);
    }

    const cJSON *before = item_in(tab->notice, "you");
    bool same_run = item_in(party, "results_id") != NULL &&
                    says(tab->notice, "results_id", string_in(party, "results_id"));
    REQUIRE(evening,
            !same_run || guest_in(evening, before) != tab->guest ||
                int_in(you, "points") >= int_in(before, "points"),
            "guest %u is told of fewer points than before", tab->guest);
    int place = int_in(you, "queue_place");
    REQUIRE(evening, place < 0 || (!flag_in(you, "seated") && evening->last_guest > MAX_GUESTS),
            "guest %u is in the queue of a party that has a place for them", tab->guest);
    REQUIRE(evening,
            guest_in(evening, before) != tab->guest || place <= int_in(before, "queue_place"),
            "guest %u has lost their place in the party or its queue", tab->guest);
    int team = place < 0 ? int_in(you, "team") : NO_TEAM;
    REQUIRE(evening, tab->team == NO_TEAM || team == tab->team,
            "guest %u is in another team, and was not told", tab->guest);
    /* A podium shows the teams as they were. */
    tab->team = team >= 0 && !says(party, "phase", "finished") ? team : NO_TEAM;
}

static void judge_new_result(Evening *evening, const cJSON *result, const char *results_id)
{
    const KnownRun *run = present_run(evening);
    while (run > evening->runs && !string_equal(run->id, results_id))
        run--;
    run = run > evening->runs ? run : present_run(evening);
    if (!run->loses_rows)
        results_require_rows_for_all_points(evening, result);
    for (const cJSON *other = evening->results->child; other->next != NULL; other = other->next) {
        if (!string_equal(other->string, results_id) ||
            int_in(other, "round") != int_in(result, "round"))
            continue;
        EACH_IN(row, result, "places")
        {
            REQUIRE(evening, row_in(other, "places", guest_in(evening, row)) == NULL,
                    "guest %d has played a round twice", int_in(row, "guest"));
        }
    }
    EACH_IN(row, result, "places")
    {
        REQUIRE(evening, flag_in(row, "bot") || run->parts[guest_in(evening, row)].came,
                "guest %d is in a result of a run that they never came to", int_in(row, "guest"));
    }
}

static void learn_id(Evening *evening, KnownRun *run, const char *id)
{
    REQUIRE(evening, run->id[0] == '\0' || string_equal(run->id, id), "a run has changed its id");
    text_copy(run->id, sizeof run->id, id);
}

/* Whoever has been here since before the deal watches only if no finalist has fewer points. */
static void judge_final(Evening *evening, const cJSON *party)
{
    if (item_in(party, "best") == NULL || !says(party, "phase", "playing")) {
        evening->no_final_ms = venue_now_ms();
        return;
    }
    int finalists = 0, passed_over = -1;
    EACH_IN(row, party, "guests")
    {
        if (item_in(row, "heat") != NULL) {
            finalists++;
            evening->sights[SIGHT_FINAL]++;
            REQUIRE(evening,
                    int_in(row, "points") >= passed_over || present_run(evening)->loses_rows,
                    "guest %d is in a final instead of a better one", int_in(row, "guest"));
            continue;
        }
        REQUIRE(evening, !flag_in(row, "seated"), "guest %d sits in a final that they are not in",
                int_in(row, "guest"));
        const KnownGuest *guest = &evening->guests[guest_in(evening, row)];
        if (passed_over < 0 && flag_in(row, "connected") &&
            guest->came_ms < evening->no_final_ms - TOLD_MS)
            passed_over = int_in(row, "points");
    }
    REQUIRE(evening, int_in(party, "heats") == 1 && finalists <= int_in(party, "best"),
            "a final has too many tables or players");
}

/* A host is sent `others` if there is a run, but also if there is only a queue. */
static bool lists_a_run(Evening *evening, const cJSON *party)
{
    if (item_in(party, "queue") == NULL)
        return item_in(party, "others") != NULL;
    if (says(party, "phase", "finished"))
        return evening->run_count > 0 && !present_run(evening)->cleared;
    return !says(party, "phase", "waiting");
}

/* A host's message lists everyone, and is never of an earlier run than the present one. */
static void judge_host_view(Evening *evening, const cJSON *party)
{
    KnownRun *run = present_run(evening);
    EACH_IN(earlier, party, "runs")
    learn_id(evening, &evening->runs[int_in(earlier, "run")], string_in(earlier, "results_id"));
    if (item_in(party, "results_id") != NULL)
        learn_id(evening, run, string_in(party, "results_id"));
    evening->round = int_in(party, "round");
    REQUIRE(evening, int_in(party, "count") <= MAX_GUESTS, "the party has too many guests");
    judge_final(evening, party);
    if (!lists_a_run(evening, party))
        return;
    standings_judge_rows(evening, run, party);
    if (!says(party, "phase", "finished"))
        return;
    REQUIRE(evening, run->ended_by_host || evening->round == int_in(party, "rounds"),
            "the party has ended early");
    if (item_in(party, "results_id") != NULL)
        standings_judge_store(evening, run, party);
}

void party_judge_notice(Tab *tab, const cJSON *party)
{
    Evening *evening = tab->person->evening;
    const cJSON *result = item_in(party, "result");
    const char *results_id = string_in(party, "results_id");
    if (tab == projector(evening))
        judge_host_view(evening, party);
    REQUIRE(evening, tab->hosts || item_in(party, "runs") == NULL,
            "someone who is no host is sent the hosts' message");
    if (result != NULL && results_judge_shown(evening, result, results_id))
        judge_new_result(evening, result, results_id);
    judge_you(tab, party);
}

static void judge_names(Evening *evening, const cJSON *party)
{
    results_judge_names(evening, party, "guests", "the standings on a screen");
    results_judge_names(evening, item_in(party, "result"), "places", "the result on a screen");
}

static bool has_a_free_seat(const cJSON *party)
{
    int seated = 0;
    EACH_IN(row, party, "guests")
    seated += flag_in(row, "seated");
    int tables = int_in(party, item_in(party, "panels") != NULL ? "panels" : "heats");
    return seated < tables * int_in(party, "seats");
}

static bool waits_for_a_place(const Tab *tab)
{
    return item_in(item_in(tab->notice, "you"), "queue_place") != NULL;
}

static bool has_a_right_to_play(const Tab *tab, const cJSON *party)
{
    if (item_in(party, "best") != NULL)
        return item_in(row_in(party, "guests", tab->guest), "heat") != NULL;
    return tab->notice != NULL ? !waits_for_a_place(tab) : item_in(party, "queue") == NULL;
}

/* A second beside a free seat earns a game. Where all tables are full it takes five, for a new
 * table must get through its countdown before the round ends. A full wall gets no new table. */
void party_judge_sample(Evening *evening)
{
    const cJSON *party = projector(evening)->notice;
    judge_names(evening, party);
    if (!says(party, "stage", "play") || item_in(party, "until") == NULL || evening->round == 0)
        return;
    bool has_room = has_a_free_seat(party);
    uint32_t unseated_ms = says(projector(evening)->welcome, "mode", "mural") ? 0 : SAMPLE_MS / 5;
    for (uint32_t guest = 1; guest <= evening->last_guest; guest++) {
        Part *part = &present_run(evening)->parts[guest];
        const Tab *tab = evening->guests[guest].tab;
        if (tab == NULL || !part->came || !has_a_right_to_play(tab, party))
            continue;
        /* A crowd's message may be seconds old, and its free seats taken before this guest came. */
        bool could_sit = tab->seat != NO_SEAT ||
                         (has_room && flag_in(row_in(party, "guests", guest), "connected"));
        part->waited_ms[evening->round - 1] += could_sit ? SAMPLE_MS : unseated_ms;
    }
}

static void judge_last_view(Evening *evening, const Tab *tab, const cJSON *podium)
{
    const cJSON *you = item_in(tab->notice, "you"), *row = row_in(podium, "guests", tab->guest);
    REQUIRE(evening, says(tab->notice, "phase", "finished"), "someone is not told of the end");
    judge_names(evening, tab->notice);
    const cJSON *same = first_in(podium, "guests");
    EACH_IN(leader, tab->notice, "guests")
    {
        REQUIRE(evening, !lists_a_run(evening, podium) || cJSON_Compare(leader, same, true),
                "two screens show different podiums");
        same = same != NULL ? same->next : NULL;
    }
    const cJSON *shown = projector(evening)->welcome;
    REQUIRE(evening,
            says(tab->welcome, "world", string_in(shown, "world")) &&
                says(tab->welcome, "mode", string_in(shown, "mode")),
            "someone is not told of the last world");
    const World *world = tab->decoder != NULL ? tab->decoder->world : NULL;
    REQUIRE(evening,
            tab->decoder == NULL || (world != NULL && says(shown, "world", world->name) &&
                                     says(shown, "mode", world->mode)),
            "a stream has not followed the world");
    if (tab->guest == 0)
        return;
    REQUIRE(evening, row != NULL || flag_in(you, "next_run") || waits_for_a_place(tab),
            "guest %u is in no run, and is not told to wait for the next", tab->guest);
    REQUIRE(evening,
            row == NULL || (int_in(you, "points") == int_in(row, "points") &&
                            int_in(you, "place") == int_in(row, "place")),
            "guest %u is not told their points and place", tab->guest);
    REQUIRE(evening, row == NULL || int_in(row, "player") == tab->seat,
            "guest %u is wrong about their seat", tab->guest);
}

void party_judge_the_end(Evening *evening)
{
    const cJSON *podium = projector(evening)->notice;
    REQUIRE(evening, says(podium, "phase", "finished"), "the party has not reached its end");
    LIST_EACH (node, &evening->tabs) {
        const Tab *tab = LIST_ITEM(node, Tab, node);
        if (tab->link != NULL)
            judge_last_view(evening, tab, podium);
    }
    EACH_IN(row, podium, "guests")
    {
        REQUIRE(evening,
                flag_in(row, "connected") == (evening->guests[guest_in(evening, row)].tab != NULL),
                "the party is wrong about whether guest %d is connected", int_in(row, "guest"));
    }
    for (uint32_t run = 1; run <= evening->run_count; run++) {
        if (evening->runs[run].id[0] != '\0')
            standings_judge_store(evening, &evening->runs[run], NULL);
    }
    results_judge_store(evening);
}
