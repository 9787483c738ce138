#include "tests/server/room/check/open_room.h"

#include <stdio.h>

#include "common/worlds.h"
#include "tests/server/room/check/people.h"
#include "tests/server/room/check/results.h"

enum {
    /* A little less than the time for which a place is kept. */
    KEPT_MS = 29000,
    ANYWHERE = INT32_MAX, /* in the queue */
};

static void plan(Evening *evening)
{
    uint32_t worlds = 1;
    while (WORLDS[worlds] != NULL)
        worlds++;
    /* Most are contests, which have the most results in an evening. */
    const World *world;
    do
        world = WORLDS[below(evening, worlds)];
    while (!world_has_outcome(world) || (world->seconds == 0 && chance(evening, 0.7)));
    bool has_teams = world->max_teams >= 2 && chance(evening, 0.6);
    evening->seats =
        evening->crowd > 30 ? (int)world_max_players(world) : 2 + (int)below(evening, 6);
    evening->bots = chance(evening, 0.5) ? 0 : 1 + (int)below(evening, (uint32_t)evening->seats);
    snprintf(evening->options, sizeof evening->options,
             ",'world':'%s','options':{'mode':'%s','seats':%d,'bots':%d,'auto':%s%s%s}",
             world->name, world->mode, evening->seats, evening->bots,
             chance(evening, 0.7) ? "true" : "false", world->seconds > 0 ? ",'seconds':5" : "",
             has_teams ? ",'teams':2" : "");
}

static void judge_queue(Evening *evening, uint32_t seated)
{
    uint32_t queued = evening->guests[seated].queued;
    for (uint32_t id = 1; id <= evening->last_guest && queued != ANYWHERE; id++) {
        const KnownGuest *other = &evening->guests[id];
        bool is_ahead = other->queued != 0 && (queued == 0 || other->queued < queued);
        REQUIRE(evening, other->tab == NULL || !is_ahead,
                "guest %u is seated before guest %u, who has waited longer", seated, id);
    }
}

static void welcomed(Tab *tab, const cJSON *welcome)
{
    Evening *evening = tab->person->evening;
    uint32_t id = guest_in(evening, welcome);
    KnownGuest *guest = &evening->guests[id];
    if (says(welcome, "reason", "idle")) {
        evening->script->went(evening, tab->guest, true);
        tab->person->watches = true;
    }
    if (id == 0)
        return;
    int seat = int_in(welcome, "player");
    bool had_seat = guest->seated_ms > 0;
    bool kept = guest->tab != NULL || venue_now_ms() - guest->away_since_ms < KEPT_MS;
    REQUIRE(evening, !had_seat || !kept || seat == guest->seat, "guest %u has lost their seat", id);
    /* A restart begins the time anew, so a place may be kept for longer than it must. */
    if (!kept && guest->queued != 0)
        guest->queued = ANYWHERE;
    if (!had_seat || !kept || says(welcome, "reason", "team"))
        guest->team = NO_TEAM;
    if (seat >= 0 && (!had_seat || guest->tab == NULL))
        guest->seated_ms = venue_now_ms();
    if (seat >= 0 && !had_seat)
        judge_queue(evening, id);
    guest->seat = seat;
    guest->seated_ms = seat >= 0 ? guest->seated_ms : 0;
    guest->last_sat_ms = seat >= 0 ? venue_now_ms() : guest->last_sat_ms;
    guest->queued = seat >= 0 ? 0 : guest->queued != 0 ? guest->queued : ++evening->serial;
}

static void came(Evening *evening, uint32_t guest)
{
    (void)evening, (void)guest;
}

static void went(Evening *evening, uint32_t id, bool left)
{
    KnownGuest *guest = &evening->guests[id];
    guest->waited_ms = 0;
    if (!left)
        return;
    guest->may_be_forgotten = true;
    guest->seated_ms = 0;
    guest->queued = 0;
}

static void judge_rows(Evening *evening, const cJSON *outcome)
{
    /* A retry goes on with the points of the game before. */
    bool stands_alone = !says(outcome, "kind", "together");
    EACH_IN(row, outcome, "places")
    {
        KnownGuest *guest = &evening->guests[guest_in(evening, row)];
        if (flag_in(row, "bot"))
            continue;
        REQUIRE(evening,
                !stands_alone || int_in(row, "score") > 0 ||
                    guest->last_sat_ms >= evening->game_ms - TOLD_MS,
                "guest %d is in a game that they never came to", int_in(row, "guest"));
        REQUIRE(evening, guest->last_sat_ms > 0, "guest %d has a row, and never had a seat",
                int_in(row, "guest"));
        if (guest->seated_ms == 0 || guest->seated_ms > venue_now_ms() - TOLD_MS)
            continue;
        REQUIRE(evening, guest->team == NO_TEAM || guest->team == int_in(row, "team"),
                "guest %d is in another team, and was not told", int_in(row, "guest"));
        guest->team = int_in(row, "team");
    }
}

