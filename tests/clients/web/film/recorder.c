/*
 * recorder TEAMS NAME...: the real hub plays a party of one Mural in virtual time, with the world's
 * bot for each guest. All that its host's big screen is sent goes to stdout, for film.js: each
 * message follows three 32-bit numbers, which are its time in ms, its size, and whether it is text.
 */
#include <stdio.h>
#include <stdlib.h>

#include "common/random.h"
#include "common/worlds/breakout/mural/mural.h"
#include "server/hub/hub.h"
#include "server/hub/observer.h"
#include "server/table/table.h"

#define ROOM "mural"
#define KNOWS "\"knows\":[\"party\",\"breakout/mural\"]"
#define SCREEN_JOIN "{\"type\":\"join\",\"role\":\"spectator\"," KNOWS

enum {
    /* A page needs a moment in the waiting room to fetch its parts. film.js has this number too. */
    WAITING_MS = 1000,
    /* So often two of the guests make their places flash. */
    FLASH_TICKS = 23 * TICKS_PER_SECOND,
    TICKS_AFTER_END = 2 * TICKS_PER_SECOND,
};

typedef struct Recorder {
    Hub *hub;
    double now_ms;
    uint32_t draws, count;
    Session *sessions[1 + MAX_GUESTS]; /* the screen's comes first */
} Recorder;

/* Only the screen has a link. */
static bool offer(void *link, Bytes message, bool is_text)
{
    const Recorder *recorder = link;
    if (recorder == NULL)
        return true;
    uint32_t head[] = {(uint32_t)recorder->now_ms, (uint32_t)message.size, is_text};
    if (fwrite(head, sizeof head, 1, stdout) != 1 ||
        fwrite(message.data, 1, message.size, stdout) != message.size)
        exit(EXIT_FAILURE);
    return true;
}

static void deliver(void *link, Bytes message)
{
    offer(link, message, true);
}

static void ping(void *link)
{
    (void)link;
}

static void close_link(void *link, CloseCode code, const char *reason)
{
    (void)link;
    (void)fprintf(stderr, "The hub closed a connection with %d: %s\n", code, reason);
    exit(EXIT_FAILURE);
}

static void fill_randomly(void *context, void *bytes, size_t size)
{
    Recorder *recorder = context;
    for (size_t i = 0; i < size; i++)
        ((uint8_t *)bytes)[i] = (uint8_t)random_bits(1, 0, recorder->draws++);
}

static void send_text(Recorder *recorder, uint32_t sender, const char *text)
{
    hub_receive(recorder->hub, recorder->sessions[sender], bytes_of_string(text), true,
                recorder->now_ms);
}

static void join(Recorder *recorder, const char *text)
{
    SessionDef def = {.room = ROOM, .binary = true, .link = recorder->count ? NULL : recorder};
    recorder->sessions[recorder->count] = hub_open(recorder->hub, &def, recorder->now_ms);
    send_text(recorder, recorder->count++, text);
}

static void step(Recorder *recorder)
{
    recorder->now_ms = scalar_max(recorder->now_ms, hub_deadline(recorder->hub));
    for (uint32_t i = 0; i < recorder->count; i++)
        hub_heard(recorder->sessions[i], recorder->now_ms);
    hub_update(recorder->hub, recorder->now_ms);
    while (hub_serve(recorder->hub, recorder->now_ms))
        continue;
}

static void steer(const Room *room)
{
    uint32_t tables = room_table_count(room);
    for (uint32_t number = 0; number < tables; number++) {
        Table *table = room_table(room, number);
        const WorldBase *state = table_state(table);
        bool flashes = state->tick % FLASH_TICKS == FLASH_TICKS - 1 &&
                       number == tables - 1 - state->tick % ((tables + 1) / 2);
        for (uint32_t i = 0; i < state->player_count; i++) {
            int seat = state->players[i].player;
            Input input = MURAL_WORLD.bot(state, seat, i % 3 == 0 ? SKILL_NORMAL : SKILL_HARD);
            input.launch = flashes && i < 2;
            if (!input_equal(input, state->players[i].input))
                table_take_input(table, seat, (InputMessage){.input = input}, false);
        }
    }
}

int main(int argc, char **argv)
{
    if (argc < 4 || argc > 2 + MAX_GUESTS) {
        (void)fputs("usage: recorder TEAMS NAME..., with 2 to 1,024 names\n", stderr);
        return EXIT_FAILURE;
    }
    static Recorder recorder;
    recorder.hub = hub_create(&(HubDef){.transport = {offer, deliver, ping, close_link},
                                        .limits = DEFAULT_LIMITS,
                                        .context = &recorder,
                                        .random = fill_randomly});
    char text[512];
    (void)snprintf(text, sizeof text,
                   SCREEN_JOIN ",\"options\":{\"hosted\":true,\"intro_seconds\":1,\"teams\":%.1s,"
                               "\"rounds\":[{\"world\":\"breakout\",\"mode\":\"mural\"}]}}",
                   argv[1]);
    join(&recorder, text);
    for (int i = 2; i < argc; i++) {
        (void)snprintf(text, sizeof text, "{\"type\":\"join\",\"name\":\"%.99s\"," KNOWS "}",
                       argv[i]);
        join(&recorder, text);
    }
    while (recorder.now_ms <= WAITING_MS + 1)
        step(&recorder);
    send_text(&recorder, 0, SCREEN_JOIN ",\"overview\":true}");
    send_text(&recorder, 0, "{\"type\":\"command\",\"command\":\"start\"}");

    const Room *room = hub_find_room(recorder.hub, ROOM);
    for (int after = 0; after < TICKS_AFTER_END; after += table_is_finished(room_table(room, 0))) {
        step(&recorder);
        steer(room);
    }
    hub_destroy(recorder.hub);
    return fflush(stdout) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
