/* Every kind of brick and bonus. The rules, the level reader and the scene all work from these. */
#pragma once

#include "common/memory.h"

/* States hold these numbers, so a new kind goes at the end. */
typedef enum BrickKind {
    BRICK_NONE,
    BRICK_RED,
    BRICK_ORANGE,
    BRICK_GREEN,
    BRICK_BLUE,
    BRICK_YELLOW,
    BRICK_PURPLE,
    BRICK_WHITE,
    BRICK_SLATE,
    BRICK_SPROUT, /* what a seed grows */
    BRICK_PALE_BLUE,
    BRICK_PALE_YELLOW,
    BRICK_PALE_PURPLE,
    BRICK_CREAM,
    BRICK_PALE_SLATE,
    BRICK_METAL_1,
    BRICK_METAL_2,
    BRICK_METAL_3,
    BRICK_HIDDEN,
    BRICK_HEALING_1,
    BRICK_HEALING_2,
    BRICK_HEALING_3,
    BRICK_BOMB,
    BRICK_SEED,
    BRICK_ARMOUR,
    BRICK_BUMPER,
    BRICK_WALL,
    BRICK_BLAST, /* an explosion that is about to reach its neighbours; nothing bounces off it */
    BRICK_KIND_COUNT,
} BrickKind;

typedef enum BrickTrait {
    TRAIT_HIDES = 1 << 0, /* until its first hit */
    TRAIT_HEALS = 1 << 1,
    TRAIT_EXPLODES = 1 << 2,
    TRAIT_GROWS = 1 << 3,
    TRAIT_SCATTERS = 1 << 4,
    TRAIT_OBSTACLE = 1 << 5,     /* only an energy ball breaks it; a level is cleared without it */
    TRAIT_ENERGY_PROOF = 1 << 6, /* not even an energy ball breaks it */
} BrickTrait;

typedef struct BrickType {
    char symbol; /* in a level file; 0 for a kind that appears only in play */
    uint8_t hits;
    uint8_t traits;
    uint8_t points;
    uint32_t colour; /* 0xRRGGBBAA; here because the server's previews need it too */
} BrickType;

extern const BrickType BRICK_TYPES[BRICK_KIND_COUNT];

enum {
    MAX_BRICK_HITS = 4,
};

/* States hold these numbers too. */
typedef enum Bonus {
    BONUS_NONE,

    /* These last for a time. */
    BONUS_GOLD,
    BONUS_STICKY,
    BONUS_GUN,
    BONUS_FROZEN,
    BONUS_GHOST,
    BONUS_ENERGY,
    BONUS_EXPLOSIVE,
    BONUS_WEAK,
    BONUS_CHAOS,
    BONUS_FAST,
    BONUS_SLOW,
    BONUS_FLOOR,
    BONUS_DARKNESS,
    BONUS_MAGNET,
    BONUS_BAD_MAGNET,

    /* These act at once. */
    BONUS_POINTS_200,
    BONUS_POINTS_500,
    BONUS_POINTS_1000,
    BONUS_POINTS_2000,
    BONUS_POINTS_5000,
    BONUS_POINTS_10000,
    BONUS_LONGER,
    BONUS_SHORTER,
    BONUS_BALL,
    BONUS_LIFE,
    BONUS_JOKER,
    BONUS_RANDOM,
    BONUS_RESET,
    BONUS_MORE_TIME,
    BONUS_COUNT,
} Bonus;

enum {
    TIMED_BONUS_END = BONUS_BAD_MAGNET + 1,
};

/* Whether a bonus is good or bad for the player who catches it. */
typedef enum Worth {
    WORTH_GOOD,
    WORTH_PENALTY,
    WORTH_MIXED,
} Worth;

typedef struct BonusType {
    char symbol;
    uint8_t worth;    /* a Worth */
    uint8_t seconds;  /* 0 for one that acts at once */
    uint8_t opposite; /* the Bonus that this one ends */
    uint16_t points;
} BonusType;

extern const BonusType BONUS_TYPES[BONUS_COUNT];
/* Indexed by Bonus; ends in NULL. */
extern const char *const BONUS_NAMES[BONUS_COUNT + 1];

/* These return -1 for an unknown symbol. */
int brick_kind_of_symbol(uint8_t symbol);
int bonus_of_symbol(uint8_t symbol);

static inline bool brick_has(uint8_t kind, BrickTrait trait)
{
    return (BRICK_TYPES[kind].traits & trait) != 0;
}

/* Whether this kind must be broken to clear a level. */
static inline bool brick_is_breakable(uint8_t kind)
{
    return BRICK_TYPES[kind].hits > 0 && !brick_has(kind, TRAIT_OBSTACLE);
}
