#include "common/worlds/breakout/arcade/scene/captions.h"

#include "common/sentence.h"
#include "common/text.h"
#include "common/worlds/breakout/arcade/dead_end.h"
#include "common/worlds/breakout/arcade/paddle.h"
#include "common/worlds/breakout/arcade/scene/bodies.h"
#include "common/worlds/breakout/arcade/scene/bonus_looks.h"

#define CREDIT_COLOUR 0x9aa7ccffU
#define WARNING_COLOUR 0xffd54affU

enum {
    CATCH_TICKS = 70,
    EXPLAINED_CATCH_TICKS = 4 * TICKS_PER_SECOND,
    WARNING_SECONDS = 20,
    MIN_TEXT_PIXELS = 14,
};

/* In proportion to the board, so that words are about as large on the screen for any board. */
static double text_size(double width)
{
    return 0.012 * width + 0.25;
}

/* The stretch of the board that is in view, at the height of the strip. */
static Box strip_in_view(const View *view)
{
    const Arcade *game = view->state;
    Box window = view_window(view, (Box){0, 0, game->width, game->height});
    double height = arcade_strip_height(game);
    return (Box){window.x, court_bounds(arcade_court(game)).y - height, window.width, height};
}

double arcade_strip_height(const Arcade *game)
{
    return 2.1 * text_size(game->width);
}

void arcade_describe_level(const Arcade *game, char text[STATUS_TEXT_SIZE])
{
    char level[sizeof game->name + 1] = "", author[sizeof game->author + 1] = "";
    memory_copy(level, game->name, game->name_size);
    memory_copy(author, game->author, game->author_size);
    const char *message = !*author ? "{level}"
                          : *level ? N_("{level}, by {author}")
                                   : N_("By {author}");
    Text words = text_in(text, STATUS_TEXT_SIZE);
    sentence_add(&words, message,
                 (NamedValue[]){{"level", .text = level}, {"author", .text = author}, {0}});
}

/* Uses the confirmed state, because the caption may announce points or a life. */
static void draw_catch(const View *view, Canvas *canvas, const ArcadePaddle *paddle)
{
    const Arcade *confirmed = view->confirmed;
    const ArcadePaddle *known = arcade_paddle_of(confirmed, paddle->player);
    if (known == NULL)
        return;
    const char *meaning = paddle->player == view->me ? bonus_looks_meaning(known->caught) : "";
    /* The confirmed clock may advance in jumps, so animate with the clock of the drawn state. */
    uint32_t clock = ((const Arcade *)view->state)->clock;
    double age = (double)(clock - known->caught_at) /
                 (meaning[0] != '\0' ? EXPLAINED_CATCH_TICKS : CATCH_TICKS);
    if (age >= 1)
        return;

    bool stands_out = paddle->player == view->me || view->me == NO_PLAYER;
    Box strip = strip_in_view(view);
    double size = scalar_max(text_size(strip.width), canvas_pixels(canvas, MIN_TEXT_PIXELS)) *
                  (stands_out ? 1 : 0.75);
    double margin = scalar_min((meaning[0] != '\0' ? 9.5 : 4) * size, strip.width / 2);
    Box box = arcade_shown_paddle(view, paddle);
    Vec2 at = {box.x + box.width / 2, box.y - 0.7 - (view->calm ? 0 : 0.7 * age)};
    if (stands_out)
        at.x = scalar_clamp(at.x, strip.x + margin, strip.x + strip.width - margin);
    else
        at.x = scalar_clamp(at.x, margin, confirmed->width - margin);

    double opacity = (stands_out ? 4 : 2) * (1 - age);
    canvas_text(canvas, at, translated(meaning),
                (TextStyle){colour_fade(COLOUR_WHITE, 0.85 * scalar_min(opacity, 1)), 0.9 * size,
                            0.5, 2 * margin});
    at.y -= meaning[0] != '\0' ? 1.25 * size : 0;
    canvas_text(canvas, at, translated(bonus_looks_title(known->caught)),
                (TextStyle){colour_fade(bonus_looks_colour(known->caught), opacity), size, 0.5, 0});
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
static double draw_own_effects(const View *view, Canvas *canvas, Box strip)
{
    const Arcade *game = view->state;
    const ArcadePaddle *own = arcade_paddle_of(game, view->me);
    double width = 2 * text_size(strip.width);
    double right = strip.x + strip.width;
    for (Bonus effect = BONUS_NONE + 1; own != NULL && effect < (int)TIMED_BONUS_END; effect++) {
        if (arcade_has(own, effect)) {
            draw_effect(canvas, effect, own->effects[effect] - game->clock,
                        vec2(right - 0.6 * width, strip.y + strip.height / 2), width);
            right -= 1.25 * width;
        }
    }
    return right - strip.x;
}

static bool describe_dead_end(const Arcade *game, char text[STATUS_TEXT_SIZE])
{
    Text words = text_in(text, STATUS_TEXT_SIZE);
    int seconds = ARCADE_PATIENCE_SECONDS + 1 - game->stalled;
    if (game->relief == ARCADE_RELIEF_BRICKS) {
        text_add(&words, _("The last bricks give way"));
    } else if (seconds > 0 && seconds <= WARNING_SECONDS) {
        sentence_add(&words, N_("Stuck? Bricks give way in {seconds}"),
                     (NamedValue[]){{"seconds", .number = seconds}, {0}});
    } else if (game->relief == ARCADE_RELIEF_OBSTACLES) {
        text_add(&words, _("The walls have given way"));
    }
    return words.length > 0;
}

void arcade_draw_captions(const View *view, Canvas *canvas)
{
    const Arcade *game = view->state;
    for (uint32_t i = 0; i < game->paddle_count; i++)
        draw_catch(view, canvas, &game->paddles[i]);

    Box strip = strip_in_view(view);
    double room = draw_own_effects(view, canvas, strip);
    char text[STATUS_TEXT_SIZE];
    bool warns = describe_dead_end(view->confirmed, text);
    if (!warns)
        arcade_describe_level(game, text);
    if (room > strip.width / 4)
        canvas_text(canvas, vec2(strip.x + 0.1, strip.y + strip.height / 2), text,
                    (TextStyle){warns ? WARNING_COLOUR : CREDIT_COLOUR, text_size(strip.width), 0,
                                room - 0.3});
}
