#include "clients/core/timeline/playback.h"

#include "common/worlds.h"

static const double FIRST_MARGIN_TICKS = 2;

enum {
    MAX_QUEUED_TICKS = 3 * TICKS_PER_SECOND,
    SAMPLE_SPACING_MS = 60, /* what a stall held back comes at once, and makes only one sample */
};

void playback_start(Playback *playback, Decoder *decoder, const Scene *scene, double rate,
                    bool eager)
{
    playback->decoder = decoder;
    playback->scene = scene;
    playback->bundle_ticks = TICKS_PER_SECOND / rate;
    playback->eager = eager;
    playback->newest_tick = -1;
    playback->start = 0;
    playback->end = 0;
}

static bool show_decoded(Playback *playback, Timeline *timeline)
{
    if (!decoder_state(playback->decoder, &playback->state))
        return false;
    timeline_show(timeline, playback->scene, &playback->state, playback->decoder->history.tick,
                  STATE_CONFIRMED);
    return true;
}

static bool decode_next(Playback *playback)
{
    Bytes rest = {playback->queue + playback->start, playback->end - playback->start};
    Record record;
    if (!record_take(&rest, &record))
        return false;
    playback->start = playback->end - rest.size;
    return decoder_read(playback->decoder, record, WORLDS) == DECODED_STATE;
}

/* A keyframe that does not continue the stream: the first, or one after ticks were skipped. */
static bool cut_to(Playback *playback, Timeline *timeline, Record keyframe, double now_ms)
{
    if (decoder_read(playback->decoder, keyframe, WORLDS) != DECODED_STATE)
        return false;
    playback->start = 0;
    playback->end = 0;
    playback->newest_tick = playback->decoder->history.tick;
    playback->position = (double)playback->newest_tick;
    playback->needed = ticks_of_ms(now_ms) - playback->position;
    playback->sampled_ms = now_ms;
    clock_start(&playback->clock, playback->needed + playback->bundle_ticks + FIRST_MARGIN_TICKS,
                now_ms);
    return show_decoded(playback, timeline);
}

/* The ticks that came before this one had to last until now. */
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
    int64_t tick = playback->newest_tick + 1;
    if (record.kind == RECORD_KEYFRAME) {
        if (!record_keyframe_tick(record, &tick))
            return false;
        if (playback->newest_tick < 0 || tick != playback->newest_tick + 1)
            return cut_to(playback, timeline, record, now_ms);
    }
    if (playback->newest_tick < 0 || !make_room(playback, bytes.size))
        return false;
    sample_arrival(playback, now_ms);
    memory_copy(playback->queue + playback->end, bytes.data, bytes.size);
    playback->end += bytes.size;
    playback->newest_tick = tick;
    return true;
}

bool playback_advance(Playback *playback, Timeline *timeline, double now_ms)
{
    if (playback->newest_tick < 0)
        return true;
    double newest = (double)playback->newest_tick;
    double due = ticks_of_ms(now_ms) - clock_offset(&playback->clock, now_ms);
    playback->position = playback->eager ? newest : scalar_clamp(due, playback->position, newest);

    /* After a long gap only the present is shown, with none of the sounds on the way there. */
    const History *history = &playback->decoder->history;
    while ((double)history->tick < playback->position) {
        if (!decode_next(playback))
            return false;
        bool recent = playback->position - (double)history->tick < CLOCK_JUMP_TICKS;
        if (recent && !show_decoded(playback, timeline))
            return false;
    }
    timeline_place(timeline, playback->position);
    return true;
}
