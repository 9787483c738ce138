#include "clients/core/timeline/playback.h"

#include "common/worlds.h"

static const double FIRST_MARGIN_TICKS = 2;

enum {
    MAX_QUEUED_TICKS = 3 * TICKS_PER_SECOND,
    /* Messages delayed by a stall arrive together, and count as one sample. */
    SAMPLE_SPACING_MS = 60,
};

void playback_start(Playback *playback, Decoder *decoder, Finals *finals, const Scene *scene,
                    double rate, bool eager)
{
    playback->decoder = decoder;
    playback->finals = finals;
    playback->scene = scene;
    playback->bundle_ticks = TICKS_PER_SECOND / rate;
    playback->eager = eager;
    playback->newest_tick = -1;
    playback->start = 0;
    playback->end = 0;
}

static bool show_final(Playback *playback, Timeline *timeline)
{
    const Decoder *decoder = playback->decoder;
    if (!decoder_convert(decoder, finals_state(playback->finals, &decoder->history),
                         &playback->state))
        return false;
    timeline_show(timeline, playback->scene, &playback->state, finals_tick(playback->finals),
                  STATE_CONFIRMED);
    return true;
}

static bool decode(Playback *playback, Record record)
{
    if (decoder_read(playback->decoder, record, WORLDS) != DECODED_STATE)
        return false;
    finals_add(playback->finals, &playback->decoder->history);
    return true;
}

static bool decode_next(Playback *playback)
{
    Bytes rest = {playback->queue + playback->start, playback->end - playback->start};
    for (Record record; record_take(&rest, &record);) {
        playback->start = playback->end - rest.size;
        if (record.kind != RECORD_NOTE)
            return decode(playback, record);
        finals_read_note(playback->finals, &playback->decoder->history, record.body);
    }
    return false;
}

/* A keyframe that does not continue the stream: the first, or one after ticks were skipped. */
static bool cut_to(Playback *playback, Timeline *timeline, Record keyframe, double now_ms)
{
    finals_forget(playback->finals);
    if (!decode(playback, keyframe))
        return false;
    playback->start = 0;
    playback->end = 0;
    playback->newest_tick = playback->decoder->history.tick;
    playback->position = (double)playback->newest_tick;
    playback->needed = ticks_of_ms(now_ms) - playback->position;
    playback->sampled_ms = now_ms;
    clock_start(&playback->clock, playback->needed + playback->bundle_ticks + FIRST_MARGIN_TICKS,
                now_ms);
    return show_final(playback, timeline);
}

/* Samples how far behind playback had to be, so as not to run out of ticks before now. */
static void sample_arrival(Playback *playback, double now_ms)
{
    double needed = ticks_of_ms(now_ms) - (double)playback->newest_tick;
    playback->needed = scalar_max(playback->needed, needed);
    if (now_ms - playback->sampled_ms < SAMPLE_SPACING_MS)
        return;
    clock_sample(&playback->clock, playback->needed, now_ms);
    playback->needed = -(double)MAX_TICK;
    playback->sampled_ms = now_ms;
}

/* While no frames are drawn, as in a hidden tab, the oldest ticks are decoded unseen. */
static bool make_room(Playback *playback, size_t size)
{
    while (playback->end - playback->start + size > PLAYBACK_QUEUE_SIZE ||
           playback->newest_tick - playback->decoder->history.tick > MAX_QUEUED_TICKS) {
        if (!decode_next(playback))
            return false;
    }
    size_t waiting = playback->end - playback->start;
    if (playback->start >= waiting || playback->end + size > PLAYBACK_QUEUE_SIZE) {
        memory_move(playback->queue, playback->queue + playback->start, waiting);
        playback->start = 0;
        playback->end = waiting;
    }
    return true;
}

bool playback_add(Playback *playback, Timeline *timeline, Record record, Bytes bytes, double now_ms)
{
    if (record.kind == RECORD_NOTE && playback->newest_tick < 0) {
        finals_read_note(playback->finals, &playback->decoder->history, record.body);
        return true;
    }
    int64_t tick = playback->newest_tick + (record.kind != RECORD_NOTE);
    if (record.kind == RECORD_KEYFRAME) {
        if (!record_keyframe_tick(record, &tick))
            return false;
        if (playback->newest_tick < 0 || tick != playback->newest_tick + 1)
            return cut_to(playback, timeline, record, now_ms);
    }
    if (playback->newest_tick < 0 || !make_room(playback, bytes.size))
        return false;
    if (record.kind != RECORD_NOTE)
        sample_arrival(playback, now_ms);
    memory_copy(playback->queue + playback->end, bytes.data, bytes.size);
    playback->end += bytes.size;
    playback->newest_tick = tick;
    return true;
}

double playback_due(Playback *playback, double now_ms)
{
    if (playback->newest_tick < 0)
        return (double)MAX_TICK;
    double newest = (double)playback->newest_tick;
    double due = ticks_of_ms(now_ms) - clock_offset(&playback->clock, now_ms);
    return playback->eager ? newest : scalar_min(due, newest);
}

bool playback_advance(Playback *playback, Timeline *timeline, double now_ms)
{
    return playback_advance_to(playback, timeline, playback_due(playback, now_ms));
}

bool playback_advance_to(Playback *playback, Timeline *timeline, double due)
{
    if (playback->newest_tick < 0)
        return true;
    playback->position = scalar_clamp(due, playback->position, (double)playback->newest_tick);

    /* After a long gap, jump to the present and skip the sounds in between. */
    const History *history = &playback->decoder->history;
    while ((double)history->tick < playback->position) {
        if (!decode_next(playback))
            return false;
        bool recent = playback->position - (double)history->tick < CLOCK_JUMP_TICKS;
        if (recent && finals_tick(playback->finals) != timeline->tick &&
            !show_final(playback, timeline))
            return false;
    }
    timeline_place(timeline, playback->position - playback->finals->open_ticks);
    return true;
}
