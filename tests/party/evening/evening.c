#include "tests/party/evening/evening.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "common/worlds.h"
#include "server/base/allocate.h"
#include "tests/party/evening/judge.h"
#include "tests/party/evening/venue.h"
#include "tests/party/evening/visitor.h"

enum {
    /* No two commands that move a party on reach it within one tick, so the judge sees each deal.
     */
    COMMAND_GAP_MS = 500,
    /* Time for the hub to notice a dead link. */
    SETTLING_MS = 17000,
    PATIENCE_MS = 30 * 60 * 1000,
};

static uint32_t below(Evening *evening, uint32_t bound)
{
    return random_below(&evening->random, bound);
}

static double between(Evening *evening, double low, double high)
{
    return random_between(&evening->random, low, high);
}

static void add_round(Evening *evening, Text *options, bool crowded)
{
    uint32_t worlds = 1;
    while (WORLDS[worlds] != NULL)
        worlds++;
    const World *world = WORLDS[below(evening, worlds)];
    char round[128];
    snprintf(round, sizeof round, "{'world':'%s','mode':'%s','seconds':5,'seats':%u}", world->name,
             world->mode, crowded ? world_max_players(world) : 3 + below(evening, 6));
    text_add(options, round);
}

static void choose_options(Evening *evening, bool crowded)
{
    char opening[256];
    snprintf(opening, sizeof opening,
             "'hosted':true,'password':'%s','auto':%s,'voting':true,'teams':%u,'bots':%u,"
             "'intro_seconds':%u,'result_seconds':%u,'rounds':[",
             evening_chance(evening, 0.5) ? EVENING_PASSWORD : "",
             evening_chance(evening, 0.8) ? "true" : "false",
             evening_chance(evening, 0.3) ? 2 + below(evening, 3) : 0, below(evening, 3),
             1 + below(evening, 4), 1 + below(evening, 4));
    Text options = TEXT_IN(evening->options);
    text_add(&options, opening);
    for (uint32_t left = crowded ? 2 : 1 + below(evening, 4); left-- > 0;) {
        add_round(evening, &options, crowded);
        text_add(&options, left > 0 ? "," : "]");
    }
}

static void arrive(Evening *evening)
{
    if (evening->visitor_count == MAX_VISITORS)
        return;
    int index = evening->visitor_count++;
    Visitor *visitor = &evening->visitors[index];
    *visitor = (Visitor){.evening = evening,
                         .index = index,
                         .watches = index == 0 || (index > 1 && evening_chance(evening, 0.1)),
                         .steady = index <= 1 || evening_chance(evening, 0.4),
                         .delay_ms = between(evening, 0, 150),
                         .decoder = index <= 2 ? allocate(sizeof(Decoder)) : NULL};
    visitor_connect(visitor);
}

static Visitor *anyone(Evening *evening)
{
    return &evening->visitors[below(evening, (uint32_t)evening->visitor_count)];
}

static void give_command(Evening *evening, Visitor *giver)
{
    static const char *const COMMANDS[] = {
        "'start'",     "'start'",         "'start'",
        "'start'",     "'skip'",          "'skip'",
        "'pause'",     "'resume'",        "'resume'",
        "'lock'",      "'unlock'",        "'unlock'",
        "'rename'",    "'promote'",       "'kick'",
        "'hide_code'", "'bots','bots':3", "'configure','options':{'title':'Changed'}"};
    const char *command = COMMANDS[below(evening, COUNT_OF(COMMANDS))];
    if (evening_chance(evening, 0.06))
        command = evening_chance(evening, 0.5) ? "'end'" : "'skip','all':true";
    /* The first guest is never named, so that somebody is left to finish the party. */
    const Visitor *named = anyone(evening);
    visitor_say(giver, "{'type':'command','command':%s,'guest':%u,'name':'V%d renamed'}", command,
                named->index == 1 ? 0 : named->guest, named->index);
    venue_run(evening, COMMAND_GAP_MS);
}

static void leave(Evening *evening, Visitor *visitor)
{
    if (evening_chance(evening, 0.4)) {
        visitor->watches = !visitor->watches;
        visitor_join(visitor);
        return;
    }
    visitor_say(visitor, "{'type':'leave'}");
    venue_run(evening, COMMAND_GAP_MS);
    visitor_cut(visitor, evening_chance(evening, 0.5) ? INFINITY : between(evening, 0, 20000));
}

static void drop(Evening *evening, Visitor *visitor)
{
    double away_ms = between(evening, 0, evening_chance(evening, 0.5) ? 2000 : 25000);
    switch (below(evening, 4)) {
    case 0: visitor_cut(visitor, away_ms); break;
    case 1: visitor_vanish(visitor, away_ms); break;
    case 2: visitor_connect(visitor); break; /* a second tab */
    default: visitor->wire->down.held_until_ms = evening->now_ms + away_ms / 5;
    }
}

