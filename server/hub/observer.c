#include "server/hub/observer.h"

#include <assert.h>

#include "common/worlds.h"
#include "server/base/allocate.h"
#include "server/hub/hosting.h"
#include "server/hub/mirror.h"
#include "server/hub/open/seating.h"
#include "server/hub/room.h"

enum {
    GUESTS_FORMAT = 1,
};

void hub_observe(Hub *hub, const Observer *observer)
{
    assert(hub->observer_count < MAX_OBSERVERS && list_is_empty(&hub->rooms));
    hub->observers[hub->observer_count++] = *observer;
}

Room *hub_find_room(const Hub *hub, const char *name)
{
    Room *room = name_map_find(&hub->rooms_by_name, name);
    return room != NULL && room->game != NULL ? room : NULL;
}

RoomImage room_image(const Room *room)
{
    const Game *game = room->game;
    return (RoomImage){.name = room->name,
                       .world = game->world,
                       .options = game->options,
                       .tick = game->tick,
                       .fence = game->fence,
                       .state = game->state,
                       .content = game->content,
                       .holders = game->holders,
                       .hosted = room->hosted,
                       .held = game->held || room->paused,
                       .game_id = room->game_id};
}

static void archive_result(GameResult **result, Archive *archive)
{
    uint32_t format = GUESTS_FORMAT;
    bool ended = *result != NULL;
    archive_number(archive, &format, GUESTS_FORMAT);
    archive_flag(archive, &ended);
    if (!ended)
        return;
    if (*result == NULL)
        *result = allocate(sizeof **result);
    game_result_archive(*result, archive, WORLDS);
    archive->failed |= (*result)->world == NULL;
}

Bytes room_guests(Room *room)
{
    room->packed.size = 0;
    Archive archive = {.saved = &room->packed};
    archive_result(&room->result, &archive);
    room->kind->save(room, &archive);
    return buffer_bytes(&room->packed);
}

const Party *room_party(const Room *room)
{
    return hosting_party(room);
}

const char *room_opened_by(const Room *room)
{
    return room->opened_by;
}

int64_t room_final_tick(const Room *room)
{
    return rewind_final_tick(&room->game->past);
}

const void *room_state_at(const Room *room, int64_t tick, AnyState *space)
{
    const Rewind *past = &room->game->past;
    if (!rewind_is_kept(past) || tick >= past->tick)
        return room->game->state;
    rewind_read_state(past, tick, space);
    return space;
}

void room_settle(Room *room)
{
    rewind_settle(&room->game->past, room->game->state);
}

Bytes room_final_record(const Room *room, int64_t tick, bool keyframe, uint8_t *buffer)
{
    const Rewind *past = &room->game->past;
    if (!rewind_is_kept(past))
        return keyframe ? history_write_keyframe(room->feed.history, buffer)
                        : feed_delta(&room->feed, tick);
    bool as_sent = !keyframe && rewind_was_sent_truly(past, tick);
    Bytes delta = as_sent ? feed_delta(&room->feed, tick) : (Bytes){0};
    return delta.size > 0 ? delta : rewind_write_record(past, tick, keyframe, buffer);
}

const History *room_history(const Room *room)
{
    return room->feed.history;
}

void room_announce(Room *room, Bytes message)
{
    Buffer *last = &room->announcement;
    bool news = message.size != last->size || !memory_equal(message.data, last->data, last->size);
    last->size = 0;
    buffer_add(last, message);
    LIST_EACH (node, &room->members) {
        Session *session = LIST_ITEM(node, Session, member);
        if (!session->proxy && (news || !session->informed))
            session->transport->send_reliable(session->link, message);
        session->informed = true;
    }
    if (room->game != NULL && room->listener != NULL)
        room->listener(room->listener_context, message);
}

static const char *fault_of(const RoomImage *image)
{
    char name[ROOM_NAME_SIZE];
    const RoomOptions *options = &image->options;
    if (!room_name_read(image->name, name) || strcmp(name, image->name) != 0)
        return "its name is not a room's";
    if (!room_options_are_sound(options) || options->seats > world_max_players(image->world))
        return "its options are out of range";
    if (image->tick < 0 || image->tick > MAX_TICK)
        return "its tick is out of range";
    for (uint32_t seat = 0; seat < MAX_SEATS; seat++) {
        Occupant most = seat < options->seats ? OCCUPANT_BOT : OCCUPANT_NONE;
        if (image->holders[seat].occupant > most)
            return "someone holds a seat that it does not have";
    }
    return world_check(image->world, image->state);
}

const char *hub_restore(Hub *hub, const RoomImage *image, double now_ms)
{
    const char *fault = fault_of(image);
    if (fault != NULL)
        return fault;
    if (hub_find_room(hub, image->name) != NULL)
        return "a room of that name is open";
    Archive archive = {.rest = image->guests};
    GameResult *result = NULL;
    if (image->guests.size > 0)
        archive_result(&result, &archive);
    struct Hosting *hosting = NULL;
    struct OpenRoom *open = NULL;
    if (!archive.failed && image->hosted)
        hosting = hosting_load(hub, &archive, image, now_ms);
    else if (!archive.failed)
        open = seating_load(&archive, image, now_ms);
    if (hosting == NULL && open == NULL) {
        free(result);
        return "the record of its guests is damaged, or from a newer release";
    }

    Room *room = name_map_find(&hub->rooms_by_name, image->name);
    if (room != NULL)
        mirror_end(hub, room, now_ms);
    else
        room = room_open(hub, image->name, NULL, now_ms);
    room->kind = image->hosted ? &PARTY_ROOM : &OPEN_ROOM;
    room->hosting = hosting;
    room->open = open;
    room->result = result;
    room->world_version += room->feed.decoder != NULL && room->feed.decoder->world != image->world;
    room_start_game(hub, room, *image, 0);
    /* A mirror may have heard more than the checkpoint holds. */
    if (room->kind->post_result != NULL)
        room->kind->post_result(room);
    if (room->spectators == 0)
        room->kept_until_tick = image->tick + (int64_t)(hub->def.limits.seat_grace_ms / TICK_MS);
    return NULL;
}
