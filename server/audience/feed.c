#include "server/audience/feed.h"

#include <assert.h>
#include <stdlib.h>

#include "common/text.h"
#include "common/worlds.h"
#include "proto/finals.h"
#include "proto/json/state_json.h"
#include "server/base/allocate.h"

enum {
    /* With one more record, a bundle still fits in a message. */
    MAX_BACKLOG_BYTES = MAX_SERVER_MESSAGE - MAX_RECORD_SIZE - MAX_EXTRAS_SIZE - MAX_PATCH_BYTES,
};

static Bytes buffer_from(const Buffer *buffer, size_t start)
{
    return (Bytes){buffer->data + start, buffer->size - start};
}

static uint32_t *start_of(Feed *feed, int64_t tick)
{
    return &feed->starts[tick % MAX_BACKLOG_TICKS];
}

static void forget_caches(Feed *feed)
{
    feed->opening.valid = false;
    feed->json.valid = false;
}

static void forget_backlog(Feed *feed)
{
    forget_caches(feed);
    feed->backlog.size = feed->patches.size = 0;
    feed->backlog_ticks = 0;
}

static void add_to_table(Feed *feed, Bytes record)
{
    feed->opening.valid = false;
    feed->opening.buffer.size = feed->table_size;
    buffer_add(&feed->opening.buffer, record);
    feed->table_size += record.size;
}

static void begin_stream(Feed *feed, Bytes table)
{
    forget_backlog(feed);
    feed->stream++;
    feed->table_size = 0;
    add_to_table(feed, table);
}

/* Dropped deltas stay in the buffer until they are half of it, so that moving the rest is cheap. */
static void compact_backlog(Feed *feed, int64_t oldest)
{
    uint32_t dropped = *start_of(feed, oldest);
    if (dropped < feed->backlog.size / 2)
        return;
    feed->backlog.size -= dropped;
    memory_move(feed->backlog.data, feed->backlog.data + dropped, feed->backlog.size);
    for (uint32_t i = 0; i < feed->backlog_ticks; i++)
        *start_of(feed, oldest + i) -= dropped;
}

static void add_delta(Feed *feed, Bytes patches, Bytes record, uint32_t keep_ticks)
{
    forget_caches(feed);
    int64_t tick = feed->history->tick;
    size_t before = feed->backlog.size;
    *start_of(feed, tick) = (uint32_t)before;
    if (feed->extras_are_new)
        buffer_add(&feed->backlog, buffer_bytes(&feed->extras_note));
    feed->extras_are_new = false;
    buffer_add(&feed->backlog, patches);
    buffer_add(&feed->backlog, record);

    feed->backlog_ticks = feed->backlog_ticks < keep_ticks ? feed->backlog_ticks + 1 : keep_ticks;
    while (before - *start_of(feed, tick - feed->backlog_ticks + 1) > MAX_BACKLOG_BYTES)
        feed->backlog_ticks--;
    compact_backlog(feed, tick - feed->backlog_ticks + 1);
}

static void drop_source(Feed *feed)
{
    free(feed->encoder.images);
    free(feed->decoder);
    feed->encoder.images = NULL;
    feed->decoder = NULL;
    feed->history = NULL;
}

static Bytes start_stream(Feed *feed, const TableTick *tick, uint8_t *scratch)
{
    const World *world = tick->world;
    drop_source(feed);
    feed->encoder = history_at_rest(world->fields, world->state_size,
                                    allocate(HISTORY_IMAGES * world->state_size), tick->state);
    feed->encoder.tick = tick->tick;
    feed->history = &feed->encoder;
    feed->news.open_ticks = tick->open_ticks;
    begin_stream(feed, field_table_write(world, scratch));
    if (tick->open_ticks > 0)
        add_to_table(feed, finals_write_opening(tick->open_ticks, scratch));
    return feed_binary(feed, (Cursor){0}, scratch);
}

Bytes feed_publish(Feed *feed, const TableTick *tick, uint32_t keep_ticks, uint8_t *scratch)
{
    if (tick->begins_stream)
        return start_stream(feed, tick, scratch);
    news_note_tick(&feed->news, history_state(&feed->encoder), tick->state);
    Bytes record = history_write_delta(&feed->encoder, tick->state, scratch);
    news_ripen(&feed->news, feed->encoder.has_news, tick->patches.size > 0);
    assert(record.size > 0 && "a world's state must fit in a record");
    add_delta(feed, tick->patches, record, keep_ticks);
    return buffer_from(&feed->backlog, feed->backlog.size - tick->patches.size - record.size);
}

