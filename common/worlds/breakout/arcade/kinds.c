#include "common/worlds/breakout/arcade/kinds.h"

/* Authors draw pictures with the plain bricks, so each keeps the hue that LBreakout2 gives it. */
const BrickType BRICK_TYPES[BRICK_KIND_COUNT] = {
    [BRICK_NONE] = {'.', 0, 0, 0, 0},
    [BRICK_RED] = {'d', 1, 0, 50, 0xef4f5aff},
    [BRICK_ORANGE] = {'e', 1, 0, 50, 0xf7923aff},
    [BRICK_GREEN] = {'f', 1, 0, 50, 0x2fbf8aff},
    [BRICK_BLUE] = {'g', 1, 0, 50, 0x4285f0ff},
    [BRICK_YELLOW] = {'h', 1, 0, 50, 0xf5d041ff},
    [BRICK_PURPLE] = {'i', 1, 0, 50, 0xbb63e6ff},
    [BRICK_WHITE] = {'j', 1, 0, 50, 0xeef1f7ff},
    [BRICK_SLATE] = {'k', 1, 0, 50, 0x5d6b8cff},
    [BRICK_SPROUT] = {'F', 1, 0, 20, 0x8fe3b4ff},
    [BRICK_PALE_BLUE] = {'G', 1, 0, 50, 0x8fc1ffff},
    [BRICK_PALE_YELLOW] = {'H', 1, 0, 50, 0xfbe996ff},
    [BRICK_PALE_PURPLE] = {'I', 1, 0, 50, 0xe3a6f2ff},
    [BRICK_CREAM] = {'J', 1, 0, 50, 0xf6e3cfff},
    [BRICK_PALE_SLATE] = {'K', 1, 0, 50, 0x8f9bb8ff},
    [BRICK_METAL_1] = {'a', 1, 0, 50, 0x7c8594ff},
    [BRICK_METAL_2] = {'b', 2, 0, 100, 0xa5aebcff},
    [BRICK_METAL_3] = {'c', 3, 0, 150, 0xd0d7e2ff},
    [BRICK_HIDDEN] = {'v', 4, TRAIT_HIDES, 200, 0x8fdbe8ff},
    [BRICK_HEALING_1] = {'x', 1, TRAIT_HEALS, 50, 0x4f9d45ff},
    [BRICK_HEALING_2] = {'y', 2, TRAIT_HEALS, 150, 0x6dbd4bff},
    [BRICK_HEALING_3] = {'z', 3, TRAIT_HEALS, 250, 0x96dc55ff},
    [BRICK_BOMB] = {'*', 1, TRAIT_EXPLODES, 100, 0xb4232fff},
    [BRICK_SEED] = {'!', 1, TRAIT_GROWS, 100, 0x8a5a36ff},
    [BRICK_ARMOUR] = {'#', 1, TRAIT_OBSTACLE, 250, 0x2b4a5eff},
    [BRICK_BUMPER] = {'@', 1, TRAIT_OBSTACLE | TRAIT_SCATTERS, 250, 0x4f2f6bff},
    [BRICK_WALL] = {'E', 1, TRAIT_OBSTACLE | TRAIT_ENERGY_PROOF, 0, 0x5c5650ff},
    [BRICK_BLAST] = {0, 0, 0, 0, 0xffb347ff},
};

const BonusType BONUS_TYPES[BONUS_COUNT] = {
    [BONUS_NONE] = {'.', WORTH_MIXED, .seconds = 0},
    [BONUS_GOLD] = {'g', WORTH_GOOD, .seconds = 20},
    [BONUS_STICKY] = {'s', WORTH_GOOD, .seconds = 20},
    [BONUS_GUN] = {'p', WORTH_GOOD, .seconds = 5},
    [BONUS_FROZEN] = {'f', WORTH_PENALTY, .seconds = 1},
    [BONUS_GHOST] = {'~', WORTH_PENALTY, .seconds = 20},
    [BONUS_ENERGY] = {'m', WORTH_GOOD, .seconds = 5},
    [BONUS_EXPLOSIVE] = {'*', WORTH_GOOD, .seconds = 10},
    [BONUS_WEAK] = {'W', WORTH_PENALTY, .seconds = 10},
    [BONUS_CHAOS] = {'c', WORTH_PENALTY, .seconds = 10},
    [BONUS_FAST] = {'>', WORTH_PENALTY, .seconds = 20, .opposite = BONUS_SLOW},
    [BONUS_SLOW] = {'<', WORTH_GOOD, .seconds = 20, .opposite = BONUS_FAST},
    [BONUS_FLOOR] = {'w', WORTH_GOOD, .seconds = 10},
    [BONUS_DARKNESS] = {'d', WORTH_PENALTY, .seconds = 20},
    [BONUS_MAGNET] = {'}', WORTH_GOOD, .seconds = 20, .opposite = BONUS_BAD_MAGNET},
    [BONUS_BAD_MAGNET] = {'{', WORTH_PENALTY, .seconds = 20, .opposite = BONUS_MAGNET},
    [BONUS_POINTS_200] = {'0', WORTH_GOOD, .points = 200},
    [BONUS_POINTS_500] = {'1', WORTH_GOOD, .points = 500},
    [BONUS_POINTS_1000] = {'2', WORTH_GOOD, .points = 1000},
    [BONUS_POINTS_2000] = {'3', WORTH_GOOD, .points = 2000},
    [BONUS_POINTS_5000] = {'4', WORTH_GOOD, .points = 5000},
    [BONUS_POINTS_10000] = {'5', WORTH_GOOD, .points = 10000},
    [BONUS_LONGER] = {'+', WORTH_GOOD, .seconds = 0},
    [BONUS_SHORTER] = {'-', WORTH_PENALTY, .seconds = 0},
    [BONUS_BALL] = {'b', WORTH_GOOD, .seconds = 0},
    [BONUS_LIFE] = {'l', WORTH_GOOD, .seconds = 0},
    [BONUS_JOKER] = {'j', WORTH_GOOD, .seconds = 0},
    [BONUS_RANDOM] = {'?', WORTH_MIXED, .seconds = 0},
    [BONUS_RESET] = {'!', WORTH_MIXED, .seconds = 0},
    [BONUS_MORE_TIME] = {'&', WORTH_MIXED, .seconds = 0},
};

const char *const BONUS_NAMES[BONUS_COUNT + 1] = {
    "none", "gold",  "sticky", "gun",    "frozen", "ghost",     "energy", "explosive",
    "weak", "chaos", "fast",   "slow",   "floor",  "darkness",  "magnet", "bad_magnet",
    "200",  "500",   "1000",   "2000",   "5000",   "10000",     "longer", "shorter",
    "ball", "life",  "joker",  "random", "reset",  "more_time", NULL,
};

int brick_kind_of_symbol(uint8_t symbol)
{
    for (int kind = 0; kind < BRICK_KIND_COUNT && symbol != 0; kind++) {
        if ((uint8_t)BRICK_TYPES[kind].symbol == symbol)
            return kind;
    }
    return -1;
}

int bonus_of_symbol(uint8_t symbol)
{
    for (int bonus = 0; bonus < BONUS_COUNT; bonus++) {
        if ((uint8_t)BONUS_TYPES[bonus].symbol == symbol)
            return bonus;
    }
    return -1;
}
