#include "common/worlds/breakout/phases.h"

const char *const BREAKOUT_PHASE_NAMES[] = {"waiting", "countdown", "playing", "paused",
                                            "cleared", "failed",    "won",     NULL};

uint32_t breakout_present_count(const void *state)
{
    const WorldBase *base = state;
    uint32_t count = 0;
    for (uint32_t i = 0; i < base->player_count; i++)
        count += base->players[i].present;
    return count;
}

const Player *breakout_lone_player(const void *state)
{
    if (breakout_present_count(state) != 1)
        return NULL;
    const Player *player = ((const WorldBase *)state)->players;
    while (!player->present)
        player++;
    return player;
}

static bool is_pause_held(const WorldBase *base)
{
    const Player *player = breakout_lone_player(base);
    return player != NULL && player->input.pause;
}

static bool anyone_launches(const WorldBase *base)
{
    for (uint32_t i = 0; i < base->player_count; i++) {
        if (base->players[i].input.launch)
            return true;
    }
    return false;
}

BreakoutPhase breakout_next_phase(const void *state, BreakoutPhase phase, uint32_t age)
{
    switch (phase) {
    case BREAKOUT_WAITING: return BREAKOUT_COUNTDOWN;
    case BREAKOUT_COUNTDOWN: return age >= BREAKOUT_COUNTDOWN_TICKS ? BREAKOUT_PLAYING : phase;
    case BREAKOUT_PLAYING: return is_pause_held(state) ? BREAKOUT_PAUSED : phase;
    case BREAKOUT_PAUSED:
        if (breakout_lone_player(state) == NULL)
            return BREAKOUT_COUNTDOWN;
        return is_pause_held(state) ? phase : BREAKOUT_PLAYING;
    case BREAKOUT_CLEARED:
    case BREAKOUT_FAILED: return age >= BREAKOUT_RESULT_TICKS ? BREAKOUT_COUNTDOWN : phase;
    case BREAKOUT_WON:
        if (age >= BREAKOUT_PLAY_AGAIN_TICKS && anyone_launches(state))
            return BREAKOUT_COUNTDOWN;
    }
    return phase;
}

Outcome breakout_outcome(BreakoutPhase phase, uint32_t level)
{
    bool won = phase == BREAKOUT_WON;
    return (Outcome){.over = won || phase == BREAKOUT_FAILED, .won = won, .level = level};
}

void breakout_take_back_lives(uint8_t *lives, uint8_t *crew, uint32_t players, uint8_t lives_each)
{
    for (; *crew > players && *crew > 1 && *lives > lives_each; --*crew)
        *lives -= lives_each;
}
