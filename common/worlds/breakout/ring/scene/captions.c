#include "common/worlds/breakout/ring/scene/captions.h"

#include "common/draw/marks.h"
#include "common/draw/name_tags.h"
#include "common/sentence.h"
#include "common/text.h"
#include "common/worlds/breakout/ring/ball.h"
#include "common/worlds/breakout/ring/board.h"
#include "common/worlds/breakout/ring/scene/bodies.h"
#include "common/worlds/breakout/ring/scene/looks.h"

#define NAME_DEPTH 3.6
#define PADDLE_CLEARANCE 3.5 /* past the rim: a paddle, and the line and marks behind it */

enum {
    NEWS_TICKS = 70,
    MAX_TEXT_PIXELS = 34,
    MAX_NAME_PIXELS = 20, /* for a player, who has more to look at */
    MIN_TEXT_PIXELS = 7,
    MAX_NAME_LETTERS = 10,
};

/* In proportion to the board, so that words are about as large on a projector for any board. */
static double text_size(const Ring *game)
{
    return 1.3 + 0.028 * ring_board(game)->radius;
}

static double shown_text_size(const Ring *game, const Canvas *canvas)
{
    return scalar_min(text_size(game), canvas_pixels(canvas, MAX_TEXT_PIXELS));
}

/* About a fortieth of the picture's height, which reads from the back of a room. */
static double name_size(const Ring *game)
{
    return 0.3 + 0.057 * ring_board(game)->radius;
}

/* Towards the top and the bottom of a crowded rim, neighbours' names would be less than a row
 * apart. There they fan out in whole rows. Returns how far that moves the name at `out`. */
static double fanning(const Ring *game, Vec2 out, double size)
{
    double rim = ring_board(game)->radius + NAME_DEPTH;
    double rows_a_radian = NAME_TAG_HEIGHT * size * game->guard_count / TRIG_TURN;
    double sine = scalar_min(rows_a_radian / rim, 1);
    if (scalar_abs(out.x) >= sine)
        return 0;
    Vec2 start = {sine, scalar_sqrt(1 - sine * sine)};
    Vec2 here = {scalar_abs(out.x), scalar_abs(out.y)};
    return rim * (start.y - here.y) + rows_a_radian * (ring_bearing(start) - ring_bearing(here));
}

Box ring_bounds(const void *state)
{
    const Ring *game = state;
    double rim = ring_board(game)->radius + NAME_DEPTH;
    double size = name_size(game);
    Vec2 half = {rim + (game->guard_count > 2 ? 6 * size : 0),
                 rim + (NAME_TAG_HEIGHT + 0.2) * size + fanning(game, vec2(0, 1), size)};
    return (Box){-half.x, -half.y, 2 * half.x, 2 * half.y};
}

static NameTag name_tag(const View *view, const RingGuard *guard, double size)
{
    const Ring *game = view->state;
    double rim = ring_board(game)->radius + NAME_DEPTH;
    Vec2 out = ring_point(guard->bearing - ring_viewpoint(game, view->me), 1);
    double letters =
        scalar_min((double)string_length(view->names[guard->player]), MAX_NAME_LETTERS);
    double fan = guard->player == view->me ? 0 : fanning(game, out, size);
    /* A name begins or ends at the rim, unless it is at the very top or bottom. */
    Vec2 shift = {0.3 * size * letters * scalar_clamp(3.5 * out.x, -1, 1),
                  (NAME_TAG_HEIGHT * size / 2 + fan) * scalar_clamp(2.5 * out.y, -1, 1)};
    return (NameTag){guard->player, vec2_add(vec2_scale(out, rim), shift),
                     vec2_scale(out, rim - 1)};
}

/* The point in front of the middle of a stretch, `depth` from the rim. */
static Vec2 before_stretch(const View *view, const RingGuard *guard, double depth)
{
    const Ring *game = view->state;
    return ring_point(guard->bearing - ring_viewpoint(game, view->me),
                      ring_board(game)->radius - depth);
}

