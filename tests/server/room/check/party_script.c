#include "tests/server/room/check/party_script.h"

#include <stdio.h>

#include "common/worlds.h"
#include "server/base/allocate.h"
#include "tests/server/room/check/party_judge.h"
#include "tests/server/room/check/people.h"

enum {
    MAX_RESETS = 3,
    FINALS_EVERY = 3, /* a seed that this divides has finals, anywhere in its plans */
    PATIENCE_MS = 60 * 60 * 1000,
};

static void add_rounds(Evening *evening, Text *options)
{
    uint32_t worlds = 1;
    while (WORLDS[worlds] != NULL)
        worlds++;
    text_add(options, "'rounds':[");
    for (uint32_t left = 1 + below(evening, 3); left-- > 0;) {
        const World *world = WORLDS[below(evening, worlds)];
        uint32_t seats = evening->crowd > 30 ? world_max_players(world) : 3 + below(evening, 6);
        char round[128], best[16] = "";
        if (evening->random.seed % FINALS_EVERY == 0 && chance(evening, left == 0 ? 0.8 : 0.2))
            snprintf(best, sizeof best, ",'best':%u", 2 + below(evening, 3));
        snprintf(round, sizeof round, "{'world':'%s','mode':'%s','seconds':5,'seats':%u%s}%s",
                 world->name, world->mode, seats, best, left > 0 ? "," : "]");
        text_add(options, round);
    }
}

static void add_option(Text *options, const char *key, uint32_t value)
{
    text_add(options, key);
    text_add_integer(options, value);
    text_add(options, ",");
}

static void plan(Evening *evening)
{
    Text options = TEXT_IN(evening->options);
    text_add(&options, ",'options':{'hosted':true,'voting':true,");
    text_add(&options, chance(evening, 0.6) ? "'password':'" EVENING_PASSWORD "'," : "");
    text_add(&options, chance(evening, 0.2) ? "'auto':false," : "");
    add_option(&options, "'teams':", chance(evening, 0.5) ? 2 + below(evening, 2) : 0);
    add_option(&options, "'bots':", below(evening, 4));
    add_option(&options, "'intro_seconds':", below(evening, 3));
    add_option(&options, "'result_seconds':", below(evening, 3));
    add_rounds(evening, &options);
    text_add(&options, "}");
    evening->runs[0].parts = allocate(evening->guest_capacity * sizeof(Part));
}

/* The newest `party` message may be some ticks old. This command is always refused, and the code
 * tells the present state. */
static bool is_under_way(Evening *evening)
{
    return string_equal(
        tab_say(projector(evening), "{'type':'command','command':'feature','heat':''}"),
        "bad_message");
}

static void came(Evening *evening, uint32_t guest)
{
    evening->guests[guest].came_ms = venue_now_ms();
    if (is_under_way(evening))
        present_run(evening)->parts[guest].came = true;
}

static void excuse_round(Evening *evening, uint32_t guest)
{
    if (evening->round > 0)
        present_run(evening)->parts[guest].waited_ms[evening->round - 1] = 0;
}

static void went(Evening *evening, uint32_t guest, bool left)
{
    Part *part = &present_run(evening)->parts[guest];
    excuse_round(evening, guest);
    part->departed |= left && part->points == 0;
    evening->guests[guest].may_be_forgotten |= left || evening->last_guest >= MAX_GUESTS;
}

/* False if it does not apply now. */
static bool obeyed(Evening *evening, const char *command, const char *keys)
{
    Person *person = people_pick(evening);
    Tab *host = person_is_active(person) && person->tab->hosts ? person->tab : projector(evening);
    const char *error = tab_say(host, "{'type':'command','command':'%s'%s}", command, keys);
    REQUIRE(evening,
            error[0] == '\0' || string_equal(error, "bad_command") || string_equal(error, "kicked"),
            "a host's %s is refused with %s", command, error);
    return !string_equal(error, "bad_command");
}

static bool obeyed_for(Evening *evening, const char *command, uint32_t guest, uint32_t to)
{
    char keys[96];
    snprintf(keys, sizeof keys, ",'guest':%u,'to':%u,'name':'N%u'", guest, to, ++evening->serial);
    return obeyed(evening, command, keys);
}

static void start(Evening *evening)
{
    bool goes_on = is_under_way(evening);
    if (!obeyed(evening, "start", "") || goes_on)
        return;
    const KnownRun *before = present_run(evening);
    evening->sights[SIGHT_LATER_RUN] += evening->run_count++ > 0;
    KnownRun *run = present_run(evening);
    run->parts = allocate(evening->guest_capacity * sizeof(Part));
    evening->round = 0;
    for (uint32_t id = 1; id <= evening->last_guest; id++) {
        KnownGuest *guest = &evening->guests[id];
        bool has_row = before->parts[id].came && !before->parts[id].departed && !before->cleared;
        run->parts[id].came = guest->tab != NULL;
        guest->may_be_forgotten |= guest->tab == NULL && !has_row;
    }
}

