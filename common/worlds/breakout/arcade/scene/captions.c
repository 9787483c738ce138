#include "common/worlds/breakout/arcade/scene/captions.h"

#include "common/text.h"
#include "common/worlds/breakout/arcade/dead_end.h"
#include "common/worlds/breakout/arcade/paddle.h"
#include "common/worlds/breakout/arcade/scene/bodies.h"
#include "common/worlds/breakout/arcade/scene/bonus_looks.h"

#define CREDIT_COLOUR 0x9aa7ccffU
#define WARNING_COLOUR 0xffd54affU

enum {
    CATCH_TICKS = 70,
    WARNING_SECONDS = 20,
};

/* In proportion to the board, so that words are about as large on the screen for any board. */
static double text_size(const Arcade *game)
{
    return 0.012 * game->width + 0.25;
}

double arcade_strip_height(const Arcade *game)
{
    return 2.1 * text_size(game);
}

void arcade_describe_level(const Arcade *game, char text[STATUS_TEXT_SIZE])
{
    Text words = text_in(text, STATUS_TEXT_SIZE);
    text_add_bytes(&words, (Bytes){(const uint8_t *)game->name, game->name_size});
    if (game->author_size > 0)
        text_add(&words, game->name_size > 0 ? ", by " : "By ");
    text_add_bytes(&words, (Bytes){(const uint8_t *)game->author, game->author_size});
}

/* From the server's word, since it may tell of points or a life. */
static void draw_catch(const View *view, Canvas *canvas, const ArcadePaddle *paddle)
{
    const Arcade *confirmed = view->confirmed;
    const ArcadePaddle *known = arcade_paddle_of(confirmed, paddle->player);
    if (known == NULL || confirmed->clock - known->caught_at >= CATCH_TICKS)
        return;
    double age = (double)(confirmed->clock - known->caught_at) / CATCH_TICKS;
    bool stands_out = paddle->player == view->me || view->me == NO_PLAYER;
    double size = text_size(confirmed) * (stands_out ? 1 : 0.75);
    Box box = arcade_shown_paddle(view, paddle);
    Vec2 at = {scalar_clamp(box.x + box.width / 2, 4 * size, confirmed->width - 4 * size),
               box.y - 0.7 - (view->calm ? 0 : 0.7 * age)};
    Colour colour =
        colour_fade(bonus_looks_colour(known->caught), (stands_out ? 4 : 2) * (1 - age));
    canvas_text(canvas, at, bonus_looks_title(known->caught), (TextStyle){colour, size, 0.5, 0});
}

static void draw_effect(Canvas *canvas, Bonus effect, uint32_t ticks_left, Vec2 centre,
                        double width)
{
    double share = ticks_left / (BONUS_TYPES[effect].seconds * (double)TICKS_PER_SECOND);
    bonus_looks_draw(canvas, effect, vec2(centre.x, centre.y - 0.07 * width), width);
    Box bar = {centre.x - width / 2, centre.y + 0.3 * width, width, 0.08 * width};
    canvas_box(canvas, bar, 0, colour_fade(COLOUR_WHITE, 0.2));
    bar.width *= scalar_min(share, 1);
    canvas_box(canvas, bar, 0, COLOUR_WHITE);
}

/* From the right. Returns how much of the strip's width is left. */
static double draw_own_effects(const View *view, Canvas *canvas, double y)
{
    const Arcade *game = view->state;
    const ArcadePaddle *own = arcade_paddle_of(game, view->me);
    double width = 2 * text_size(game);
    double right = game->width;
    for (Bonus effect = BONUS_NONE + 1; own != NULL && effect < (int)TIMED_BONUS_END; effect++) {
        if (arcade_has(own, effect)) {
            draw_effect(canvas, effect, own->effects[effect] - game->clock,
                        vec2(right - 0.6 * width, y), width);
            right -= 1.25 * width;
        }
    }
    return right;
}

static bool describe_dead_end(const Arcade *game, char text[STATUS_TEXT_SIZE])
{
    Text words = text_in(text, STATUS_TEXT_SIZE);
    int seconds = ARCADE_PATIENCE_SECONDS + 1 - game->stalled;
    if (game->relief == ARCADE_RELIEF_BRICKS) {
        text_add(&words, "The last bricks give way");
    } else if (seconds > 0 && seconds <= WARNING_SECONDS) {
        text_add(&words, "Stuck? Bricks give way in ");
        text_add_integer(&words, seconds);
    } else if (game->relief == ARCADE_RELIEF_OBSTACLES) {
        text_add(&words, "The walls have given way");
    }
    return words.length > 0;
}

void arcade_draw_captions(const View *view, Canvas *canvas)
{
    const Arcade *game = view->state;
    for (uint32_t i = 0; i < game->paddle_count; i++)
        draw_catch(view, canvas, &game->paddles[i]);

    double y = court_bounds(arcade_court(game)).y - arcade_strip_height(game) / 2;
    double room = draw_own_effects(view, canvas, y);
    char text[STATUS_TEXT_SIZE];
    bool warns = describe_dead_end(view->confirmed, text);
    if (!warns)
        arcade_describe_level(game, text);
    if (room > game->width / 4)
        canvas_text(
            canvas, vec2(0.1, y), text,
            (TextStyle){warns ? WARNING_COLOUR : CREDIT_COLOUR, text_size(game), 0, room - 0.3});
}
