#include "server/hub/pongs.h"

#include <math.h>
#include <stdlib.h>

#include "common/text.h"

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
static void begin_pong(Text *text, Session *session, Arrival ping)
{
    text_add(text, "{\"type\":\"pong\",\"id\":");
    text_add_integer(text, ping.id);
    if (session->room != NULL)
        add_number(text, ",\"now\":", ping.tick);
    if (session->tightest_tick != 0) {
        text_add(text, ",\"input\":{\"tick\":");
        text_add_integer(text, session->tightest_tick);
        add_number(text, ",\"early\":", session->tightest_early);
        text_add(text, "}");
        session->tightest_tick = 0;
    }
}

/* Only such a player is sure to get a message from this hub within 100 ms. */
static bool can_ride(const Session *session)
{
    return session->binary && !session->proxy && session->role == ROLE_PLAYER &&
           session->rate == TICKS_PER_SECOND && session->room->game != NULL &&
           !session->room->idle && !session->has_waiting_ping;
}

void pongs_answer(const Hub *hub, Session *session, PingMessage ping, double now_ms)
{
    Arrival arrival = {ping.id, session->room != NULL ? room_clock(hub, session->room, now_ms) : 0,
                       now_ms};
    if (ping.may_ride && can_ride(session)) {
        session->waiting_ping = arrival;
        session->has_waiting_ping = true;
        return;
    }
    char pong[MAX_PONG_SIZE];
    Text text = TEXT_IN(pong);
    begin_pong(&text, session, arrival);
    text_add(&text, "}");
    session->transport->send_reliable(session->link, bytes_of_string(pong));
}

Bytes pongs_ride(Hub *hub, Session *session, Bytes message, double now_ms)
{
    uint8_t buffer[MAX_RECORD_HEADER + MAX_PONG_SIZE];
    if (!session->has_waiting_ping || message.size + sizeof buffer > sizeof hub->scratch)
        return message;
    session->has_waiting_ping = false;
    BitWriter body = record_begin(buffer, sizeof buffer);
    Text text = text_in((char *)body.data, body.capacity);
    text_add_character(&text, NOTE_PONG);
    begin_pong(&text, session, session->waiting_ping);
    add_number(&text, ",\"held\":", fmax(now_ms - session->waiting_ping.time_ms, 0));
    text_add(&text, "}");
    body.size = text.length;
    Bytes note = record_end(&body, RECORD_NOTE);

    memory_move(hub->scratch, message.data, message.size);
    memory_copy(hub->scratch + message.size, note.data, note.size);
    return (Bytes){hub->scratch, message.size + note.size};
}
