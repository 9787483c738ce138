#include "tests/bench/load/audit.h"

#include <err.h>
#include <inttypes.h>
#include <stdlib.h>

#include "common/state.h"
#include "common/worlds.h"
#include "common/worlds/breakout/classic/breakout.h"
#include "common/worlds/breakout/mural/mural.h"

void audit_sample(Audit *audit)
{
    audit->room->is_decoded = true;
    audit->decoder = calloc(1, sizeof *audit->decoder);
    audit->sent = calloc(REMEMBERED_INPUTS, sizeof *audit->sent);
    if (!audit->decoder || !audit->sent)
        err(1, "calloc");
}

void audit_note_input(Audit *audit, InputMessage message)
{
    if (audit->sent)
        audit->sent[message.tick % REMEMBERED_INPUTS] = message;
}

static void check_input(const Audit *audit, const void *game, Tally *tally)
{
    const InputMessage *sent = &audit->sent[audit->tick % REMEMBERED_INPUTS];
    const Player *player = world_player(game, audit->seat);
    if (player == NULL || sent->tick != audit->tick)
        return;
    tally->checked_inputs++;
    tally->inputs_on_time += input_equal(player->input, sent->input);
}

static TickSeen *note_arrival(const Audit *audit, double now_ms, Tally *tally)
{
    TickSeen *seen = &audit->room->seen[audit->tick % REMEMBERED_TICKS];
    if (seen->tick > audit->tick)
        errx(1, "a client is over %d ticks behind its room", REMEMBERED_TICKS);
    if (seen->tick < audit->tick || seen->first_arrival_ms == 0)
        *seen = (TickSeen){.tick = audit->tick, .first_arrival_ms = now_ms};
    if (now_ms - seen->first_arrival_ms > tally->longest_lag_ms)
        tally->longest_lag_ms = now_ms - seen->first_arrival_ms;
    return seen;
}

static bool is_in_play(const World *world, const void *state)
{
    if (world == &BREAKOUT_WORLD)
        return ((const Breakout *)state)->phase == BREAKOUT_PLAYING;
    return world_in_play(state) && (world != &MURAL_WORLD || ((const Mural *)state)->stops_at == 0);
}

static void check_state(Audit *audit, Record record, TickSeen *seen, Tally *tally)
{
    static AnyState game;
    Decoder *decoder = audit->decoder;
    if (decoder_read(decoder, record, WORLDS) != DECODED_STATE || !decoder_state(decoder, &game))
        errx(1, "tick %" PRId64 " does not decode to a game", audit->tick);
    if (record.kind == RECORD_DELTA && game.base.tick > audit->world_tick + 1)
        errx(1, "the game did not step once at tick %" PRId64, audit->tick);
    bool stepped = game.base.tick != audit->world_tick;
    audit->world_tick = game.base.tick;

    uint64_t hash = state_hash(decoder->world->fields, &game);
    if (seen->hash != 0 && seen->hash != hash)
        errx(1, "two clients got different states for tick %" PRId64, audit->tick);
    seen->hash = hash;
    if (audit->tick > audit->room->game_tick) {
        memory_copy(&audit->room->game, &game, decoder->world->state_size);
        audit->room->game_tick = audit->tick;
    }
    check_input(audit, &game, tally);
    tally->decoded_states++;
    tally->states_in_play += stepped && is_in_play(decoder->world, &game);
}

/* Moves on to the record's tick. False if that is no new one. */
static bool advance(Audit *audit, Record record, Tally *tally)
{
    int64_t tick = audit->tick + 1;
    if (record.kind == RECORD_KEYFRAME ? !record_keyframe_tick(record, &tick) : !audit->started)
        errx(1, "a stream has no keyframe to start from");
    if (audit->started && tick < audit->tick)
        errx(1, "the tick went back from %" PRId64 " to %" PRId64, audit->tick, tick);
    bool fresh = !audit->started || tick > audit->tick;
    if (audit->started && fresh)
        tally->missed_ticks += (uint64_t)(tick - audit->tick - 1);
    audit->started = true;
    audit->tick = tick;
    return fresh;
}

int audit_message(Audit *audit, Bytes message, double now_ms, Tally *tally)
{
    int ticks = 0;
    for (Record record; record_take(&message, &record);) {
        if (record.kind == RECORD_DELTA || record.kind == RECORD_KEYFRAME) {
            ticks += advance(audit, record, tally);
            TickSeen *seen = note_arrival(audit, now_ms, tally);
            if (audit->decoder)
                check_state(audit, record, seen, tally);
        } else if (audit->decoder &&
                   decoder_read(audit->decoder, record, WORLDS) == DECODED_ERROR) {
            errx(1, "a stream's table does not decode");
        }
    }
    if (message.size > 0)
        errx(1, "a message ends in the middle of a record");
    return ticks;
}
