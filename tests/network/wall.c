#include "tests/network/wall.h"

#include <math.h>

#include "common/text.h"
#include "common/worlds/breakout/mural/mural.h"
#include "common/worlds/breakout/mural/wall.h"
#include "server/base/allocate.h"

#define JOIN "{\"type\":\"join\",\"knows\":[\"party\",\"breakout/mural\"],"

static Room *room_of(const Wall *wall)
{
    return hub_find_room(wall->network->hub, NETWORK_ROOM);
}

/* In the steps of a phone's pointer, at a pace of its own. */
static void sweep(Wall *wall, uint32_t guest, Box cell, int64_t tick)
{
    Network *network = wall->network;
    double turn = guest + network->now_ms / 1000 * (2 + guest % 7 / 2.0);
    double x = cell.x + cell.width * (0.5 + 0.4 * sin(turn));
    InputMessage message = {.tick = tick};
    input_aim(&message.input, scalar_snap(x + random_between(&network->random, -0.1, 0.1), 0.125));
    uint8_t bytes[MAX_INPUT_MESSAGE];
    hub_receive(network->hub, wall->extras[guest], input_message_write(message, bytes), false,
                network->now_ms);
    wall->inputs++;
}

static void steer_extras(void *context)
{
    Wall *wall = context;
    const Room *room = room_of(wall);
    hub_heard(wall->host, wall->network->now_ms);
    if (wall->steered_tick == room_tick(room))
        return;
    wall->steered_tick = room_tick(room);
    for (uint32_t index = 0; index < room_table_count(room); index++) {
        const Table *table = room_table(room, index);
        const Mural *game = (const Mural *)table_state(table);
        for (const MuralPaddle *p = game->paddles; p < game->paddles + game->paddle_count; p++) {
            uint32_t guest = table_guest(table, p->player);
            if (wall->extras[guest] != NULL)
                sweep(wall, guest, mural_cell_box(game, p->cell), room_tick(room) + 1);
        }
    }
}

Wall *wall_open(Network *network, uint32_t seconds)
{
    char join[2048];
    Text text = TEXT_IN(join);
    text_add(&text, JOIN "\"role\":\"spectator\",\"options\":{\"hosted\":true,\"intro_seconds\":0,"
                         "\"result_seconds\":0,\"rounds\":[");
    for (int round = 1; round <= MAX_ROUNDS; round++) {
        text_add(&text, "{\"world\":\"breakout\",\"mode\":\"mural\",\"seconds\":");
        text_add_integer(&text, seconds > 0 ? seconds : MURAL_WORLD.seconds);
        text_add(&text, round < MAX_ROUNDS ? "}," : "}]}}");
    }
    Wall *wall = allocate(sizeof *wall);
    wall->network = network;
    wall->host = network_add_extra(network, join);
    network->before_tick = steer_extras;
    network->context = wall;
    return wall;
}

void wall_start(Wall *wall, uint32_t guests)
{
    Network *network = wall->network;
    while (room_guests_so_far(room_of(wall)) < network->peer_count)
        network_run(network, 100);
    for (uint32_t guest = network->peer_count + 1; guest <= guests; guest++)
        wall->extras[guest] = network_add_extra(network, JOIN "\"news\":true}");
    hub_receive(network->hub, wall->host,
                bytes_of_string("{\"type\":\"command\",\"command\":\"start\"}"), true,
                network->now_ms);
}
