#include "clients/core/desync.h"

#include "clients/core/net/messages.h"
#include "common/scenes.h"
#include "common/state.h"
#include "common/worlds.h"
#include "proto/finals.h"

enum {
    /* The server changes a game as it resumes it, and in the tick after it has begun again. */
    SETTLING_TICKS = 2,
    /* A client steps each tick several times, which rules that keep a global do not survive. */
    ATTEMPTS = 2,
};

static void describe(const Field *fields, const uint8_t *predicted, const uint8_t *actual,
                     Text *path, Desync *found);

static void describe_array(const Field *field, const uint8_t *predicted, const uint8_t *actual,
                           Text *path, Desync *found)
{
    found->predicted = field_count(field, predicted);
    found->actual = field_count(field, actual);
    if (found->predicted != found->actual) {
        text_add(path, ".length");
        return;
    }
    uint32_t index = 0;
    size_t at = field->offset;
    while (field->members != NULL ? !state_difference(field->members, predicted + at, actual + at)
                                  : predicted[at] == actual[at])
        at = field_element(field, ++index);
    text_add(path, "[");
    text_add_integer(path, index);
    text_add(path, field->members != NULL ? "]." : "]");
    found->predicted = predicted[at];
    found->actual = actual[at];
    if (field->members != NULL)
        describe(field->members, predicted + at, actual + at, path, found);
}

/* The two are known to differ. */
static void describe(const Field *fields, const uint8_t *predicted, const uint8_t *actual,
                     Text *path, Desync *found)
{
    const Field *field = fields;
    while (state_difference((const Field[]){*field, END_OF_FIELDS}, predicted, actual) == NULL)
        field++;
    text_add(path, field->name);
    if (field_is_number(field)) {
        found->predicted = field_number(field, predicted);
        found->actual = field_number(field, actual);
    } else if (field->type == FIELD_OBJECT) {
        text_add(path, ".");
        describe(field->members, predicted + field->offset, actual + field->offset, path, found);
    } else {
        describe_array(field, predicted, actual, path, found);
    }
}

static bool have_same_players(const WorldBase *a, const WorldBase *b)
{
    bool same = a->player_count == b->player_count;
    for (uint32_t i = 0; same && i < a->player_count; i++)
        same = a->players[i].player == b->players[i].player &&
               a->players[i].present == b->players[i].present;
    return same;
}

static void predict(const DesyncCheck *check, AnyState *state, Bytes content)
{
    const World *world = check->decoder.world;
    const WorldBase *actual = &check->actual.base;
    memory_copy(state, &check->before, world->state_size);
    for (uint32_t i = 0; i < actual->player_count; i++) {
        const Player *player = &actual->players[i];
        world_set_input(state, player->player, player->input);
        /* An input that changed and changed back within the tick shows only in this. */
        if (player->idle == (actual->tick % TICKS_PER_SECOND == 0))
            state->base.players[i].idle = 0;
    }
    world_step(world, state, content);
}

/* Whether the server may have used its content in this tick, or refitted the game after it. */
static bool is_the_servers_to_decide(DesyncCheck *check, const Scene *scene)
{
    const World *world = scene->world;
    Bytes content = scene_demo_content(scene);
    if (content.size > 0) {
        predict(check, &check->other, content);
        if (state_difference(world->fields, &check->other, &check->predicted) != NULL)
            return true;
    }
    if (world->refit == NULL)
        return false;
    memory_copy(&check->other, &check->predicted, world->state_size);
    world->refit(&check->other, content);
    return state_difference(world->fields, &check->other, &check->predicted) != NULL;
}

static DesyncObstacle obstacle_of(const DesyncCheck *check, const Scene *scene)
{
    /* A game of one panel is in heat 1. In a game of several, that heat seats nobody. */
    if (scene->world->panels != NULL && check->heat > 1)
        return OBSTACLE_PARCELS;
    return scene_has_demo(scene) ? OBSTACLE_NONE : OBSTACLE_CONTENT;
}

/* True if it differs, and `predicted` then holds what this build made of it. */
static bool check_step(DesyncCheck *check, const Scene *scene)
{
    bool differs = false;
    for (int i = 0; i < ATTEMPTS && !differs; i++) {
        predict(check, &check->predicted, (Bytes){0});
        differs = state_difference(scene->world->fields, &check->predicted, &check->actual) != NULL;
    }
    if (differs && is_the_servers_to_decide(check, scene))
        return false;
    check->checked++;
    check->differed += differs;
    return differs;
}

static void note_difference(DesyncCheck *check, const World *world)
{
    Desync *found = &check->found;
    *found =
        (Desync){.world = world, .tick = check->actual.base.tick, .seed = check->actual.base.seed};
    Text path = TEXT_IN(found->field);
    describe(world->fields, check->predicted.bytes, check->actual.bytes, &path, found);
}

/* True if it differs from its prediction. */
static bool take_snapshot(DesyncCheck *check, bool is_delta)
{
    const World *world = check->decoder.world;
    const Scene *scene = world != NULL ? scenes_find(world) : NULL;
    bool follows = check->has_before && is_delta;
    check->has_before = scene != NULL && decoder_state(&check->decoder, &check->actual) &&
                        decoder_can_predict(&check->decoder);
    if (!check->has_before)
        return false;

    bool stepped = follows && check->actual.base.tick == check->before.base.tick + 1;
    check->obstacle = obstacle_of(check, scene);
    bool differs = stepped && check->calm_ticks >= SETTLING_TICKS && !check->reseated &&
                   !check->corrected && check->obstacle == OBSTACLE_NONE &&
                   have_same_players(&check->before.base, &check->actual.base) &&
                   check_step(check, scene);
    bool is_calm = stepped && !world_outcome(world, &check->actual).over;
    check->calm_ticks = is_calm ? check->calm_ticks + 1 : 0;
    check->corrected = false;
    memory_copy(&check->before, &check->actual, world->state_size);
    return differs;
}

static void take_text(DesyncCheck *check, Bytes text)
{
    ServerMessage message;
    server_message_parse(&check->document, text, &message);
    if (message.type == MESSAGE_WELCOME) {
        check->plays = message.welcome.player != NO_PLAYER && !message.welcome.overview;
        check->has_before = false;
        check->obstacle = check->plays ? OBSTACLE_NONE : OBSTACLE_NOT_PLAYING;
    } else if (message.type == MESSAGE_ROSTER) {
        /* A player is sent it just before the message that holds the change. */
        check->reseated = true;
        check->heat = message.roster.heat;
    }
}

bool desync_received(DesyncCheck *check, Bytes message, bool is_text)
{
    if (is_text) {
        take_text(check, message);
        return false;
    }
    bool found = false;
    for (Record record; record_take(&message, &record);) {
        check->corrected |= finals_is_note(record);
        bool is_snapshot = decoder_read(&check->decoder, record, WORLDS) == DECODED_STATE;
        if (is_snapshot && check->plays && take_snapshot(check, record.kind == RECORD_DELTA) &&
            !found) {
            note_difference(check, check->decoder.world);
            found = true;
        }
    }
    check->reseated = false;
    return found;
}
