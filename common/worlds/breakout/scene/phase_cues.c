#include "common/worlds/breakout/scene/phase_cues.h"

#include "common/draw/cues.h"
#include "common/sentence.h"
#include "common/text.h"

enum {
    PHASE_EVENT = 100, /* above the kinds of key that scenes use themselves */
};

/* 0 outside a countdown. */
static uint32_t seconds_left(PhaseView course)
{
    if (course.phase != BREAKOUT_COUNTDOWN || course.age >= BREAKOUT_COUNTDOWN_TICKS)
        return 0;
    return (BREAKOUT_COUNTDOWN_TICKS - course.age - 1) / TICKS_PER_SECOND + 1;
}

static void describe_phase(const View *view, PhaseView course, PhaseView shown, Status *status)
{
    Text banner = TEXT_IN(status->banner);
    Text detail = TEXT_IN(status->detail);
    switch (course.phase) {
    case BREAKOUT_WAITING: text_add(&detail, _("Waiting for a player")); break;
    case BREAKOUT_COUNTDOWN:
        if (seconds_left(shown) > 0)
            text_add_integer(&banner, seconds_left(shown));
        break;
    case BREAKOUT_PLAYING: break;
    case BREAKOUT_PAUSED:
        text_add(&banner, _("Paused"));
        if (view->me != NO_PLAYER)
            text_add(&detail, _("Press pause again to play on."));
        break;
    case BREAKOUT_CLEARED: text_add(&banner, _("Level cleared")); break;
    case BREAKOUT_FAILED:
        text_add(&banner, _("Out of lives"));
        text_add(&detail, _("The level starts again."));
        break;
    case BREAKOUT_WON:
        text_add(&banner, view->me == NO_PLAYER ? _("Victory!") : _("You win!"));
        text_add(&detail, _("Every level is cleared."));
        if (view->me != NO_PLAYER && course.age >= BREAKOUT_PLAY_AGAIN_TICKS)
            text_copy(status->action, sizeof status->action, _("Play again"));
        break;
    }
}

void phase_status(const View *view, PhaseView confirmed, PhaseView shown, bool has_parked_ball,
                  Status *status)
{
    SAY(status->heading, N_("Level {level} of {levels}"), {"level", .number = (int)confirmed.level},
        {"levels", .number = (int)confirmed.levels});
    describe_phase(view, confirmed, shown, status);
    if (confirmed.phase == BREAKOUT_PLAYING && has_parked_ball)
        text_copy(status->detail, sizeof status->detail,
                  _("Your ball is waiting. Move to play on."));

    const Player *lone = breakout_lone_player(view->confirmed);
    status->lives = confirmed.lives;
    status->scored = true;
    status->results = breakout_phase_is_result(confirmed.phase);
    status->can_pause = lone != NULL && lone->player == view->me && !status->results;
}

void phase_events(PhaseView before, PhaseView after, Box area, EventList *events)
{
    uint32_t key = cue_key(PHASE_EVENT, after.phase, after.board);
    if (seconds_left(after) != seconds_left(before))
        cue_countdown(events, key, seconds_left(after));
    if (breakout_phase_is_result(after.phase) && !breakout_phase_is_result(before.phase))
        cue_result(events, key, area, after.phase != BREAKOUT_FAILED);
}

double phase_loudness(const void *state, bool mine)
{
    const WorldBase *base = state;
    return mine ? 1 : 1 / scalar_sqrt(base->player_count + 1);
}
