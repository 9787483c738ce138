#include "common/worlds/breakout/arcade/scene/legend.h"

#include "common/sentence.h"
#include "common/worlds/breakout/arcade/scene/bonus_looks.h"
#include "common/worlds/breakout/arcade/scene/brick_looks.h"

/* Kinds of brick that share one row of the legend. */
typedef struct BrickFamily {
    BrickKind first, last;
    const char *name, *meaning;
} BrickFamily;

static const BrickFamily FAMILIES[] = {
    {BRICK_RED, BRICK_PALE_SLATE, N_("Brick"), N_("One hit, whatever its colour")},
    {BRICK_METAL_1, BRICK_METAL_3, N_("Metal"), N_("One hit for each stud")},
    {BRICK_HIDDEN, BRICK_HIDDEN, N_("Glass"), N_("Unseen until hit; takes four hits")},
    {BRICK_HEALING_1, BRICK_HEALING_3, N_("Healing brick"),
     N_("Mends itself, so hit it again soon")},
    {BRICK_BOMB, BRICK_BOMB, N_("Bomb"), N_("Blows up the bricks around it")},
    {BRICK_SEED, BRICK_SEED, N_("Seedling"), N_("Grows new bricks when it breaks")},
    {BRICK_ARMOUR, BRICK_ARMOUR, N_("Lightning"), N_("Needs an energy ball; need not be broken")},
    {BRICK_BUMPER, BRICK_BUMPER, N_("Bumper"), N_("Sends the ball anywhere; need not be broken")},
    {BRICK_WALL, BRICK_WALL, N_("Wall"), N_("Never breaks")},
};

static void add_bricks(const ArcadeBricks *bricks, Legend *legend)
{
    bool stands[BRICK_KIND_COUNT] = {false};
    for (uint32_t cell = 0; cell < bricks->count; cell++)
        stands[bricks->kinds[cell]] = true;
    for (const BrickFamily *family = FAMILIES; family < FAMILIES + COUNT_OF(FAMILIES); family++) {
        BrickKind kind = family->last;
        while (kind > family->first && !stands[kind])
            kind--;
        if (stands[kind]) {
            Canvas icon = legend_add(legend, family->name, family->meaning);
            icon.scale *= 2;
            brick_looks_draw_one(&icon, vec2(0, 0), (uint8_t)kind);
        }
    }
}

static void add_bonuses(const Arcade *game, Legend *legend)
{
    bool comes[BONUS_COUNT] = {false};
    for (uint32_t cell = 0; cell < game->bricks.count; cell++)
        comes[game->bricks.bonuses[cell]] = true;
    for (uint32_t i = 0; i < game->drop_count; i++)
        comes[game->drops[i].bonus] = true;

    bool told_of_points = false, told_of_penalties = false;
    for (Bonus bonus = BONUS_NONE + 1; bonus < BONUS_COUNT; bonus++) {
        bool is_points = BONUS_TYPES[bonus].points > 0;
        if (!comes[bonus] || (is_points && told_of_points))
            continue;
        told_of_points |= is_points;
        told_of_penalties |= BONUS_TYPES[bonus].worth == WORTH_PENALTY;
        Canvas icon =
            is_points ? legend_add(legend, N_("Points"), N_("As many as it says"))
                      : legend_add(legend, bonus_looks_title(bonus), bonus_looks_meaning(bonus));
        bonus_looks_draw(&icon, bonus, vec2(0, 0), 1.8);
    }
    /* The help says to dodge them, so one is shown even if this level has none. */
    if (!told_of_penalties) {
        Canvas icon = legend_add(legend, N_("Penalty"), N_("Red and pointed: dodge it"));
        bonus_looks_draw(&icon, BONUS_SHORTER, vec2(0, 0), 1.8);
    }
}

void arcade_legend(const void *state, Legend *legend)
{
    const Arcade *game = state;
    add_bricks(&game->bricks, legend);
    add_bonuses(game, legend);
}
