#include "tests/server/room/check/check.h"

#include <stdarg.h>
#include <stdio.h>

#include "server/base/allocate.h"
#include "tests/server/room/check/open_room.h"
#include "tests/server/room/check/party_script.h"
#include "tests/server/room/check/people.h"

enum {
    CROWDED_EVERY = 51,
};

static const char *const SIGHT_NAMES[SIGHT_COUNT] = {
    "results shown",
    "teams that scored",
    "results compared with the store",
    "games that a guest was owed",
    "returns",
    "second tabs",
    "times that everyone was away",
    "restarts",
    "kills",
    "seats given after a wait",
    "standings compared with the store",
    "later runs",
    "resets",
    "moderated names in sealed results",
    "readmissions",
    "places handed over",
    "commands from someone who is no host",
    "spectators who chose to play",
    "finalists compared with those who watch",
};

void evening_fail(Evening *evening, const char *format, ...)
{
    if (!evening_goes_on(evening))
        return;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(evening->fault, sizeof evening->fault, format, arguments);
    va_end(arguments);
    printf("seed %u%s, at %.0f ms: %s\n", evening->random.seed,
           evening->mirrored ? " on a mirror" : "", venue_now_ms(), evening->fault);
    fflush(stdout);
}

static Evening *create_evening(CheckDef def, uint32_t seed, uint32_t *sights)
{
    Evening *evening = allocate(sizeof *evening);
    evening->def = def;
    evening->script = def.party ? &PARTY_SCRIPT : &OPEN_ROOM_SCRIPT;
    evening->sights = sights;
    evening->random.seed = seed;
    evening->mirrored = def.mirror_every != 0 && seed % def.mirror_every == 0;
    evening->kills_at_result = chance(evening, 0.3);
    evening->crowd = def.guests != 0             ? def.guests
                     : seed % CROWDED_EVERY == 0 ? 33 + below(evening, 100)
                                                 : 2 + below(evening, def.party ? 10 : 7);
    uint32_t people = 1 + evening->crowd + EVENING_STEPS;
    evening->people = allocate(people * sizeof(Person));
    /* A step can make a new guest of everyone. */
    evening->guest_capacity = people * (def.party ? 8 : EVENING_STEPS);
    evening->guests = allocate(evening->guest_capacity * sizeof(KnownGuest));
    evening->results = cJSON_CreateObject();
    list_init(&evening->tabs);
    evening->venue = venue_create(seed, evening->mirrored, PEOPLE_LISTENER);
    return evening;
}

static void destroy_evening(Evening *evening)
{
    evening->restarting = true;
    evening->def.traces = false;
    venue_destroy(evening->venue);
    people_free(evening);
    for (uint32_t run = 0; run <= evening->run_count; run++) {
        free(evening->runs[run].parts);
        cJSON_Delete(evening->runs[run].sealed);
    }
    cJSON_Delete(evening->results);
    free(evening->guests);
    free(evening->people);
    free(evening);
}

static void run_evening(Evening *evening)
{
    evening->script->plan(evening);
    people_add(evening);
    evening->options[0] = '\0';
    while (evening->person_count <= evening->crowd && evening_goes_on(evening)) {
        people_add(evening);
        people_wait(evening, below(evening, evening->crowd > 30 ? 10 : 300));
    }
    for (int step = 0; step < EVENING_STEPS && evening_goes_on(evening); step++) {
        evening->script->act(evening);
        /* Many steps follow each other within one tick, or within a few. */
        if (chance(evening, 0.7))
            people_wait(evening, below(evening, chance(evening, 0.25) ? 50 : 2500));
    }
    if (evening_goes_on(evening))
        evening->script->finish(evening);
}

CheckReport check_rooms(CheckDef def)
{
    CheckReport report = {0};
    uint32_t sights[SIGHT_COUNT] = {0};
    for (uint32_t run = 0; run < def.runs; run++) {
        if (def.begins != NULL)
            def.begins(def.first_seed + run);
        Evening *evening = create_evening(def, def.first_seed + run, sights);
        run_evening(evening);
        report.failures += !evening_goes_on(evening);
        destroy_evening(evening);
    }
    for (int sight = 0; sight < (def.party ? SIGHT_COUNT : SIGHT_STANDINGS); sight++) {
        printf("%9u %s\n", sights[sight], SIGHT_NAMES[sight]);
        report.unseen += sights[sight] == 0;
    }
    printf("%u of %u runs failed\n", report.failures, def.runs);
    return report;
}