static void cut_round(Evening *evening)
{
    for (uint32_t guest = 1; guest <= evening->last_guest; guest++)
        excuse_round(evening, guest);
}

static void skip(Evening *evening)
{
    if (obeyed(evening, "skip", ""))
        cut_round(evening);
}

static void end(Evening *evening)
{
    if (is_under_way(evening))
        cut_round(evening);
    present_run(evening)->ended_by_host = true;
    obeyed(evening, "end", "");
}

static void reset(Evening *evening)
{
    if (evening->resets++ >= MAX_RESETS)
        return;
    evening->sights[SIGHT_RESET]++;
    if (is_under_way(evening))
        cut_round(evening);
    for (uint32_t id = 1; id <= evening->last_guest; id++) {
        KnownGuest *guest = &evening->guests[id];
        if (guest->tab != NULL)
            tab_become(guest->tab, 0);
        guest->removed = false;
        guest->may_be_forgotten = true;
    }
    for (uint32_t i = 1; i < evening->person_count; i++) {
        Person *person = &evening->people[i];
        person->guest = 0;
        person->name = ++evening->serial;
        if (!person->watches && (person->steady || chance(evening, 0.7)))
            person->return_ms = venue_now_ms() + below(evening, 3000);
    }
    evening->locked = false;
    present_run(evening)->cleared = true;
    obeyed(evening, "reset", "");
}

static void delete_results(Evening *evening)
{
    if (!obeyed(evening, "delete", ""))
        return;
    KnownRun *run = present_run(evening);
    run->deleted |= !run->cleared;
    run->cleared = true;
    for (uint32_t id = 1; id <= evening->last_guest; id++)
        evening->guests[id].may_be_forgotten |= evening->guests[id].tab == NULL;
}

static void change_plan(Evening *evening)
{
    char keys[512];
    Text text = TEXT_IN(keys);
    text_add(&text, ",'options':{");
    add_rounds(evening, &text);
    text_add(&text, "}");
    /* A plan that happens to be the same would leave the podium as it is. */
    const char *longer = ",'options':{'rounds':[{'world':'circles','seconds':6}]}";
    if (obeyed(evening, "configure", longer) && obeyed(evening, "configure", keys))
        present_run(evening)->cleared = true;
}

static void change_settings(Evening *evening)
{
    static const char *const COMMANDS[][2] = {{"pause", ""},
                                              {"resume", ""},
                                              {"resume", ""},
                                              {"hide_code", ""},
                                              {"bots", ",'bots':3"},
                                              {"configure", ",'options':{'title':'One'}"},
                                              {"configure", ",'options':{'title':'Two'}"}};
    uint32_t which = below(evening, COUNT_OF(COMMANDS));
    obeyed(evening, COMMANDS[which][0], COMMANDS[which][1]);
}

static void turn_lock(Evening *evening)
{
    evening->locked = chance(evening, 0.3);
    obeyed(evening, evening->locked ? "lock" : "unlock", "");
}

static void note_moderation(Evening *evening, uint32_t guest, uint32_t first_allowed_name)
{
    evening->guests[guest].moderated_ms = venue_now_ms();
    evening->guests[guest].first_allowed_name = first_allowed_name;
}

static void rename_guest(Evening *evening)
{
    uint32_t guest = people_pick(evening)->guest;
    if (obeyed_for(evening, "rename", guest, 0))
        note_moderation(evening, guest, evening->serial);
}

/* A steady guest stays, so that somebody is left to finish the party. */
static void kick(Evening *evening)
{
    Person *person = people_pick(evening);
    uint32_t guest = person->guest;
    bool counts = is_under_way(evening);
    if (person->steady || !obeyed_for(evening, "kick", guest, 0))
        return;
    note_moderation(evening, guest, UINT32_MAX);
    evening->guests[guest].removed = true;
    present_run(evening)->parts[guest].departed |= counts;
    present_run(evening)->loses_rows |= counts;
    if (person->tab != NULL)
        link_hang_up(person->tab->link);
    person->return_ms = venue_now_ms() + below(evening, 5000);
}

static void readmit(Evening *evening)
{
    uint32_t id = evening->last_guest;
    while (id > 0 && !evening->guests[id].removed)
        id--;
    if (!obeyed_for(evening, "readmit", id, 0))
        return;
    KnownGuest *guest = &evening->guests[id];
    evening->sights[SIGHT_READMISSION]++;
    note_moderation(evening, id, 0);
    guest->removed = false;
    if (guest->person != NULL)
        guest->person->return_ms = venue_now_ms() + below(evening, 2000);
}

static void promote(Evening *evening)
{
    Person *person = people_pick(evening);
    if (!obeyed_for(evening, "promote", person->guest, 0))
        return;
    person->promoted = true;
    person->promoted_as = person->guest;
}

