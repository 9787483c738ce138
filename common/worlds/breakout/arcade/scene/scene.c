#include "common/worlds/breakout/arcade/scene/scene.h"

#include "common/sentence.h"
#include "common/worlds/breakout/arcade/level_set.h"
#include "common/worlds/breakout/arcade/paddle.h"
#include "common/worlds/breakout/arcade/scene/bodies.h"
#include "common/worlds/breakout/arcade/scene/brick_looks.h"
#include "common/worlds/breakout/arcade/scene/captions.h"
#include "common/worlds/breakout/arcade/scene/events.h"
#include "common/worlds/breakout/arcade/scene/legend.h"
#include "common/worlds/breakout/arcade/scene/pieces.h"
#include "common/worlds/breakout/scene/phase_cues.h"

static Box bounds(const void *state)
{
    Box court = court_bounds(arcade_court(state));
    double strip = arcade_strip_height(state);
    return (Box){court.x, court.y - strip, court.width, court.height + strip};
}

/* Darkness is a penalty, so only the player who caught it sees it. */
static void draw_ground(const View *view, Canvas *canvas)
{
    const Arcade *game = view->state;
    const ArcadePaddle *own = arcade_paddle_of(game, view->me);
    bool in_the_dark = own != NULL && arcade_has(own, BONUS_DARKNESS);
    court_draw_ground(canvas, arcade_court(game));
    if (in_the_dark)
        canvas_box(canvas, (Box){0, 0, game->width, game->height}, 0, COLOUR_BLACK);
    brick_looks_draw(view, canvas, in_the_dark);
}

static void draw(const View *view, Canvas *canvas)
{
    arcade_draw_pieces(view, canvas);
    arcade_draw_captions(view, canvas);
}

static PhaseView phase_view_of(const Arcade *game)
{
    return (PhaseView){game->phase, arcade_phase_age(game), game->level, game->levels, game->board,
                       game->lives};
}

static void events(const void *before, const void *after, int me, EventList *list)
{
    phase_events(phase_view_of(before), phase_view_of(after), bounds(after), list);
    arcade_play_events(before, after, me, list);
}

static bool has_parked_ball(const Arcade *game, int player)
{
    for (uint32_t i = 0; i < game->ball_count; i++) {
        if (game->balls[i].owner == player && game->balls[i].status == ARCADE_BALL_PARKED)
            return true;
    }
    return false;
}

static void status(const View *view, Status *status)
{
    const Arcade *game = view->confirmed;
    phase_status(view, phase_view_of(game), phase_view_of(view->state),
                 has_parked_ball(game, view->me), status);
    if (game->phase == BREAKOUT_COUNTDOWN && status->banner[0] != '\0')
        arcade_describe_level(game, status->detail);
}

static Input steer(const void *state, int me, Controls controls)
{
    (void)me;
    return court_steer(arcade_court(state), controls);
}

static Focus focus(const View *view)
{
    const ArcadePaddle *own = arcade_paddle_of(view->state, view->me);
    Box paddle = own != NULL ? arcade_shown_paddle(view, own) : (Box){0};
    return court_focus(bounds(view->state), paddle, ARCADE_BALL_RADIUS);
}

const Scene ARCADE_SCENE = {
    .world = &ARCADE_WORLD,
    .title = N_("Arcade"),
    .blurb = N_("Breakout with aiming, power-ups and a whole evening of levels."),
    .keys_hint =
        N_("Move with the mouse or the arrows; the paddle's ends aim. Catch green, dodge red."),
    .touch_hint = N_("Drag to move; the paddle's ends aim. Catch green, dodge red."),
    .background = COURT_BACKGROUND,
    .steered_from_below = true,
    .bounds = bounds,
    .bodies = arcade_bodies,
    .draw_ground = draw_ground,
    .draw = draw,
    .events = events,
    .status = status,
    .steer = steer,
    .how_to = {N_("Clear the bricks together. You share your lives."),
               N_("Where the ball meets your paddle sets its angle."),
               N_("Catch the round green and gold bonuses, and dodge the pointed red ones.")},
    .legend = arcade_legend,
    .focus = focus,
    .demo_content = level_set_built_in,
    .lesson = N_("Keep the balls up, and clear the bricks together."),
};
