#include "server/hub/room.h"

#include "common/text.h"
#include "server/base/allocate.h"
#include "server/game/contents.h"
#include "server/hub/broadcast.h"
#include "server/hub/replies.h"

/* An address that has rooms open. */
typedef struct Opener {
    char address[ADDRESS_SIZE];
    uint32_t rooms;
} Opener;

bool room_may_be_opened_by(const Hub *hub, const Session *session)
{
    const Opener *opener = name_map_find(&hub->openers, session->address);
    return session->exempt || (opener ? opener->rooms : 0) < hub->def.limits.rooms_per_address;
}

static Opener *count_opener(Hub *hub, const char *address)
{
    Opener *opener = name_map_find(&hub->openers, address);
    if (opener == NULL) {
        opener = allocate(sizeof *opener);
        text_copy(opener->address, sizeof opener->address, address);
        name_map_add(&hub->openers, opener);
    }
    opener->rooms++;
    return opener;
}

Room *room_open(Hub *hub, const char *name, const Session *opener, double now_ms)
{
    Room *room = allocate(sizeof *room);
    text_copy(room->name, sizeof room->name, name);
    room->phase = hub->arrivals++;
    list_init(&room->node);
    list_init(&room->members);
    list_init(&room->players);
    list_init(&room->tunnels);
    if (opener != NULL && !opener->exempt)
        room->opener = count_opener(hub, opener->address);

    if (list_is_empty(&hub->rooms)) {
        hub->overload = (Overload){0};
        hub->working = false;
        hub->tick_ms = now_ms;
        hub->next_ms = now_ms + TICK_MS;
    }
    list_append(&hub->rooms, &room->node);
    name_map_add(&hub->rooms_by_name, room);
    return room;
}

void room_start_game(Hub *hub, Room *room, RoomImage image, uint32_t seed, double now_ms)
{
    image.content = contents_hold(&hub->contents, image.content);
    room->game = game_create(&image, seed, now_ms + hub->def.limits.seat_grace_ms);
    room->seats = image.options.seats;
    feed_start(&room->feed, image.world, room->game->state, image.tick, hub->scratch);
    hub->stats.rooms++;
    hub->lobby.fresh = false;
    for (size_t i = 0; i < hub->observer_count; i++) {
        const Observer *observer = &hub->observers[i];
        if (observer->opened != NULL)
            room->attachments[i] = observer->opened(observer->context, room);
    }
}

void room_free(Hub *hub, Room *room)
{
    if (room->opener != NULL && --room->opener->rooms == 0) {
        name_map_remove(&hub->openers, room->opener);
        free(room->opener);
    }
    if (room->game != NULL) {
        game_destroy(room->game);
        hub->stats.rooms--;
        hub->lobby.fresh = false;
    }
    name_map_remove(&hub->rooms_by_name, room);
    list_remove(&room->node);
    feed_destroy(&room->feed);
    free(room->roster.text);
    buffer_free(&room->announcement);
    free(room);
}

void room_close(Hub *hub, Room *room, bool ended)
{
    if (room->game == NULL)
        hub->directory.mirror_closed(room->mirror);
    for (size_t i = 0; i < hub->observer_count && room->game != NULL; i++) {
        const Observer *observer = &hub->observers[i];
        if (observer->closed != NULL)
            observer->closed(observer->context, room->attachments[i], room, ended);
    }
    room_free(hub, room);
}

void room_close_if_deserted(Hub *hub, Room *room)
{
    if (room == NULL || hub->stopped || !list_is_empty(&room->members) ||
        !list_is_empty(&room->tunnels) || room->mirrors > 0)
        return;
    const Game *game = room->game;
    if (game == NULL ||
        (game_headcount(game, 0).people == 0 && game->tick >= room->kept_until_tick))
        room_close(hub, room, true);
}

void room_count_heads(Room *room, const Limits *limits)
{
    if (room->game != NULL)
        room->heads = game_headcount(room->game, idle_seconds(limits));
}

static void update_roster(Room *room, const Limits *limits)
{
    const Game *game = room->game;
    Notice *roster = &room->roster;
    room_count_heads(room, limits);
    bool recount = roster->spectators != room_spectators(room) &&
                   game->tick - roster->tick >= TICKS_PER_SECOND;
    if (!game->seats_changed && roster->free == room->heads.free && !recount)
        return;
    free(roster->text);
    char *text = reply_roster(room);
    *roster = (Notice){.text = text,
                       .size = strlen(text),
                       .version = roster->version + 1,
                       .spectators = room_spectators(room),
                       .free = room->heads.free,
                       .tick = game->tick};
}

uint32_t room_backlog_ticks(const Room *room)
{
    bool all_prompt = room->spectators == 0;
    LIST_EACH (node, &room->players)
        all_prompt &= LIST_ITEM(node, Session, turn)->rate == TICKS_PER_SECOND;
    return all_prompt ? MAX_BACKLOG_TICKS / 8 : MAX_BACKLOG_TICKS;
}

void room_tick(Hub *hub, Room *room, double now_ms)
{
    Game *game = room->game;
    game_step(game, now_ms);
    Bytes record = feed_publish(&room->feed, game->state, room_backlog_ticks(room), hub->scratch);
    update_roster(room, &hub->def.limits);
    for (size_t i = 0; i < hub->observer_count; i++) {
        const Observer *observer = &hub->observers[i];
        if (observer->ticked != NULL)
            observer->ticked(observer->context, room->attachments[i], room, record,
                             game->seats_changed);
    }
    game->seats_changed = false;
}

/* A proxy is counted by the process that its client talks to. */
static void count_member(Hub *hub, Room *room, const Session *session, int change)
{
    hub->lobby.fresh = false;
    if (session->proxy)
        return;
    if (session->role == ROLE_PLAYER) {
        hub->stats.players += change;
    } else {
        hub->stats.spectators += change;
        room->spectators += change;
    }
}

void room_admit(Hub *hub, Room *room, Session *session, Role role, uint32_t rate)
{
    if (session->room != NULL)
        count_member(hub, room, session, -1);
    session->room = room;
    session->role = (uint8_t)role;
    session->informed = false;
    room->kept_until_tick = 0;
    count_member(hub, room, session, 1);
    list_append(&room->members, &session->member);
    if (!session->proxy)
        broadcast_begin(hub, session, rate);
    session->rate = (uint8_t)rate;
}

void room_dismiss(Hub *hub, Session *session, double now_ms)
{
    Room *room = session->room;
    if (room == NULL)
        return;
    count_member(hub, room, session, -1);
    if (session->seat != NO_SEAT)
        room->seated[session->seat] = NULL;
    list_remove(&session->member);
    list_remove(&session->turn);
    session->room = NULL;
    session->role = ROLE_NONE;
    session->seat = NO_SEAT;
    session->stalled = false;
    session->tightest_tick = 0;
    session->unjoined_ms = now_ms;
}
