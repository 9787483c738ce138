#include "common/worlds/breakout/arcade/scene/bonus_looks.h"

#include "common/sentence.h"
#include "common/worlds/breakout/arcade/scene/icons.h"

#define INK 0x10142aff

typedef struct BonusLook {
    const char *title, *meaning;
    uint8_t icon;
    char label[4]; /* in place of an icon */
} BonusLook;

static const BonusLook LOOKS[BONUS_COUNT] = {
    [BONUS_NONE] = {"", "", ICON_NONE, ""},
    [BONUS_GOLD] = {N_("Gold shower"), N_("Your bricks drop 1,000 points each"), ICON_COINS, ""},
    [BONUS_STICKY] = {N_("Sticky"), N_("Your paddle holds the ball, to aim"), ICON_GLUE, ""},
    [BONUS_GUN] = {N_("Gun"), N_("Your paddle shoots by itself"), ICON_GUN, ""},
    [BONUS_FROZEN] = {N_("Frozen"), N_("Your paddle is stuck for a second"), ICON_SNOWFLAKE, ""},
    [BONUS_GHOST] = {N_("Keep moving!"), N_("Your paddle vanishes while it rests"), ICON_GHOST, ""},
    [BONUS_ENERGY] = {N_("Energy ball"), N_("Goes through bricks, lightning too"), ICON_BOLT, ""},
    [BONUS_EXPLOSIVE] = {N_("Explosive ball"), N_("Each brick that it hits blows up"), ICON_BOMB,
                         ""},
    [BONUS_WEAK] = {N_("Weak ball"), N_("Half of its hits do nothing"), ICON_CRACKED_BALL, ""},
    [BONUS_CHAOS] = {N_("Chaotic ball"), N_("Leaves each brick at random"), ICON_ZIGZAG, ""},
    [BONUS_FAST] = {N_("Fast ball"), N_("Your balls speed up"), ICON_FAST, ""},
    [BONUS_SLOW] = {N_("Slow ball"), N_("Your balls slow down"), ICON_SLOW, ""},
    [BONUS_FLOOR] = {N_("Floor"), N_("For ten seconds no ball is lost"), ICON_FLOOR, ""},
    [BONUS_DARKNESS] = {N_("Darkness"), N_("You see only bricks near a ball"), ICON_MOON, ""},
    [BONUS_MAGNET] = {N_("Bonus magnet"), N_("Good bonuses come to you"), ICON_MAGNET, ""},
    [BONUS_BAD_MAGNET] = {N_("Penalty magnet"), N_("Penalties come to you"), ICON_MAGNET, ""},
    [BONUS_POINTS_200] = {"+200", "", ICON_NONE, "200"},
    [BONUS_POINTS_500] = {"+500", "", ICON_NONE, "500"},
    [BONUS_POINTS_1000] = {"+1,000", "", ICON_NONE, "1K"},
    [BONUS_POINTS_2000] = {"+2,000", "", ICON_NONE, "2K"},
    [BONUS_POINTS_5000] = {"+5,000", "", ICON_NONE, "5K"},
    [BONUS_POINTS_10000] = {"+10,000", "", ICON_NONE, "10K"},
    [BONUS_LONGER] = {N_("Longer"), N_("Your paddle grows"), ICON_OUTWARDS, ""},
    [BONUS_SHORTER] = {N_("Shorter"), N_("Your paddle shrinks"), ICON_INWARDS, ""},
    [BONUS_BALL] = {N_("Extra ball"), N_("One more ball, free to lose"), ICON_MORE_BALLS, ""},
    [BONUS_LIFE] = {N_("Extra life"), N_("One more life for the whole crew"), ICON_HEART, ""},
    [BONUS_JOKER] = {N_("Joker"), N_("Collects every good bonus in the air"), ICON_STAR, ""},
    [BONUS_RANDOM] = {N_("Surprise"), N_("Any other bonus, good or bad"), ICON_NONE, "?"},
    [BONUS_RESET] = {N_("Effects off"), N_("Ends your effects, good and bad"), ICON_STOP, ""},
    [BONUS_MORE_TIME] = {N_("+7 seconds"), N_("Your effects last longer, good and bad"),
                         ICON_MORE_TIME, ""},
};

const char *bonus_looks_title(Bonus bonus)
{
    return LOOKS[bonus].title;
}

const char *bonus_looks_meaning(Bonus bonus)
{
    return LOOKS[bonus].meaning;
}

Colour bonus_looks_colour(Bonus bonus)
{
    static const Colour BY_WORTH[] = {
        [WORTH_GOOD] = 0x5df0a0ff, [WORTH_PENALTY] = 0xff6474ff, [WORTH_MIXED] = 0xc4a8ffff};
    return BONUS_TYPES[bonus].points > 0 ? 0xffd54aff : BY_WORTH[BONUS_TYPES[bonus].worth];
}

/* `half` is half its size. */
static void draw_token(Canvas *canvas, Worth worth, Vec2 centre, Vec2 half, Colour colour)
{
    if (worth == WORTH_PENALTY) {
        double point = 0.75 * half.y;
        half.x -= point / 2;
        for (int side = -1; side <= 1; side += 2) {
            /* A little inside the box, or a seam would show between the two. */
            double x = centre.x + side * 0.97 * half.x;
            canvas_triangle(canvas, vec2(x, centre.y - half.y), vec2(x, centre.y + half.y),
                            vec2(x + side * point, centre.y), colour);
        }
    }
    double corner = worth == WORTH_GOOD ? half.y : worth == WORTH_MIXED ? half.y / 4 : 0;
    canvas_box(canvas, (Box){centre.x - half.x, centre.y - half.y, 2 * half.x, 2 * half.y}, corner,
               colour);
}

void bonus_looks_draw(Canvas *canvas, Bonus bonus, Vec2 centre, double width)
{
    Worth worth = BONUS_TYPES[bonus].worth;
    Colour colour = bonus_looks_colour(bonus);
    /* The dark rim sets it off from bricks of the same colour. */
    draw_token(canvas, worth, centre, vec2(0.57 * width, 0.37 * width), INK);
    draw_token(canvas, worth, centre, vec2(0.5 * width, 0.3 * width), colour);
    icon_draw(canvas, LOOKS[bonus].icon, centre, 1.15 * width, INK, colour);
    canvas_text(canvas, centre, LOOKS[bonus].label,
                (TextStyle){INK, 0.46 * width, 0.5, 0.8 * width});
}