Bytes feed_delta(const Feed *feed, int64_t tick)
{
    if (feed_tick(feed) - tick >= feed->backlog_ticks)
        return (Bytes){0};
    Bytes rest = buffer_from(&feed->backlog, feed->starts[tick % MAX_BACKLOG_TICKS]);
    const uint8_t *start = rest.data;
    for (Record record; record_take(&rest, &record) && record.kind != RECORD_DELTA;)
        start = rest.data;
    return (Bytes){start, (size_t)(rest.data - start)};
}

static void relay_finality(Feed *feed, Record note, Bytes whole)
{
    if (!finals_is_opening(note) && feed->patches.size + whole.size <= MAX_PATCH_BYTES)
        buffer_add(&feed->patches, whole);
    else if (finals_is_opening(note) && feed->table_size + whole.size <= MAX_RECORD_SIZE)
        add_to_table(feed, whole);
}

static void relay_delta(Feed *feed, Bytes record, uint32_t keep_ticks)
{
    add_delta(feed, buffer_bytes(&feed->patches), record, keep_ticks);
    feed->patches.size = 0;
}

bool feed_relay(Feed *feed, Bytes records, uint32_t keep_ticks)
{
    if (feed->decoder == NULL)
        feed->decoder = allocate(sizeof *feed->decoder);
    while (records.size > 0) {
        const uint8_t *start = records.data;
        Record record;
        if (!record_take(&records, &record) ||
            decoder_read(feed->decoder, record, WORLDS) == DECODED_ERROR) {
            feed->history = NULL;
            return false;
        }
        Bytes whole = {start, (size_t)(records.data - start)};
        feed->history = feed->decoder->has_state ? &feed->decoder->history : NULL;
        if (record.kind == RECORD_TABLE)
            begin_stream(feed, whole);
        else if (record.kind == RECORD_KEYFRAME)
            forget_backlog(feed);
        else if (record.kind == RECORD_DELTA && feed->history != NULL)
            relay_delta(feed, whole, keep_ticks);
        else if (finals_is_note(record))
            relay_finality(feed, record, whole);
    }
    return true;
}

void feed_set_extras(Feed *feed, Bytes note, Bytes keys)
{
    assert(note.size <= MAX_EXTRAS_SIZE);
    feed->extras_note.size = feed->extras_keys.size = 0;
    buffer_add(&feed->extras_note, note);
    buffer_add(&feed->extras_keys, keys);
    feed->extras_are_new = true;
}

void feed_destroy(Feed *feed)
{
    drop_source(feed);
    free(feed->opening.buffer.data);
    free(feed->json.buffer.data);
    free(feed->backlog.data);
    free(feed->patches.data);
    free(feed->extras_note.data);
    free(feed->extras_keys.data);
}

static bool is_ahead_of(const Feed *feed, Cursor cursor)
{
    return feed->history != NULL && (cursor.stream == 0 || cursor.tick < feed->history->tick);
}

Bytes feed_binary(Feed *feed, Cursor cursor, uint8_t *scratch)
{
    if (!is_ahead_of(feed, cursor))
        return (Bytes){0};
    bool has_table = cursor.stream == feed->stream;
    if (has_table && cursor.in_step && feed->history->tick - cursor.tick <= feed->backlog_ticks)
        return buffer_from(&feed->backlog, *start_of(feed, cursor.tick + 1));

    Cache *opening = &feed->opening;
    if (!opening->valid) {
        opening->buffer.size = feed->table_size;
        buffer_add(&opening->buffer, history_write_keyframe(feed->history, scratch));
        buffer_add(&opening->buffer, buffer_bytes(&feed->extras_note));
        opening->valid = true;
    }
    return buffer_from(&opening->buffer, has_table ? feed->table_size : 0);
}

Bytes feed_json(Feed *feed, Cursor cursor, uint8_t *scratch)
{
    if (!is_ahead_of(feed, cursor))
        return (Bytes){0};
    Cache *json = &feed->json;
    if (!json->valid) {
        Text text = text_in((char *)scratch, MAX_SERVER_MESSAGE);
        text_add(&text, "{\"type\":\"snapshot\",\"tick\":");
        text_add_integer(&text, feed->history->tick);
        text_add(&text, ",\"state\":");
        state_json_write(feed->history->fields, history_state(feed->history), &text);
        text_add_bytes(&text, buffer_bytes(&feed->extras_keys));
        text_add(&text, "}");
        json->buffer.size = 0;
        buffer_add(&json->buffer, (Bytes){scratch, text.length});
        json->valid = true;
    }
    return buffer_from(&json->buffer, 0);
}

Cursor feed_present(const Feed *feed)
{
    return (Cursor){.stream = feed->stream, .in_step = true, .tick = feed_tick(feed)};
}
