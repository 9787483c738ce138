#include "common/draw/contest_cues.h"

#include "common/draw/cues.h"
#include "common/text.h"

enum {
    GO_TICKS = 40,
    TICKING_SECONDS = 5,
    KEY_COUNTDOWN = 0xc0de01,
    KEY_TICKING,
    KEY_END,
};

static uint32_t seconds_begun(uint32_t ticks)
{
    return ticks / TICKS_PER_SECOND + (ticks % TICKS_PER_SECOND > 0);
}

static uint32_t countdown_of(const WorldBase *base)
{
    return world_in_play(base) ? 0 : seconds_begun(base->contest.first_tick - base->tick);
}

static void name_winner(const View *view, Text *banner)
{
    Outcome outcome = outcome_by_score(view->confirmed);
    if (outcome.kind == OUTCOME_TEAMS) {
        text_add(banner, outcome.winning_team != NO_TEAM ? TEAM_NAMES[outcome.winning_team] : "");
        text_add(banner, outcome.winning_team != NO_TEAM ? " wins!" : "A draw");
        return;
    }
    int winner = NO_PLAYER;
    uint32_t winners = 0;
    for (int player = 0; player < MAX_SEATS; player++) {
        winner = outcome.places[player] == 1 ? player : winner;
        winners += outcome.places[player] == 1;
    }
    if (winners != 1) {
        text_add(banner, winners > 1 ? "A draw" : "Game over");
    } else if (winner == view->me) {
        text_add(banner, "You win!");
    } else {
        text_add(banner, view->names[winner]);
        text_add(banner, view->names[winner][0] != '\0' ? " wins!" : "Game over");
    }
}

void contest_status(const View *view, Status *status)
{
    const WorldBase *base = view->state;
    Text banner = TEXT_IN(status->banner);
    status->scored = true;
    if (world_is_over(view->confirmed)) {
        name_winner(view, &banner);
        status->results = true;
    } else if (!world_in_play(base)) {
        text_add_integer(&banner, countdown_of(base));
    } else if (base->contest.first_tick > 0 && base->tick - base->contest.first_tick < GO_TICKS) {
        text_add(&banner, "Go!");
    }
}

void contest_events(const void *before, const void *after, Box area, EventList *events)
{
    const WorldBase *base = after;
    if (countdown_of(before) != countdown_of(after))
        cue_countdown(events, cue_key(KEY_COUNTDOWN, base->seed, 0), countdown_of(after));

    uint32_t seconds = seconds_begun(world_ticks_left(after));
    if (seconds > 0 && seconds <= TICKING_SECONDS &&
        seconds != seconds_begun(world_ticks_left(before))) {
        events_add(events, (Event){.key = cue_key(KEY_TICKING, base->seed, seconds),
                                   .tone = cue_note(WAVE_SQUARE, 15 - seconds, 0.2)});
    }
    if (world_is_over(after) && !world_is_over(before))
        cue_result(events, cue_key(KEY_END, base->seed, 0), area, true);
}
