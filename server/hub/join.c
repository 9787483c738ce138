#include "server/hub/join.h"

#include <stdio.h>

#include "common/worlds.h"
#include "proto/player_name.h"
#include "server/hub/lookup.h"
#include "server/hub/replies.h"
#include "server/hub/room.h"
#include "server/hub/session.h"

/* Always NULL, so that a function that finds a room can end with it. */
static Room *refuse(Hub *hub, Session *session, Refusal reason, const char *code,
                    const char *message)
{
    reply_error(hub, session, reason, code, message);
    return NULL;
}

static Room *refuse_world(Hub *hub, Session *session)
{
    char message[512];
    Text text = TEXT_IN(message);
    text_add(&text, "There is no such world or mode. This server has");
    for (const World *const *world = WORLDS; *world != NULL; world++) {
        text_add(&text, world == WORLDS ? " " : ", ");
        text_add(&text, (*world)->name);
        if ((*world)->mode[0] != '\0') {
            text_add(&text, " in mode ");
            text_add(&text, (*world)->mode);
        }
    }
    text_add(&text, ".");
    return refuse(hub, session, REFUSAL_BAD_MESSAGE, "unknown_world", message);
}

static Room *refuse_token(Hub *hub, Session *session)
{
    return refuse(hub, session, REFUSAL_BAD_MESSAGE, "bad_token",
                  "That seat is no longer kept. Join without the token for a new one.");
}

static bool names_a_seat(const JoinMessage *join)
{
    return join->has_token && !join->spectator;
}

static bool is_newcomer(const Session *session, const JoinMessage *join)
{
    return session->room == NULL && !names_a_seat(join);
}

bool join_is_shed(const Hub *hub, const Session *session, const JoinMessage *join)
{
    return is_newcomer(session, join) && overload_policy(&hub->overload).refusing;
}

static Room *open_room(Hub *hub, Session *session, const JoinMessage *join, double now_ms)
{
    if (names_a_seat(join))
        return refuse_token(hub, session);
    if (!join->has_world)
        return refuse(hub, session, REFUSAL_BAD_MESSAGE, "no_such_room",
                      "There is no such room. Name a \"world\" to open it.");
    RoomImage image = {.world = worlds_find(join->world, join->mode),
                       .fence = lookup_fence(hub),
                       .options = join->options};
    if (image.world == NULL)
        return refuse_world(hub, session);
    if (join->options.levels[0] != '\0' && image.world->default_content != NULL) {
        if (hub->def.find_content != NULL)
            image.content = hub->def.find_content(hub->def.context, join->options.levels);
        if (image.content.size == 0)
            return refuse(hub, session, REFUSAL_BAD_MESSAGE, "unknown_levels",
                          "There is no such level set. /api/levels lists them.");
    } else {
        image.options.levels[image.options.levels_size = 0] = '\0';
    }
    if (hub->stats.rooms >= hub->def.limits.rooms)
        return refuse(hub, session, REFUSAL_ROOMS, "server_full",
                      "The server has as many rooms as it may. Join one of them, or try later.");
    if (!room_may_be_opened_by(hub, session))
        return refuse(hub, session, REFUSAL_ROOMS_PER_ADDRESS, "rate_limited",
                      "Too many rooms have been opened from your address.");

    uint32_t seed = join->options.seed;
    if (!join->options.seeded)
        hub->def.random(hub->def.context, &seed, sizeof seed);
    Room *room = room_open(hub, session->room_name, session, now_ms);
    room_start_game(hub, room, image, seed, now_ms);
    return room;
}