static void restore(Evening *evening)
{
    venue_kill_server(evening);
    venue_run(evening, between(evening, 0, 3000));
    venue_start_server(evening);
}

/* False if it cannot befall that visitor. */
static bool befall(Evening *evening, Mishap mishap, Visitor *visitor)
{
    bool may_go = !visitor->steady && visitor->wire != NULL;
    bool hosts = visitor->host_token[0] != '\0';
    Visitor *host = hosts && visitor->welcomed ? visitor : &evening->visitors[0];
    if (mishap == MISHAP_JOIN)
        arrive(evening);
    else if (mishap == MISHAP_LEAVE && may_go)
        leave(evening, visitor);
    else if (mishap == MISHAP_DROP && may_go)
        drop(evening, visitor);
    else if (mishap == MISHAP_COMMAND && host->welcomed)
        give_command(evening, host);
    else if (mishap == MISHAP_IMPOSTOR && !hosts && visitor->wire != NULL)
        give_command(evening, visitor);
    else if (mishap == MISHAP_RESTORE)
        restore(evening);
    else
        return false;
    return true;
}

static void run_mishaps(Evening *evening, Coverage *coverage)
{
    static const Mishap ODDS[] = {MISHAP_JOIN,    MISHAP_LEAVE,   MISHAP_LEAVE,   MISHAP_DROP,
                                  MISHAP_DROP,    MISHAP_DROP,    MISHAP_DROP,    MISHAP_COMMAND,
                                  MISHAP_COMMAND, MISHAP_COMMAND, MISHAP_COMMAND, MISHAP_IMPOSTOR,
                                  MISHAP_RESTORE};
    for (int count = 0; count < 90 && evening->fault == NULL; count++) {
        Mishap mishap = ODDS[below(evening, COUNT_OF(ODDS))];
        PartyPhase phase = evening_party(evening)->phase;
        coverage->mishaps[mishap][phase] += befall(evening, mishap, anyone(evening));
        visitor_say(anyone(evening), "{'type':'vote','round':%u}", 1 + below(evening, 4));
        venue_run(evening, between(evening, 0, evening_chance(evening, 0.3) ? 30 : 1200));
    }
}

/* The host does only what the party waits for. */
static void see_it_through(Evening *evening)
{
    Visitor *host = &evening->visitors[0];
    venue_run(evening, 2000);
    for (double end_ms = evening->now_ms + PATIENCE_MS;
         evening->fault == NULL && evening->now_ms < end_ms;) {
        const Party *party = evening_party(evening);
        bool asked = party->phase != PARTY_PLAY && !party->options.automatic;
        if (party->phase == PARTY_FINISHED)
            break;
        if (party->door.locked || party->paused)
            visitor_say(host, "{'type':'command','command':'%s'}",
                        party->paused ? "resume" : "unlock");
        else if (party->phase == PARTY_WAITING || asked)
            visitor_say(host, "{'type':'command','command':'start'}");
        venue_run(evening, 1000);
    }
}

static void settle(Evening *evening)
{
    for (int i = 0; i < evening->visitor_count; i++) {
        if (!evening->visitors[i].welcomed)
            visitor_cut(&evening->visitors[i], INFINITY);
    }
    venue_run(evening, SETTLING_MS);
}

const char *evening_run(uint32_t seed, Coverage *coverage)
{
    Evening *evening = allocate(sizeof *evening);
    evening->random.seed = seed;
    bool crowded = seed % 25 == 0;
    choose_options(evening, crowded);
    venue_start_server(evening);
    arrive(evening);
    venue_run(evening, 1000);
    for (uint32_t count = crowded ? 30 + below(evening, 110) : 1 + below(evening, 12);
         count-- > 0;) {
        arrive(evening);
        venue_run(evening, evening->visitor_count == 2 ? 1000 : between(evening, 0, 30));
    }
    run_mishaps(evening, coverage);
    see_it_through(evening);
    settle(evening);
    judge_the_end(evening);

    const char *fault = evening->fault;
    coverage->results += (uint32_t)evening->result_count;
    coverage->turns += evening->rounds_played;
    coverage->refusals += evening->refusals;
    venue_clear(evening);
    for (size_t i = 0; i < evening->result_count; i++)
        free(evening->results[i].text);
    for (int i = 0; i < evening->visitor_count; i++)
        free(evening->visitors[i].decoder);
    free(evening->results);
    free(evening);
    return fault;
}

bool coverage_is_whole(const Coverage *coverage)
{
    bool whole = coverage->results > 0 && coverage->turns > 0 && coverage->refusals > 0;
    for (int mishap = 0; mishap < MISHAP_COUNT; mishap++) {
        for (int phase = 0; phase <= PARTY_FINISHED; phase++)
            whole &= coverage->mishaps[mishap][phase] > 0;
    }
    return whole;
}
