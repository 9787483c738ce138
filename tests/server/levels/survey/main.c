/* Has bots play every level that the server would offer, and says how that went. */
#include "server/levels/catalogue.h"
#include "tests/common/worlds/arcade/trial.h"

#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char USAGE[] =
    "Usage: arcade-survey [--set NAME] [--players N] [--skill easy|normal|hard] [--every N]\n"
    "                     [--seed N] [--verbose]\n"
    "Plays LBreakout2's installed sets, or the one named, with 1 and with 4 bots.\n"
    "--every N plays only each Nth level.\n";

enum {
    MAX_TRIALS = 16384,
};

typedef struct Survey {
    const char *set;
    int players; /* 0 for both 1 and 4 */
    Skill skill;
    uint32_t every, seed;
    bool verbose;
} Survey;

typedef struct Tally {
    uint32_t sets, levels, skipped, played, faults, lives_lost, longest_stall_ticks;
    uint32_t by_relief[ARCADE_RELIEF_BRICKS + 1];
    uint32_t ticks[MAX_TRIALS];
} Tally;

static double seconds(uint32_t ticks)
{
    return (double)ticks / TICKS_PER_SECOND;
}

static void count_trial(Tally *tally, Trial trial)
{
    tally->ticks[tally->played++] = trial.ticks;
    tally->faults += trial.fault != NULL;
    tally->by_relief[trial.relief]++;
    tally->lives_lost += trial.lives_lost;
    if (trial.longest_stall_ticks > tally->longest_stall_ticks)
        tally->longest_stall_ticks = trial.longest_stall_ticks;
}

static void play_set(const Survey *survey, const char *name, Bytes content, Tally *tally)
{
    static const char *const ENDINGS[] = {"cleared by play", "obstacles gave way",
                                          "bricks gave way"};
    tally->sets++;
    Bytes rest = level_set_open(content);
    Level level;
    for (int number = 1; level_set_take(&rest, &level) && tally->played < MAX_TRIALS; number++) {
        uint32_t seed = survey->seed + tally->levels++;
        tally->skipped += level_breakable(&level) == 0;
        if (level_breakable(&level) == 0 || seed % survey->every != 0)
            continue;
        Trial trial = arcade_trial(&(TrialDef){&level, survey->players, survey->skill, seed});
        count_trial(tally, trial);
        if (survey->verbose || trial.fault != NULL)
            printf("%s %d \"%s\": %.0f s, %u lives, %s\n", name, number, level.name,
                   seconds(trial.ticks), trial.lives_lost,
                   trial.fault != NULL ? trial.fault : ENDINGS[trial.relief]);
    }
}

static int compare_ticks(const void *a, const void *b)
{
    return (int)*(const uint32_t *)a - (int)*(const uint32_t *)b;
}

static void print_tally(const Survey *survey, Tally *tally)
{
    double percent = 100.0 / tally->played;
    qsort(tally->ticks, tally->played, sizeof tally->ticks[0], compare_ticks);
    printf("%d %s bot%s: %u sets, %u levels, %u with nothing to break, %u played, %u faults\n",
           survey->players, SKILL_NAMES[survey->skill], survey->players == 1 ? "" : "s",
           tally->sets, tally->levels, tally->skipped, tally->played, tally->faults);
    printf("  cleared by play %.1f%%; obstacles gave way in %.1f%%, bricks in %.1f%%\n",
           percent * tally->by_relief[ARCADE_RELIEF_NONE],
           percent * tally->by_relief[ARCADE_RELIEF_OBSTACLES],
           percent * tally->by_relief[ARCADE_RELIEF_BRICKS]);
    printf("  length: median %.0f s, 90th percentile %.0f s, longest %.0f s\n",
           seconds(tally->ticks[tally->played / 2]), seconds(tally->ticks[tally->played * 9 / 10]),
           seconds(tally->ticks[tally->played - 1]));
    printf("  longest time without progress %.1f s; %.1f lives lost in a level\n",
           seconds(tally->longest_stall_ticks), (double)tally->lives_lost / tally->played);
}

static bool run(Survey survey, int players, const Catalogue *catalogue)
{
    static Tally tally;
    tally = (Tally){0};
    survey.players = players;
    for (size_t i = 0; i < catalogue_count(catalogue); i++) {
        const char *name = catalogue_name(catalogue, i);
        if (survey.set != NULL ? strcmp(name, survey.set) == 0
                               : strcmp(name, BUILT_IN_SET_NAME) != 0)
            play_set(&survey, name, catalogue_content(catalogue, &LBREAKOUT2_LEVELS, name), &tally);
    }
    if (tally.played == 0) {
        printf("No levels to play. Install lbreakout2-data, or try --set " BUILT_IN_SET_NAME ".\n");
        return false;
    }
    print_tally(&survey, &tally);
    return tally.faults == 0 && 4 * tally.by_relief[ARCADE_RELIEF_NONE] >= 3 * tally.played;
}

static bool parse_skill(const char *name, Skill *skill)
{
    for (*skill = SKILL_EASY; *skill < SKILL_HARD; ++*skill) {
        if (strcmp(name, SKILL_NAMES[*skill]) == 0)
            return true;
    }
    return strcmp(name, SKILL_NAMES[SKILL_HARD]) == 0;
}

static bool parse_flags(int argc, char **argv, Survey *survey)
{
    static const struct option FLAGS[] = {
        {"set", required_argument, NULL, 's'},
        {"players", required_argument, NULL, 'p'},
        {"skill", required_argument, NULL, 'k'},
        {"every", required_argument, NULL, 'e'},
        {"seed", required_argument, NULL, 'r'},
        {"verbose", no_argument, NULL, 'v'},
        {0},
    };
    bool valid = true;
    for (int flag; valid && (flag = getopt_long(argc, argv, "", FLAGS, NULL)) != -1;) {
        switch (flag) {
        case 's': survey->set = optarg; break;
        case 'p': survey->players = (int)strtol(optarg, NULL, 10); break;
        case 'k': valid = parse_skill(optarg, &survey->skill); break;
        case 'e': survey->every = (uint32_t)strtoul(optarg, NULL, 10); break;
        case 'r': survey->seed = (uint32_t)strtoul(optarg, NULL, 10); break;
        case 'v': survey->verbose = true; break;
        default: valid = false;
        }
    }
    return valid && optind == argc && survey->every > 0 && survey->players >= 0 &&
           survey->players <= MAX_PLAYERS;
}

int main(int argc, char **argv)
{
    Survey survey = {.skill = SKILL_NORMAL, .every = 1};
    if (!parse_flags(argc, argv, &survey)) {
        (void)fputs(USAGE, stderr);
        return 2;
    }
    Catalogue *catalogue =
        catalogue_create(&(CatalogueDef){.worlds = (const World *[]){&ARCADE_WORLD, NULL}});
    bool passed = run(survey, survey.players > 0 ? survey.players : 1, catalogue);
    if (survey.players == 0)
        passed = run(survey, 4, catalogue) && passed;
    catalogue_destroy(catalogue);
    return passed ? 0 : 1;
}