static Room *find_room(Hub *hub, Session *session, const JoinMessage *join, double now_ms)
{
    if (join_is_shed(hub, session, join))
        return refuse(hub, session, REFUSAL_OVERLOAD, "server_full",
                      "The server is too busy for anyone new. Try again in a moment.");
    Room *room = name_map_find(&hub->rooms_by_name, session->room_name);
    if (room == NULL)
        return open_room(hub, session, join, now_ms);
    if (join->has_world && strcmp(join->world, room_world(room)) != 0) {
        if (worlds_find(join->world, "") == NULL)
            return refuse_world(hub, session);
        char message[128];
        snprintf(message, sizeof message, "This room's world is %s.", room_world(room));
        return refuse(hub, session, REFUSAL_BAD_MESSAGE, "wrong_world", message);
    }
    if (join->fresh && is_newcomer(session, join))
        return refuse(hub, session, REFUSAL_BAD_MESSAGE, "room_exists",
                      "There is a room of that name already.");
    return room;
}

static void give_up_seat(Session *session)
{
    if (session->seat == NO_SEAT)
        return;
    game_vacate(session->room->game, session->seat);
    session->room->seated[session->seat] = NULL;
    session->seat = NO_SEAT;
    session->tightest_tick = 0;
}

static void make_spectator(Hub *hub, Room *room, Session *session, uint32_t rate,
                           const char *reason)
{
    give_up_seat(session);
    room_admit(hub, room, session, ROLE_SPECTATOR, rate);
    reply_welcome(hub, session, reason);
}

static void make_token(const Hub *hub, char token[TOKEN_SIZE])
{
    uint8_t bits[TOKEN_SIZE / 2];
    hub->def.random(hub->def.context, bits, sizeof bits);
    for (size_t i = 0; i < sizeof bits; i++)
        snprintf(token + 2 * i, 3, "%02x", bits[i]);
}

static int take_new_seat(Hub *hub, Room *room, Session *session)
{
    int seat = game_seat_to_offer(room->game, idle_seconds(&hub->def.limits));
    if (seat == NO_SEAT) {
        refuse(hub, session, REFUSAL_ROOM_FULL, "room_full",
               "Every seat in this room is taken. You can watch until one is free.");
        return NO_SEAT;
    }
    if (room->seated[seat] != NULL)
        make_spectator(hub, room, room->seated[seat], DEFAULT_SPECTATOR_RATE, "idle");
    make_token(hub, session->token);
    game_seat_person(room->game, seat, session->token);
    return seat;
}

static int take_seat_back(Hub *hub, Room *room, Session *session, const char *token, double now_ms)
{
    int seat = game_seat_of_token(room->game, token);
    if (seat == NO_SEAT) {
        refuse_token(hub, session);
    } else if (seat != session->seat) {
        give_up_seat(session);
        if (room->seated[seat] != NULL)
            session_close(hub, room->seated[seat], CLOSE_REPLACED,
                          "the seat was taken back on another connection", now_ms);
        text_copy(session->token, sizeof session->token, token);
        game_return_to_seat(room->game, seat);
    }
    return seat;
}

static void make_player(Hub *hub, Room *room, Session *session, const JoinMessage *join,
                        double now_ms)
{
    int seat = session->seat;
    if (join->has_token)
        seat = take_seat_back(hub, room, session, join->token, now_ms);
    else if (seat == NO_SEAT)
        seat = take_new_seat(hub, room, session);
    if (seat == NO_SEAT)
        return;

    char name[NAME_SIZE];
    if (player_name_clean(join->name, hub->def.limits.name_characters, TEXT_IN(name)))
        hub_note_refusal(hub, REFUSAL_NAME_CUT, session);
    game_name_seat(room->game, seat, name);
    session->seat = seat;
    room->seated[seat] = session;
    room_admit(hub, room, session, ROLE_PLAYER, join->rate);
    reply_welcome(hub, session, NULL);
}

void join_room(Hub *hub, Session *session, const JoinMessage *join, double now_ms)
{
    Room *room = find_room(hub, session, join, now_ms);
    if (room != NULL && join->spectator)
        make_spectator(hub, room, session, join->rate, NULL);
    else if (room != NULL)
        make_player(hub, room, session, join, now_ms);
}

void join_undo(Hub *hub, Session *session, double now_ms)
{
    give_up_seat(session);
    room_dismiss(hub, session, now_ms);
}
