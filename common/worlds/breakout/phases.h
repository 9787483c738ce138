/* The phases of a game, which classic and arcade Breakout share. */
#pragma once

#include "common/world.h"

enum {
    BREAKOUT_COUNTDOWN_TICKS = 3 * TICKS_PER_SECOND,
    BREAKOUT_SERVE_TICKS = 3 * TICKS_PER_SECOND / 2,
    BREAKOUT_RESULT_TICKS = 4 * TICKS_PER_SECOND,
    /* A key that was down when the last brick fell must not dismiss the final result. */
    BREAKOUT_PLAY_AGAIN_TICKS = 2 * TICKS_PER_SECOND,
    BREAKOUT_AWAY_SECONDS = 15,
};

typedef enum BreakoutPhase {
    BREAKOUT_WAITING, /* no player is present */
    BREAKOUT_COUNTDOWN,
    BREAKOUT_PLAYING,
    BREAKOUT_PAUSED,
    BREAKOUT_CLEARED,
    BREAKOUT_FAILED,
    BREAKOUT_WON,
} BreakoutPhase;

/* Indexed by BreakoutPhase; ends in NULL. */
extern const char *const BREAKOUT_PHASE_NAMES[];

static inline bool breakout_phase_is_result(BreakoutPhase phase)
{
    return phase >= BREAKOUT_CLEARED;
}

static inline bool breakout_is_away(const Player *player)
{
    return !player->present || player->idle > BREAKOUT_AWAY_SECONDS;
}

uint32_t breakout_present_count(const void *state);
/* The one player who is present, or NULL if there are more or none. */
const Player *breakout_lone_player(const void *state);

/* The next phase, given that the current one is `age` ticks old. Returns the current phase if it
 * continues. It never enters a result phase; the rules of play do that. */
BreakoutPhase breakout_next_phase(const void *state, BreakoutPhase phase, uint32_t age);

/* Running out of lives ends a game too, or few would ever get a score or a replay. The next
 * attempt at the level is a new game, which starts from the scores that the level began with. */
Outcome breakout_outcome(BreakoutPhase phase, uint32_t level);

/* Removes the lives that departed players brought, but never the last life. A player whose lives
 * cannot be removed still counts in `crew`, so rejoining earns nothing. */
void breakout_take_back_lives(uint8_t *lives, uint8_t *crew, uint32_t players, uint8_t lives_each);
