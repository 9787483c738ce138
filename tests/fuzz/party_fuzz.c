/*
 * A party of a host and three guests. Each line is a byte that picks one of them and a deed, and
 * then a message. Whatever they have done, the room must save as something that can be restored.
 * The last line then damages those bytes, and is also tried as a mirror's tally.
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "server/audience/tally.h"
#include "server/hub/observer.h"
#include "server/room/saving.h"
#include "server/storage/standings_csv.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#define OPENING                                                                           \
    "{\"type\":\"join\",\"browser\":\"0\",\"options\":{\"hosted\":true,\"auto\":false,"   \
    "\"voting\":true,\"teams\":2,\"rounds\":[{\"world\":\"circles\",\"mode\":\"catch\"}," \
    "{\"world\":\"breakout\",\"mode\":\"classic\",\"seats\":2}]}}"

static Session *sessions[4];
static double now_ms;
static uint8_t tokens_made;

static void ignore(void *link, Bytes message)
{
    (void)link, (void)message;
}

static bool offer(void *link, Bytes message, bool is_text)
{
    (void)link, (void)message, (void)is_text;
    return true;
}

static void ping(void *link)
{
    (void)link;
}

static void close_link(void *link, CloseCode code, const char *reason)
{
    (void)link, (void)code, (void)reason;
}

static void fill(void *context, void *bytes, size_t size)
{
    (void)context;
    memset(bytes, ++tokens_made, size);
}

static Hub *create_hub(void)
{
    return hub_create(&(HubDef){
        .transport = {offer, ignore, ping, close_link}, .limits = DEFAULT_LIMITS, .random = fill});
}

static void run(Hub *hub, int ticks)
{
    for (int i = 0; i < ticks; i++) {
        hub_update(hub, now_ms += 1000.0 / TICKS_PER_SECOND);
        hub_serve(hub, now_ms);
    }
}

static void join(Hub *hub, size_t who, const char *text)
{
    char usual[64];
    snprintf(usual, sizeof usual, "{\"type\":\"join\",\"name\":\"=A\",\"browser\":\"%zu\"}", who);
    sessions[who] = hub_open(hub, &(SessionDef){.room = "a"}, now_ms);
    hub_receive(hub, sessions[who], bytes_of_string(text != NULL ? text : usual), true, now_ms);
}

/* Ends the countdown, and gives everyone a point, so that the heat counts. */
static void hurry(const Room *room)
{
    WorldBase *base = table_state(room_table(room, 0));
    if (base->tick > 0 && base->tick < base->contest.first_tick)
        base->tick = base->contest.first_tick;
    for (uint32_t i = 0; base->tick > 0 && i < base->player_count; i++)
        world_add_score(base, base->players[i].player, i + 1);
}

static void act(Hub *hub, uint8_t choice, Bytes message)
{
    size_t who = choice % COUNT_OF(sessions);
    uint32_t deed = choice / COUNT_OF(sessions) % 4;
    if (sessions[who] == NULL)
        join(hub, who, NULL);
    if (deed == 0) {
        hub_closed(hub, sessions[who], now_ms);
        sessions[who] = NULL;
    } else if (utf8_valid(message)) {
        hub_receive(hub, sessions[who], message, true, now_ms);
    }
    run(hub, deed > 1 ? 2 : 0);
    if (deed == 3)
        hurry(hub_find_room(hub, "a"));
}

/* False if the image is refused. */
static bool restore_and_play(const RoomImage *image)
{
    Hub *hub = create_hub();
    bool restored = hub_restore(hub, image, now_ms) == NULL;
    if (restored) {
        for (size_t who = 0; who < COUNT_OF(sessions); who++)
            join(hub, who, NULL);
        run(hub, 2);
        char *standings = room_standings_json(hub_find_room(hub, "a"));
        free(standings_csv(bytes_of_string(standings)));
        free(standings);
    }
    hub_destroy(hub);
    return restored;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    now_ms = tokens_made = 0;
    Hub *hub = create_hub();
    for (size_t who = 0; who < COUNT_OF(sessions); who++)
        join(hub, who, who == 0 ? OPENING : NULL);
    Bytes line = {0};
    for (size_t start = 0, lines = 0; start < size && lines < 32; lines++) {
        const uint8_t *end = memchr(data + start + 1, '\n', size - start - 1);
        line = (Bytes){data + start + 1, (size_t)((end ? end : data + size) - data) - start - 1};
        act(hub, data[start], line);
        start += line.size + 2;
    }
    Buffer space = {0};
    RoomImage image = room_save(hub_find_room(hub, "a"), &space);
    if (!restore_and_play(&image))
        abort();
    uint8_t *saved = space.data + space.size - image.saved.size;
    for (size_t i = 0; i + 3 <= line.size; i += 3)
        saved[(size_t)(line.data[i] << 8 | line.data[i + 1]) % image.saved.size] ^=
            line.data[i + 2];
    restore_and_play(&image);
    tally_add_share(&(RoomTally){.rounds = MAX_ROUNDS}, line);
    buffer_free(&space);
    hub_destroy(hub);
    return 0;
}
