#include "common/worlds/breakout/mural/scene/scene.h"

#include "common/draw/contest_cues.h"
#include "common/sentence.h"
#include "common/worlds/breakout/mural/mural.h"
#include "common/worlds/breakout/mural/pace.h"
#include "common/worlds/breakout/mural/scene/bodies.h"
#include "common/worlds/breakout/mural/scene/events.h"
#include "common/worlds/breakout/mural/scene/ground.h"
#include "common/worlds/breakout/mural/scene/meter.h"
#include "common/worlds/breakout/mural/scene/pieces.h"
#include "common/worlds/breakout/mural/scene/placement.h"

/* Around a cell, so that a ball in one of its seams is seen whole. */
#define MARGIN 2.0

static Box with_meter(Box box, Box meter, double margin)
{
    double top = meter.y - margin / 2;
    return (Box){box.x - margin, top, box.width + 2 * margin,
                 box.y + box.height + margin / 2 - top};
}

static Box bounds(const void *state)
{
    return with_meter(mural_own_box(state), mural_meter_box(state, NULL), MARGIN);
}

static void draw(const View *view, Canvas *canvas)
{
    mural_draw_pieces(view, canvas);
    if (!view->is_part)
        mural_draw_meter(view, canvas);
}

/* No banner hides the picture once the last bricks have fallen. */
static void status(const View *view, Status *status)
{
    const Mural *game = view->state;
    const MuralPaddle *own = mural_paddle_of(game, view->me);
    contest_status(view, status);
    if (game->table > 0 || mural_is_map(game))
        status->whole_teams = ((const Mural *)view->confirmed)->wall_teams;
    status->in_overtime = game->stops_at != 0;
    if (status->results || (game->stops_at != 0 && game->falls_at == 0)) {
        bool is_known = status->results || game->clock > game->stops_at + MURAL_SEAM_TICKS;
        text_copy(status->banner, sizeof status->banner,
                  game->falls_at != 0 ? _("Uncovered!") : _("Time is up"));
        if (game->falls_at == 0 && is_known)
            SAY(status->detail, N_("{percent}% uncovered"),
                {"percent", .number = (int)(100 * mural_progress(game))});
    } else if (game->stops_at != 0) {
        if (game->clock < game->falls_at + MURAL_FALL_TICKS / 2)
            text_copy(status->banner, sizeof status->banner, _("Uncovered!"));
    } else if (own != NULL && world_in_play(game) && !mural_is_manned(game, own)) {
        text_copy(status->detail, sizeof status->detail, _("Move to take over your paddle."));
    } else if (mural_in_frenzy(game)) {
        text_copy(status->heading, sizeof status->heading, _("Double points!"));
    }
}

/* `launch` makes the player's cell flash, and so does a tap on the meter's strip. */
static Input steer(const void *state, int me, Controls controls)
{
    const MuralPaddle *own = mural_paddle_of(state, me);
    Input input = {.move = (int8_t)controls.move, .launch = controls.launch};
    if (own == NULL || !controls.pointing || controls.move != 0)
        return input;
    Box strip = mural_meter_box(state, own);
    if (controls.pressed &&
        vec2_distance(box_nearest(strip, controls.pointer), controls.pointer) < 1)
        input.launch = true;
    else
        input_aim(
            &input,
            scalar_snap(scalar_clamp(controls.pointer.x, strip.x, strip.x + strip.width), 0.125));
    return input;
}

static Focus focus(const View *view)
{
    const MuralPaddle *own = mural_paddle_of(view->state, view->me);
    Box box = own != NULL ? mural_cell_box(view->state, own->cell) : mural_own_box(view->state);
    return (Focus){.box = with_meter(box, mural_meter_box(view->state, own), MARGIN),
                   .detail = 2 * MURAL_BALL_RADIUS};
}

static Colour pattern(const void *state, Vec2 on_wall)
{
    return mural_pattern(state, on_wall);
}

const Scene MURAL_SCENE = {
    .world = &MURAL_WORLD,
    .title = N_("Mural"),
    .blurb = N_("Everyone breaks one wall together, to uncover a picture."),
    .keys_hint = N_("Move with the mouse or the arrows. Space makes your place flash."),
    .touch_hint = N_("Drag under the board to move."),
    .background = MURAL_BACKGROUND,
    .steered_from_below = true,
    .bounds = bounds,
    .bodies = mural_bodies,
    .draw_ground = mural_draw_ground,
    .draw = draw,
    .events = mural_events,
    .status = status,
    .steer = steer,
    .how_to = {N_("Break the wall together, to uncover the picture in time."),
               N_("A ball that you hit scores for you, wherever it goes."),
               N_("Tap the small map to see your place flash on the big screen.")},
    .legend = mural_legend,
    .focus = focus,
    .fits_focus = true,
    .place = mural_place,
    .pattern = pattern,
};
