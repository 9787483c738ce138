#include "server/hub/join.h"

#include <stdio.h>

#include "common/worlds.h"
#include "proto/json/world_json.h"
#include "server/base/names.h"
#include "server/hub/admission.h"
#include "server/hub/doorkeeping.h"
#include "server/hub/hosting.h"
#include "server/hub/knowledge.h"
#include "server/hub/lookup.h"
#include "server/hub/open/seating.h"
#include "server/hub/replies.h"
#include "server/hub/room.h"

/* Always false, so that a check can end with it. */
static bool refuse(Hub *hub, Session *session, Refusal reason, const char *code,
                   const char *message)
{
    reply_error(hub, session, reason, code, message);
    return false;
}

static bool refuse_world(Hub *hub, Session *session)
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

static bool names_a_seat(const JoinMessage *join)
{
    return join->token != NULL && !join->spectator;
}

static bool find_content(Hub *hub, RoomImage *image)
{
    RoomOptions *options = &image->options;
    if (options->levels_size == 0 || world_content_kind(image->world) == NULL) {
        options->levels[options->levels_size = 0] = '\0';
        return true;
    }
    if (hub->def.find_content != NULL)
        image->content = hub->def.find_content(hub->def.context, image->world, options->levels);
    return image->content.size > 0;
}

static void tidy_title(RoomOptions *options)
{
    const RoomOptions wish = *options;
    name_tidy(wish.title, MAX_TITLE_CHARACTERS, TEXT_IN(options->title));
    options->title_size = (uint32_t)strlen(options->title);
}

/* Fills the image of an open room, or refuses the join. */
static bool describe_open_room(Hub *hub, Session *session, const JoinMessage *join,
                               RoomImage *image, Setup *setup)
{
    if (join->world == NULL)
        return refuse(hub, session, REFUSAL_BAD_MESSAGE, "no_such_room",
                      "There is no such room. Name a \"world\" to open it.");
    image->world = worlds_find(join->world, join->mode);
    if (image->world == NULL)
        return refuse_world(hub, session);
    char sentence[256];
    Text fault = TEXT_IN(sentence);
    if (!room_options_read(join->options, image->world, &image->options, fault) ||
        !setup_json_read(image->world, join->options, setup, &fault))
        return refuse(hub, session, REFUSAL_BAD_MESSAGE, "bad_message", sentence);
    if (!find_content(hub, image))
        return refuse(hub, session, REFUSAL_BAD_MESSAGE, "unknown_levels",
                      "There is no such level set. /api/levels lists them.");
    tidy_title(&image->options);
    image->setup = setup;
    return session_check_world(hub, session, image->world, join->spectator);
}

static bool may_open(Hub *hub, Session *session)
{
    if (hub->stats.rooms >= hub->def.limits.rooms)
        return refuse(hub, session, REFUSAL_ROOMS, "server_full",
                      "The server has as many rooms as it may. Join one of them, or try later.");
    return room_may_be_opened_by(hub, session) ||
           refuse(hub, session, REFUSAL_ROOMS_PER_ADDRESS, "rate_limited",
                  "Too many rooms have been opened from your address.");
}

static void open_room(Hub *hub, Session *session, const JoinMessage *join, double now_ms)
{
    RoomImage image = {.fence = lookup_fence(hub)};
    Setup setup;
    if (hub->def.is_name_held != NULL &&
        hub->def.is_name_held(hub->def.context, session->room_name)) {
        refuse(hub, session, REFUSAL_UNAVAILABLE, "unavailable",
               "This server cannot run the saved room of that name. Choose another name.");
    } else if (names_a_seat(join)) {
        seating_refuse_token(hub, session);
    } else if (join->hosted) {
        if (may_open(hub, session))
            hosting_open(hub, session, join, image.fence, now_ms);
    } else if (describe_open_room(hub, session, join, &image, &setup) && may_open(hub, session)) {
        uint32_t seed = image.options.seed;
        if (!image.options.seeded)
            hub->def.random(hub->def.context, &seed, sizeof seed);
        Room *room = room_open(hub, session->room_name, session, now_ms);
        room->kind = &OPEN_ROOM;
        room->open = seating_create();
        room_start_game(hub, room, image, seed);
        room->kind->join(hub, room, session, join, now_ms);
    }
}

/* Whether it is the room that the join asks for. A party has no one world. */
static bool suits(Hub *hub, Session *session, const JoinMessage *join, const Room *room)
{
    if (!room->hosted && join->world != NULL && !string_equal(join->world, room_world(room))) {
        if (worlds_find(join->world, "") == NULL)
            return refuse_world(hub, session);
        char message[128];
        snprintf(message, sizeof message, "This room's world is %s.", room_world(room));
        return refuse(hub, session, REFUSAL_BAD_MESSAGE, "wrong_world", message);
    }
    if ((join->fresh || (join->hosted && !room->hosted)) && join_is_newcomer(session, join))
        return refuse(hub, session, REFUSAL_BAD_MESSAGE, "room_exists",
                      "There is a room of that name already.");
    const World *world = room->game != NULL ? room->game->world : room->feed.decoder->world;
    return room->hosted || session_check_world(hub, session, world, join->spectator);
}

void join_room(Hub *hub, Session *session, const JoinMessage *join, double now_ms)
{
    if (!admission_allows(hub, session, join)) {
        refuse(hub, session, REFUSAL_OVERLOAD, "server_full",
               "The server is too busy for anyone new. Try again in a moment.");
        return;
    }
    session->knows = knowledge_of(join);
    Room *room = name_map_find(&hub->rooms_by_name, session->room_name);
    if (hub->def.has_memory != NULL && join_is_newcomer(session, join) &&
        !hub->def.has_memory(hub->def.context, room == NULL, now_ms)) {
        refuse(hub, session, REFUSAL_MEMORY, "server_full",
               "The server has no memory left for anyone new. Try again later.");
        return;
    }
    bool is_new = session->room == NULL;
    if (room == NULL) {
        if (doorkeeping_allows_room(hub, session, join))
            open_room(hub, session, join, now_ms);
    } else if (!suits(hub, session, join, room)) {
        return;
    } else if (room->kind != NULL) {
        room->kind->join(hub, room, session, join, now_ms);
    } else {
        room_admit(hub, room, session, ROLE_SPECTATOR, join->rate);
        reply_welcome(hub, session, NULL);
    }
    if (is_new && session->room != NULL)
        admission_note(hub, session, room == NULL);
}

void join_undo(Hub *hub, Session *session, double now_ms)
{
    if (session->room != NULL && session->room->kind != NULL)
        session->room->kind->part(hub, session, true, now_ms);
    room_dismiss(hub, session, now_ms);
}