static void hand_over(Evening *evening)
{
    Person *person = people_pick(evening);
    uint32_t from = person->guest, id = 1 + below(evening, evening->last_guest);
    for (uint32_t tries = evening->last_guest; tries > 0; tries--) {
        if (evening->guests[id].tab != NULL || evening->guests[id].may_be_forgotten)
            id = 1 + id % evening->last_guest;
    }
    KnownGuest *absent = &evening->guests[id];
    Person *loser = absent->person;
    Tab *tab = evening->guests[from].tab;
    if (tab == NULL || absent->tab != NULL)
        return;
    /* The welcome may come at once, so the judge must expect it already. */
    bool counts = is_under_way(evening);
    person->guest = id;
    bool was_removed = absent->removed;
    if (!obeyed_for(evening, "hand_over", id, from)) {
        person->guest = from;
        return;
    }
    REQUIRE(evening, !was_removed, "the place of a removed guest is handed over");
    evening->sights[SIGHT_HAND_OVER]++;
    if (loser != NULL && loser != person && loser->guest == id)
        loser->guest = 0;
    if (person->promoted_as == from)
        person->promoted_as = id;
    tab_become(tab, id);
    evening->guests[from].person = NULL;
    evening->guests[from].may_be_forgotten = true;
    KnownRun *run = present_run(evening);
    run->parts[from].departed |= counts;
    run->loses_rows |= counts;
    if (counts)
        run->parts[id].came = true;
}

static void pose_as_host(Evening *evening)
{
    static const char *const COMMANDS[] = {"end", "reset", "kick", "start"};
    Person *person = people_pick(evening);
    if (!person_is_active(person) || person->promoted)
        return;
    evening->sights[SIGHT_IMPOSTOR]++;
    const char *error = tab_say(person->tab, "{'type':'command','command':'%s','guest':1}",
                                COMMANDS[below(evening, COUNT_OF(COMMANDS))]);
    REQUIRE(evening, string_equal(error, "not_host"), "someone who is no host is not refused");
}

static void vote(Evening *evening)
{
    Person *person = people_pick(evening);
    if (person_is_active(person))
        tab_say(person->tab, "{'type':'vote','round':%u}", 1 + below(evening, 3));
}

static void take_a_break(Evening *evening)
{
    people_take_a_break(evening, below(evening, chance(evening, 0.3) ? 25 * 60000 : 3 * 60000));
}

/* As when two hosts press at once. */
static void end_and_go_on(Evening *evening)
{
    end(evening);
    if (chance(evening, 0.4))
        change_plan(evening);
    else if (chance(evening, 0.7))
        start(evening);
}

static void act(Evening *evening)
{
    static const struct {
        void (*act)(Evening *evening);
        uint32_t odds;
    } ACTS[] = {
        {people_meet_mishap, 90},
        {start, 22},
        {skip, 5},
        {end_and_go_on, 3},
        {reset, 2},
        {delete_results, 2},
        {change_plan, 2},
        {change_settings, 12},
        {turn_lock, 4},
        {rename_guest, 6},
        {kick, 5},
        {readmit, 5},
        {promote, 3},
        {hand_over, 8},
        {pose_as_host, 3},
        {vote, 6},
        {take_a_break, 2},
    };
    uint32_t total = 0;
    for (size_t i = 0; i < COUNT_OF(ACTS); i++)
        total += ACTS[i].odds;
    size_t which = 0;
    for (uint32_t draw = below(evening, total); draw >= ACTS[which].odds; which++)
        draw -= ACTS[which].odds;
    ACTS[which].act(evening);
}

/* The host does only what the party waits for. */
static void finish(Evening *evening)
{
    evening->locked = false;
    obeyed(evening, "unlock", "");
    person_join(&evening->people[1]);
    people_wait(evening, TOLD_MS / 2.0);
    for (double end_ms = venue_now_ms() + PATIENCE_MS;
         evening_goes_on(evening) && venue_now_ms() < end_ms;) {
        const cJSON *party = projector(evening)->notice;
        if (says(party, "phase", "finished"))
            break;
        bool waits = party != NULL && !flag_in(party, "auto") && !says(party, "stage", "play");
        if (flag_in(party, "paused"))
            obeyed(evening, "resume", "");
        else if (says(party, "phase", "waiting") || waits)
            start(evening);
        people_wait(evening, TOLD_MS / 2.0);
    }
    people_settle(evening);
    if (evening_goes_on(evening))
        party_judge_the_end(evening);
}

const Script PARTY_SCRIPT = {.plan = plan,
                             .act = act,
                             .finish = finish,
                             .sample = party_judge_sample,
                             .welcomed = party_judge_welcome,
                             .noticed = party_judge_notice,
                             .came = came,
                             .went = went};