void ring_draw_scores(const View *view, Canvas *canvas)
{
    const Ring *game = view->state;
    double size = shown_text_size(game, canvas);
    int leader = marks_leader(view->confirmed);
    for (const RingGuard *guard = game->guards; guard < game->guards + game->guard_count; guard++) {
        const Player *player = world_player(view->confirmed, guard->player);
        if (player == NULL || size < canvas_pixels(canvas, MIN_TEXT_PIXELS))
            continue;
        char digits[16];
        Text text = TEXT_IN(digits);
        text_add_integer(&text, player->score);
        Vec2 at = before_stretch(view, guard, 2.5 + 1.3 * size);
        Colour colour = colour_mix(colour_of_seat(game, guard->player), COLOUR_WHITE, 0.35);
        canvas_text(canvas, at, digits,
                    (TextStyle){colour_fade(colour, 0.7), 0.9 * size, 0.5, 3 * size});
        if (guard->player == leader)
            marks_draw_crown(canvas, vec2(at.x, at.y - 0.6 * size), 1.1 * size);
    }
}

/* It drifts towards the middle, and fades. */
static void draw_news(const View *view, Canvas *canvas, const RingGuard *guard, uint32_t at,
                      const char *words, Colour colour)
{
    const Ring *confirmed = view->confirmed;
    double age = (double)(confirmed->clock - at) / NEWS_TICKS;
    if (at == 0 || age >= 1)
        return;
    bool stands_out = guard->player == view->me || view->me == NO_PLAYER;
    double size = shown_text_size(view->state, canvas);
    Vec2 centre = before_stretch(view, guard, 3 + size * (3 + (view->calm ? 0 : 1.5 * age)));
    /* At the sides it must clear the score by half of its own width. */
    centre.x -= vec2_unit(centre).x * 0.3 * size * (double)utf8_length(bytes_of_string(words));
    canvas_text(canvas, centre, words,
                (TextStyle){colour_fade(colour, (stands_out ? 3 : 0.7) * (1 - age)),
                            size * (stands_out ? 1 : 0.7), 0.5, 0});
}

/* Draws only the newest news. It uses the confirmed state, because the news is about points. */
static void draw_guard_news(const View *view, Canvas *canvas, const RingGuard *guard)
{
    const RingGuard *known = ring_guard_of(view->confirmed, guard->player);
    if (known == NULL)
        return;
    bool mine = guard->player == view->me;
    bool few = ((const Ring *)view->state)->guard_count <= 8;
    char words[STATUS_TEXT_SIZE];
    Text text = TEXT_IN(words);
    if (mine && known->smashes > 0 && known->smash_at > known->goal_at &&
        known->smash_at > known->bonus_at) {
        SAY(words, N_("Smash! +{points}"),
            {"points", .number = (int)ring_smash_worth(view->confirmed, known)});
        draw_news(view, canvas, guard, known->smash_at, words, RING_GOLD);
    } else if ((mine || few) && known->bonus > RING_BRICK_PLAIN &&
               known->bonus_at > known->goal_at && known->bonus_at > known->conceded_at) {
        const RingBrickLook *look = &RING_BRICK_LOOKS[known->bonus];
        draw_news(view, canvas, guard, known->bonus_at, translated(look->caption), look->colour);
    } else if (known->goal_at >= known->conceded_at) {
        SAY(words, mine || few ? N_("Goal! +{points}") : "+{points}",
            {"points", .number = (int)ring_worth(view->confirmed, RING_GOAL_POINTS)});
        draw_news(view, canvas, guard, known->goal_at, words, COLOUR_WHITE);
    } else if (known->cost > 0) {
        text_add_integer(&text, -(int64_t)known->cost);
        draw_news(view, canvas, guard, known->conceded_at, words, RING_LOSS);
    }
}

void ring_draw_captions(const View *view, Canvas *canvas)
{
    const Ring *game = view->state;
    double size = view->me == NO_PLAYER
                      ? name_size(game)
                      : scalar_min(name_size(game), canvas_pixels(canvas, MAX_NAME_PIXELS));
    NameTags tags = {.size = size,
                     .within = ring_bounds(game),
                     .clear_radius = ring_board(game)->radius + PADDLE_CLEARANCE};
    for (const RingGuard *guard = game->guards; guard < game->guards + game->guard_count; guard++) {
        tags.tags[tags.count++] = name_tag(view, guard, tags.size);
        if (!world_is_over(view->confirmed))
            draw_guard_news(view, canvas, guard);
    }
    name_tags_draw(&tags, view, canvas);
}
