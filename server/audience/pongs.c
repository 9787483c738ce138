#include "server/audience/pongs.h"

#include <math.h>
#include <stdlib.h>

#include "common/scalar.h"
#include "server/audience/state.h"

enum {
    MAX_PONG_SIZE = 192,
};

/* Rounded down to thousandths. Printing numbers through cJSON would be most of a pong's cost. */
static void add_number(Text *text, const char *key, double number)
{
    int64_t thousandths = (int64_t)floor(number * 1000);
    text_add(text, key);
    text_add(text, thousandths < 0 ? "-" : "");
    thousandths = llabs(thousandths);
    text_add_integer(text, thousandths / 1000);
    text_add(text, ".");
    for (int64_t place = 100; place > 0; place /= 10)
        text_add_integer(text, thousandths / place % 10);
}

/* All but the closing brace. */
static void begin_pong(Text *text, Viewer *viewer, PingArrival ping)
{
    text_add(text, "{\"type\":\"pong\",\"id\":");
    text_add_integer(text, ping.id);
    if (viewer->audience != NULL)
        add_number(text, ",\"now\":", ping.tick);
    if (viewer->tightest_tick != 0) {
        text_add(text, ",\"input\":{\"tick\":");
        text_add_integer(text, viewer->tightest_tick);
        add_number(text, ",\"early\":", viewer->tightest_early);
        text_add(text, "}");
        viewer->tightest_tick = 0;
    }
}

/* The room's tick, and the fraction that has passed of the next. */
static double room_clock(const Audience *audience, double now_ms)
{
    /* While a tick is overdue, an input for it is still in time. */
    return (double)feed_tick(&audience->first.feed) +
           scalar_clamp((now_ms - audience->broadcaster->pace.tick_ms) / TICK_MS, 0, 0.999);
}

void pongs_note_input(Viewer *viewer, int64_t tick, double now_ms)
{
    double early = (double)tick - room_clock(viewer->audience, now_ms);
    if (tick != 0 && (viewer->tightest_tick == 0 || early < viewer->tightest_early)) {
        viewer->tightest_tick = tick;
        viewer->tightest_early = early;
    }
    /* Unless it acts at the tick that it names, its sender has predicted wrongly. */
    if (early <= 0)
        news_owe(&viewer->channel->feed.news, viewer->credentials.placement.seat);
}

/* Only such a player is sure to get a message from this process within 100 ms. */
static bool can_ride(const Viewer *viewer)
{
    return viewer->def.binary && !viewer->def.proxy && viewer->plays &&
           viewer->rate == TICKS_PER_SECOND && viewer->audience->room != NULL &&
           !viewer->has_waiting_ping;
}

void pongs_answer(Viewer *viewer, PingMessage ping, double now_ms)
{
    PingArrival arrival = {
        ping.id, viewer->audience != NULL ? room_clock(viewer->audience, now_ms) : 0, now_ms};
    if (ping.may_ride && can_ride(viewer)) {
        viewer->waiting_ping = arrival;
        viewer->has_waiting_ping = true;
        return;
    }
    char pong[MAX_PONG_SIZE];
    Text text = TEXT_IN(pong);
    begin_pong(&text, viewer, arrival);
    text_add(&text, "}");
    viewer->def.transport->send_reliable(viewer->def.link, bytes_of_string(pong));
}

Bytes pongs_ride(Viewer *viewer, Bytes message, double now_ms)
{
    uint8_t buffer[MAX_RECORD_HEADER + MAX_PONG_SIZE];
    uint8_t *scratch = viewer->audience->broadcaster->scratch;
    if (message.size + sizeof buffer > MAX_SERVER_MESSAGE)
        return message;
    viewer->has_waiting_ping = false;
    BitWriter body = record_begin(buffer, sizeof buffer);
    Text text = text_in((char *)body.data, body.capacity);
    text_add_character(&text, NOTE_PONG);
    begin_pong(&text, viewer, viewer->waiting_ping);
    add_number(&text, ",\"held\":", fmax(now_ms - viewer->waiting_ping.time_ms, 0));
    text_add(&text, "}");
    body.size = text.length;
    Bytes note = record_end(&body, RECORD_NOTE);

    memory_move(scratch, message.data, message.size);
    memory_copy(scratch + message.size, note.data, note.size);
    return (Bytes){scratch, message.size + note.size};
}
