#include "state.h"

#include "common/collide.h"
#include "common/random.h"
#include "common/worlds.h"

#define SPEED 0.6 /* units a tick; there are 60 ticks a second */

static const Field DOT_FIELDS[] = {
    NUMBER_FIELD("player", Dot, player, .max = MAX_PLAYERS - 1),
    NUMBER_FIELD("x", Dot, position.x, .max = SIDE, .guess = GUESS_LINE),
    NUMBER_FIELD("y", Dot, position.y, .max = SIDE, .guess = GUESS_LINE),
    END_OF_FIELDS,
};

static const Field FIELDS[] = {
    WORLD_BASE_FIELDS,
    NUMBER_FIELD("stars", Game, stars),
    NUMBER_FIELD("star_x", Game, star.x, .max = SIDE),
    NUMBER_FIELD("star_y", Game, star.y, .max = SIDE),
    LIST_FIELD("dots", Game, dots, dot_count, DOT_FIELDS),
    END_OF_FIELDS,
};

static void place_star(Game *game)
{
    game->star.x = SIDE * random_draw(game->base.seed, 0, game->stars);
    game->star.y = SIDE * random_draw(game->base.seed, 1, game->stars);
}

static void start(void *state, Bytes content)
{
    (void)content;
    place_star(state);
}

static void move(Dot *dot, Input input)
{
    Vec2 way = input.touching ? vec2_sub(input_position(input), dot->position)
                              : vec2(input.move * SIDE, input.move_y * SIDE);
    Vec2 stride = vec2_scale(vec2_unit(way), scalar_min(vec2_length(way), SPEED));
    dot->position.x = scalar_clamp(dot->position.x + stride.x, 0, SIDE);
    dot->position.y = scalar_clamp(dot->position.y + stride.y, 0, SIDE);
}

static void take_star(Game *game, int player)
{
    world_add_score(game, player, 1);
    game->stars++;
    place_star(game);
}

static void step(void *state, Bytes content)
{
    (void)content;
    Game *game = state;
    const Dot *nearest = NULL;
    double deepest = 0;
    for (Dot *dot = game->dots; dot < game->dots + game->dot_count; dot++) {
        move(dot, world_player(game, dot->player)->input);
        Contact contact = collide_discs((Disc){dot->position, RADIUS}, (Disc){game->star, 0});
        if (contact.depth > deepest) {
            deepest = contact.depth;
            nearest = dot;
        }
    }
    if (nearest != NULL && world_in_play(game))
        take_star(game, nearest->player);
}

/* In each second an easy bot rests for 30 ticks, a normal one for 20, and a hard one for 10. */
static Input bot(const void *state, int player, Skill skill)
{
    const Game *game = state;
    Input input = {0};
    if ((game->base.tick + 23U * (uint32_t)player) % TICKS_PER_SECOND >= 30 - 10 * (uint32_t)skill)
        input_point(&input, game->star, true);
    return input;
}

static void join(void *state, int player)
{
    Game *game = state;
    uint32_t index = world_player_index(game, player);
    ARRAY_INSERT(game->dots, game->dot_count, index);
    game->dots[index] = (Dot){.player = (uint8_t)player, .position = {12 + 5 * player, SIDE / 2}};
}

static void leave(void *state, int player)
{
    Game *game = state;
    uint32_t index = world_player_index(game, player);
    ARRAY_REMOVE(game->dots, game->dot_count, index);
}

/* The rules above assume this, but a state from a file or the network may break it. */
static const char *check(const void *state)
{
    const Game *game = state;
    bool matched = game->dot_count == game->base.player_count;
    for (uint32_t i = 0; matched && i < game->dot_count; i++)
        matched = game->dots[i].player == game->base.players[i].player;
    return matched ? NULL : "dots: each player must have one, in order of number";
}

const World GAME_WORLD = {
    .name = "@NAME@",
    .mode = "",
    .rules = 1,
    .state_size = sizeof(Game),
    .fields = FIELDS,
    .start = start,
    .step = step,
    .bot = bot,
    .join = join,
    .leave = leave,
    .check = check,
    .seconds = 60,
};

const World *const WORLDS[] = {&GAME_WORLD, NULL};
