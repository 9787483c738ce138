#include "common/worlds/breakout/ring/scene/scene.h"

#include "common/draw/contest_cues.h"
#include "common/sentence.h"
#include "common/text.h"
#include "common/worlds/breakout/ring/board.h"
#include "common/worlds/breakout/ring/ring.h"
#include "common/worlds/breakout/ring/scene/bodies.h"
#include "common/worlds/breakout/ring/scene/captions.h"
#include "common/worlds/breakout/ring/scene/events.h"
#include "common/worlds/breakout/ring/scene/ground.h"
#include "common/worlds/breakout/ring/scene/looks.h"
#include "common/worlds/breakout/ring/scene/pieces.h"

static void draw_ground(const View *view, Canvas *canvas)
{
    ring_draw_ground(view, canvas);
    ring_draw_scores(view, canvas);
}

static void draw(const View *view, Canvas *canvas)
{
    ring_draw_pieces(view, canvas);
    ring_draw_captions(view, canvas);
}

static void events(const void *before, const void *after, int me, EventList *list)
{
    contest_events(before, after, ring_bounds(after), list);
    ring_play_events(before, after, me, list);
}

static void status(const View *view, Status *status)
{
    contest_status(view, status);
    if (ring_in_frenzy(view->state) && !status->results)
        text_copy(status->heading, sizeof status->heading, _("Double points!"));
}

/* The paddle goes to the point of the rim that is straight above or below the pointer. */
static Input steer(const void *state, int me, Controls controls)
{
    const RingGuard *own = ring_guard_of(state, me);
    Input input = {.move = (int8_t)controls.move, .launch = controls.launch};
    if (own == NULL || !controls.pointing || controls.move != 0)
        return input;
    double across = scalar_clamp(controls.pointer.x / ring_board(state)->radius, -1, 1);
    double bearing = ring_bearing(vec2(across, scalar_sqrt(1 - across * across)));
    input_aim(&input, scalar_clamp(bearing / own->reach, -1, 1));
    return input;
}

static Vec2 pointer_for(const void *state, int me, Input input)
{
    return ring_point(fixed_to_double(input.target) * ring_guard_of(state, me)->reach,
                      ring_board(state)->radius);
}

/* The viewer's stretch, some of each neighbour's, and the floor before them. It stands
 * still, so that the pointer's place on the screen always means the same. */
static Focus focus(const View *view)
{
    const Ring *game = view->state;
    const RingBoard *board = ring_board(game);
    const RingGuard *own = ring_guard_of(game, view->me);
    double half = scalar_max(ring_point(own != NULL ? own->reach : 0, board->radius).x + 4, 22);
    return (Focus){{-half, board->radius - 30, 2 * half, 37}, 1.5 * RING_BALL_RADIUS};
}

const Scene RING_SCENE = {
    .world = &RING_WORLD,
    .title = N_("Ring"),
    .blurb = N_("Guard your stretch of one round board, and score on everyone else's."),
    .keys_hint = N_("Move with the mouse or the arrows."),
    .touch_hint = N_("Drag under the board to move."),
    .background = RING_BACKGROUND,
    .steered_from_below = true,
    .bounds = ring_bounds,
    .bodies = ring_bodies,
    .draw_ground = draw_ground,
    .draw = draw,
    .events = events,
    .status = status,
    .steer = steer,
    .how_to = {N_("Guard your stretch of the rim. It is at the bottom."),
               N_("A ball that you hit is yours: its bricks and goals score for you."),
               N_("Save with a gold end to smash: each one in a row is worth more."),
               N_("The last seconds count double.")},
    .legend = ring_legend,
    .focus = focus,
    .lesson = N_("Block the balls, best with a gold end of your paddle."),
    .pointer_for = pointer_for,
};