static void judge_new_outcome(Evening *evening, const cJSON *outcome)
{
    results_require_rows_for_all_points(evening, outcome);
    judge_rows(evening, outcome);
    REQUIRE(evening, !flag_in(outcome, "abandoned") || item_in(outcome, "winning_team") == NULL,
            "a game that was abandoned has a winner");
    bool was_seen = false, keeps_a_seat = false;
    for (uint32_t id = 1; id <= evening->last_guest; id++) {
        const KnownGuest *guest = &evening->guests[id];
        bool played = guest->tab != NULL && guest->seated_ms > 0 &&
                      guest->seated_ms < venue_now_ms() - TOLD_MS;
        REQUIRE(evening, !played || row_in(outcome, "places", id) != NULL,
                "guest %u has played, and has no row", id);
        evening->sights[SIGHT_TURN] += played;
        was_seen |= guest->last_sat_ms >= evening->game_ms - SAMPLE_MS;
        keeps_a_seat |= guest->seated_ms > 0 && venue_now_ms() - guest->away_since_ms < KEPT_MS;
    }
    /* Bots may play to be watched, but not against people who are away. */
    REQUIRE(evening, was_seen || (evening->bots > 0 && !keeps_a_seat),
            "a game that nobody came to is stored");
    evening->game_ms = venue_now_ms();
}

static void noticed(Tab *tab, const cJSON *outcome)
{
    Evening *evening = tab->person->evening;
    if (outcome != NULL && results_judge_shown(evening, outcome, ""))
        judge_new_outcome(evening, outcome);
    if (outcome == NULL && tab == projector(evening) && says(tab->notice, "type", "outcome"))
        evening->game_ms = venue_now_ms() - TOLD_MS;
}

static void sample(Evening *evening)
{
    for (uint32_t id = 1; id <= evening->last_guest; id++) {
        KnownGuest *guest = &evening->guests[id];
        if (guest->tab != NULL && guest->seated_ms > 0)
            guest->last_sat_ms = venue_now_ms();
        bool waits = guest->tab != NULL && guest->queued != 0;
        guest->waited_ms =
            waits && evening->people_seated < evening->seats ? guest->waited_ms + SAMPLE_MS : 0;
        REQUIRE(evening, guest->waited_ms < TOLD_MS, "guest %u waits beside a free seat", id);
        guest->may_be_forgotten |=
            guest->tab == NULL && venue_now_ms() - guest->away_since_ms > KEPT_MS;
    }
}

static void all_go(Evening *evening)
{
    void (*go)(Person * person) = chance(evening, 0.5) ? person_leave : person_drop;
    for (uint32_t i = 1; i < evening->person_count; i++) {
        if (person_is_active(&evening->people[i]) && evening->people[i].tab->guest != 0)
            go(&evening->people[i]);
    }
    if (go == person_leave)
        return;
    double away_ms = below(evening, KEPT_MS);
    for (uint32_t i = 1; i < evening->person_count; i++)
        evening->people[i].return_ms += away_ms;
    people_wait(evening, away_ms);
}

static void act(Evening *evening)
{
    Person *person = people_pick(evening);
    if (chance(evening, 0.6))
        people_meet_mishap(evening);
    else if (chance(evening, 0.08))
        all_go(evening);
    else if (chance(evening, 0.03))
        people_take_a_break(evening, below(evening, KEPT_MS - TOLD_MS));
    else if (chance(evening, 0.02))
        people_wait(evening, KEPT_MS + below(evening, KEPT_MS));
    else if (person_is_active(person) && chance(evening, 0.5))
        tab_say(person->tab, "{'type':'again'}");
    else if (person_is_active(person))
        tab_say(person->tab, "{'type':'ready','all':%s}", chance(evening, 0.5) ? "true" : "false");
}

static void finish(Evening *evening)
{
    people_settle(evening);
    const cJSON *outcome = projector(evening)->notice;
    double shown_ms = evening->game_ms;
    people_wait(evening, TOLD_MS / 2.0);
    bool stands = outcome != NULL && outcome == projector(evening)->notice &&
                  shown_ms == evening->game_ms && evening->bots == 0;
    int connected = 0;
    LIST_EACH (node, &evening->tabs) {
        const Tab *tab = LIST_ITEM(node, Tab, node);
        connected += tab->link != NULL && tab->seat != NO_SEAT;
        REQUIRE(evening,
                tab->link == NULL || !stands || tab->notice == NULL ||
                    cJSON_Compare(tab->notice, outcome, true),
                "two screens show different results");
    }
    REQUIRE(evening, connected <= evening->people_seated, "the roster lacks someone with a seat");
    results_judge_store(evening);
}

const Script OPEN_ROOM_SCRIPT = {.plan = plan,
                                 .act = act,
                                 .finish = finish,
                                 .sample = sample,
                                 .welcomed = welcomed,
                                 .noticed = noticed,
                                 .came = came,
                                 .went = went};
