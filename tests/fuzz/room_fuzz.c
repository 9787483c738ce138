/*
 * Several clients against one hub. Each line is a byte that picks a client and a deed, and then a
 * message. The stream that each gets must decode, and once all have gone nothing may be left.
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/worlds.h"
#include "proto/decoder.h"
#include "server/hub/observer.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

typedef struct Visitor {
    Session *session;
    bool backed_up, closed;
    Decoder decoder;
} Visitor;

static Visitor visitors[4];
static const int LONGEST_KEPT_TICKS = TICKS_PER_SECOND + 10; /* for a lone player */
static AnyState state;
static uint8_t tokens_made;

static bool offer(void *link, Bytes message, bool is_text)
{
    Visitor *visitor = link;
    if (visitor->closed)
        abort();
    for (Record record; !visitor->backed_up && !is_text && record_take(&message, &record);) {
        Decoded decoded = decoder_read(&visitor->decoder, record, WORLDS);
        if (decoded == DECODED_ERROR ||
            (decoded == DECODED_STATE && !decoder_state(&visitor->decoder, &state)))
            abort();
    }
    return !visitor->backed_up;
}

static void deliver(void *link, Bytes message)
{
    offer(link, message, true);
}

static void ping(void *link)
{
    offer(link, (Bytes){0}, true);
}

static void close_link(void *link, CloseCode code, const char *reason)
{
    (void)code;
    deliver(link, bytes_of_string(reason));
    ((Visitor *)link)->closed = true;
}

/* There are only four tokens, so that the fuzzer can hit one. */
static void fill(void *context, void *bytes, size_t size)
{
    (void)context;
    memset(bytes, tokens_made++ % 4, size);
}

static void run(Hub *hub, int ticks, double *now_ms)
{
    for (int i = 0; i < ticks; i++) {
        *now_ms += 1000.0 / TICKS_PER_SECOND;
        hub_update(hub, *now_ms);
        while (hub_serve(hub, *now_ms))
            continue;
    }
}

static void hang_up(Hub *hub, Visitor *visitor, double now_ms)
{
    if (visitor->session != NULL)
        hub_closed(hub, visitor->session, now_ms);
    visitor->session = NULL;
}

static void take_seat_back(Hub *hub, Visitor *visitor, unsigned which, double now_ms)
{
    char join[80] = "{\"type\":\"join\",\"token\":\"";
    for (int i = 0; i < TOKEN_SIZE / 2; i++)
        snprintf(join + strlen(join), 5, i + 1 < TOKEN_SIZE / 2 ? "%02x" : "%02x\"}", which % 4);
    hub_receive(hub, visitor->session, bytes_of_string(join), true, now_ms);
}

static void act(Hub *hub, uint8_t choice, Bytes message, double *now_ms)
{
    size_t number = choice % COUNT_OF(visitors);
    Visitor *visitor = &visitors[number];
    if (visitor->session == NULL) {
        visitor->closed = visitor->backed_up = false;
        SessionDef def = {.link = visitor,
                          .room = choice & 0x80 ? "b" : "a",
                          .address = "x",
                          .binary = number > 0};
        visitor->session = hub_open(hub, &def, *now_ms);
    }
    switch (choice / COUNT_OF(visitors) % 8) {
    case 0: hang_up(hub, visitor, *now_ms); break;
    case 1: visitor->backed_up = !visitor->backed_up; break;
    case 2: run(hub, 20, now_ms); break;
    case 3: take_seat_back(hub, visitor, (unsigned)message.size, *now_ms); break;
    case 4: hub_receive(hub, visitor->session, message, false, *now_ms); break;
    case 5: hub_receive(hub, visitor->session, message, true, *now_ms); break;
    default: hub_receive(hub, visitor->session, message, true, *now_ms); run(hub, 1, now_ms);
    }
}

/* Those wait half an hour for their visitors. */
static bool is_party(Hub *hub, const char *name)
{
    const Room *room = hub_find_room(hub, name);
    return room != NULL && room_image(room).hosted;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Limits limits = DEFAULT_LIMITS;
    limits.seat_grace_ms = 50;
    limits.silence_timeout_ms = 3000;
    limits.idle_timeout_ms = 0;
    limits.message_burst = 20;
    tokens_made = 0;
    Hub *hub = hub_create(&(HubDef){
        .transport = {offer, deliver, ping, close_link}, .limits = limits, .random = fill});
    double now_ms = 0;
    for (size_t start = 0, lines = 0; start < size && lines < 48; lines++) {
        size_t end = start + 1;
        while (end < size && data[end] != '\n')
            end++;
        act(hub, data[start], (Bytes){data + start + 1, end - start - 1}, &now_ms);
        start = end + 1;
    }
    hub_lobby_json(hub, (LobbyQuery){0});
    for (size_t i = 0; i < COUNT_OF(visitors); i++)
        hang_up(hub, &visitors[i], now_ms);
    uint64_t parties = is_party(hub, "a") + is_party(hub, "b");
    for (int i = 0; i < LONGEST_KEPT_TICKS && hub_stats(hub).rooms > parties; i++)
        run(hub, 1, &now_ms);
    HubStats stats = hub_stats(hub);
    if (stats.rooms > parties || stats.sessions + stats.players + stats.spectators != 0)
        abort();
    hub_destroy(hub);
    return 0;
}
