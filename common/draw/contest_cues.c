#include "common/draw/contest_cues.h"

#include "common/draw/cues.h"
#include "common/sentence.h"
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

static void name_winner(const View *view, Status *status)
{
    Outcome outcome = outcome_by_score(view->confirmed);
    if (outcome.kind == OUTCOME_TEAMS) {
        bool is_won = outcome.winning_team != NO_TEAM;
        SAY(status->banner, is_won ? N_("{winning_team} wins!") : N_("A draw"),
            {"winning_team", .text = is_won ? translated(TEAM_NAMES[outcome.winning_team]) : ""});
        return;
    }
    int winner = NO_PLAYER;
    uint32_t winners = 0;
    for (int player = 0; player < MAX_SEATS; player++) {
        winner = outcome.places[player] == 1 ? player : winner;
        winners += outcome.places[player] == 1;
    }
    const char *name = winners == 1 ? view->names[winner] : "";
    const char *message = winners > 1                          ? N_("A draw")
                          : winners == 1 && winner == view->me ? N_("You win!")
                          : name[0] != '\0'                    ? N_("{winner} wins!")
                                                               : N_("Game over");
    SAY(status->banner, message, {"winner", .text = name});
}

void contest_status(const View *view, Status *status)
{
    const WorldBase *base = view->state;
    Text banner = TEXT_IN(status->banner);
    status->scored = true;
    if (world_is_over(view->confirmed)) {
        name_winner(view, status);
        status->results = true;
    } else if (!world_in_play(base)) {
        text_add_integer(&banner, countdown_of(base));
    } else if (base->contest.first_tick > 0 && base->tick - base->contest.first_tick < GO_TICKS) {
        text_add(&banner, _("Go!"));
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
