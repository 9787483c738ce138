/*
 * Built against the released library. It reads a binary stream from stdin, predicts each tick from
 * the one before as a released client does, and prints how many it compared and how many differed.
 */
#include "proto/decoder.h"
#include "proto/json/state_json.h"

#include <stdio.h>
#include <string.h>

enum {
    JSON_SIZE = 256 * 1024
};

static bool has_same_players(const WorldBase *a, const WorldBase *b)
{
    bool same = a->player_count == b->player_count;
    for (uint32_t i = 0; same && i < a->player_count; i++)
        same = a->players[i].player == b->players[i].player &&
               a->players[i].present == b->players[i].present;
    return same;
}

static bool leads_to(const World *world, AnyState *state, const AnyState *next)
{
    static char predicted[JSON_SIZE], sent[JSON_SIZE];
    const Player *players = next->base.players;
    for (uint32_t i = 0; i < next->base.player_count; i++)
        world_set_input(state, players[i].player, players[i].input);
    world_step(world, state, world_default_content(world));
    /* An input that changed and changed back within a tick shows only here. */
    for (uint32_t i = 0; i < next->base.player_count; i++)
        state->base.players[i].idle = players[i].idle;

    Text first = TEXT_IN(predicted), second = TEXT_IN(sent);
    state_json_write(world->fields, state, &first);
    state_json_write(world->fields, next, &second);
    return strcmp(predicted, sent) == 0;
}

int main(void)
{
    static uint8_t stream[16 << 20];
    static Decoder decoder;
    static AnyState state, next;
    Bytes rest = {stream, fread(stream, 1, sizeof stream, stdin)};
    int compared = 0, differed = 0;
    int64_t tick = -2;
    for (Record record; record_take(&rest, &record);) {
        Decoded decoded = decoder_read(&decoder, record);
        if (decoded != DECODED_STATE && decoded != DECODED_ERROR)
            continue;
        if (!decoder_state(&decoder, &next) || !decoder_can_predict(&decoder)) {
            fputs("the release cannot read or predict this stream\n", stderr);
            return 1;
        }
        if (decoder.history.tick == tick + 1 && has_same_players(&state.base, &next.base)) {
            compared++;
            differed += !leads_to(decoder.world, &state, &next);
        }
        state = next;
        tick = decoder.history.tick;
    }
    printf("{\"compared\":%d,\"differed\":%d}\n", compared, differed);
    return 0;
}
