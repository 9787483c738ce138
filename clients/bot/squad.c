#include "clients/bot/squad.h"

#include "common/worlds.h"
#include "proto/input_message.h"

enum {
    /* From the newest snapshot to the first planned input, so that none comes late. */
    LEAD_TICKS = 8,
    LOOKOUT_MESSAGE_TICKS = 2,
    OTHER_MESSAGE_TICKS = 6,
};

void squad_join(Squad *squad, WebConnection *member, int player)
{
    if (player < 0 || player >= MAX_SEATS)
        return;
    squad->members[player] = member;
    squad->sent[player] = (Input){0};
}

void squad_leave(Squad *squad, const WebConnection *member)
{
    for (int player = 0; player < MAX_SEATS; player++) {
        if (squad->members[player] == member)
            squad->members[player] = NULL;
    }
    if (squad->lookout == member)
        squad->lookout = NULL;
}

static void send_batches(const Squad *squad, InputBatch *batches)
{
    for (int player = 0; player < MAX_SEATS; player++) {
        WebConnection *member = squad->members[player];
        if (batches[player].count == 0)
            continue;
        uint8_t buffer[MAX_BATCH_MESSAGE];
        batches[player].snapshot_ticks =
            member == squad->lookout ? LOOKOUT_MESSAGE_TICKS : OTHER_MESSAGE_TICKS;
        connection_send(member, input_batch_write(&batches[player], buffer), false);
    }
}

/* A bot decides the same way each time, so the lead repeats what the last plan has sent. */
static void plan(Squad *squad, Skill skill)
{
    const World *world = squad->decoder.world;
    int64_t now = squad->decoder.history.tick;
    AnyState state;
    if (now + LEAD_TICKS <= squad->planned_tick || !decoder_state(&squad->decoder, &state))
        return;
    WorldBase *base = (WorldBase *)&state;
    InputBatch batches[MAX_SEATS] = {0};
    int64_t first = squad->planned_tick >= now ? squad->planned_tick + 1 : now + LEAD_TICKS;
    squad->planned_tick = first + MAX_BATCH_INPUTS - 1;
    for (int64_t tick = now + 1; tick <= squad->planned_tick; tick++) {
        for (Player *seat = base->players; seat < base->players + base->player_count; seat++) {
            if (squad->members[seat->player] == NULL)
                continue;
            Input input = world_allowed_input(world, world->bot(&state, seat->player, skill));
            InputBatch *batch = &batches[seat->player];
            if (tick >= first && !input_equal(input, squad->sent[seat->player])) {
                batch->inputs[batch->count++] = (InputMessage){tick, input};
                squad->sent[seat->player] = input;
            }
            seat->input = input;
        }
        world_step(world, &state, (Bytes){0});
    }
    send_batches(squad, batches);
}

/* Whoever was last sent the start of a stream is the lookout. */
void squad_received(Squad *squad, WebConnection *member, Bytes message, Skill skill)
{
    Decoder *decoder = &squad->decoder;
    for (Record record; record_take(&message, &record);) {
        if (record.kind == RECORD_TABLE) {
            squad->lookout = member;
            squad->planned_tick = 0;
        }
        if (squad->lookout != member)
            return;
        if (decoder_read(decoder, record, WORLDS) == DECODED_ERROR ||
            (decoder->has_table && (!decoder_can_predict(decoder) || !decoder->world->panels)))
            squad->lookout = NULL;
    }
    if (squad->lookout == member)
        plan(squad, skill);
}
