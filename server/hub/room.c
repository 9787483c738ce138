#include "server/hub/room.h"

#include "common/text.h"
#include "server/base/allocate.h"
#include "server/game/contents.h"
#include "server/hub/broadcast.h"
#include "server/hub/replies.h"

enum {
    TALLY_TICKS = 6,
};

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
    room->opened_tick = hub->tick;
    list_init(&room->node);
    list_init(&room->members);
    list_init(&room->players);
    list_init(&room->tunnels);
    text_copy(room->opened_by, sizeof room->opened_by, opener != NULL ? opener->address : "");
    if (opener != NULL && !opener->exempt)
        room->opener = count_opener(hub, opener->address);

    if (list_is_empty(&hub->rooms)) {
        hub->overload = (Overload){0};
        hub->budget = (Budget){.opened_ms = now_ms};
        hub_charge(hub, WORK_OTHER, 0);
        hub->read_ms = now_ms;
        hub->working = false;
        hub->tick_ms = now_ms;
        hub->next_ms = now_ms + TICK_MS;
    }
    list_append(&hub->rooms, &room->node);
    name_map_add(&hub->rooms_by_name, room);
    return room;
}

static void start_stream(Hub *hub, Room *room)
{
    const Limits *limits = &hub->def.limits;
    Game *game = room->game;
    uint32_t late_ms = limits->forgive_ms;
    if (game->world->seconds > 0 && limits->contest_forgive_ms < late_ms)
        late_ms = limits->contest_forgive_ms;
    /* The budget shrinks alike, or it would pay to be always late by a little. */
    uint32_t budget_ms = limits->forgive_budget_ms * late_ms / MAX_FORGIVE_MS;
    Forgiveness forgiveness = {.ticks = late_ms * TICKS_PER_SECOND / 1000,
                               .budget = budget_ms * TICKS_PER_SECOND / 1000};
    rewind_start(&game->past, forgiveness, game->state, game->tick);
    feed_start(&room->feed, &game->past, game->state, hub->scratch);
}

void room_start_game(Hub *hub, Room *room, RoomImage image, uint32_t seed)
{
    image.content = contents_hold(&hub->contents, image.content);
    room->game = game_create(&image, seed);
    room->seats = image.options.seats;
    start_stream(hub, room);
    room->hosted = room->hosting != NULL;
    if (image.game_id != NULL)
        text_copy(room->game_id, sizeof room->game_id, image.game_id);
    else if (!room->hosted && room->result == NULL)
        room_begin_game(hub, room);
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
        room->kind->free(room);
        game_destroy(room->game);
        hub->stats.rooms--;
        hub->lobby.fresh = false;
    }
    name_map_remove(&hub->rooms_by_name, room);
    list_remove(&room->node);
    feed_destroy(&room->feed);
    free(room->result);
    buffer_free(&room->roster.text);
    buffer_free(&room->notice.text);
    buffer_free(&room->packed);
    buffer_free(&room->announcement);
    free(room);
}

void room_close(Hub *hub, Room *room, bool ended)
{
    if (room->game == NULL)
        hub->directory.mirror_closed(room->mirror);
    else if (ended && room->kind->closing != NULL)
        room->kind->closing(hub, room);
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
    if (game == NULL || (!room->kind->keeps_room(room) && game->tick >= room->kept_until_tick))
        room_close(hub, room, true);
}

void room_deal(Hub *hub, Room *room, RoomImage image, uint32_t seed)
{
    Game *old = room->game;
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        if (room->seated[seat] != NULL)
            room->seated[seat]->seat = NO_SEAT;
        room->seated[seat] = NULL;
    }
    image.content = contents_hold(&hub->contents, image.content);
    image.tick = old->tick;
    image.fence = old->fence;
    image.state = NULL;
    room->game = game_create(&image, seed);
    room->seats = image.options.seats;
    room->world_version += old->world != image.world;
    room->dealt = true;
    room->game_id[0] = '\0';
    free(room->result);
    room->result = NULL;
    game_destroy(old);
    hub->lobby.fresh = false;
}

void room_begin_game(Hub *hub, Room *room)
{
    rewind_settle(&room->game->past, room->game->state);
    free(room->result);
    room->result = NULL;
    room->game_id[0] = '\0';
    if (world_has_outcome(room->game->world))
        hub_make_token(hub, room->game_id);
}

Placing room_placing(const Room *room, int seat)
{
    const SeatHolder *holder = &room->game->holders[seat];
    const Player *player = world_player(room->game->state, seat);
    Placing placing = {.player = (uint32_t)seat,
                       .team = player->team,
                       .score = player->score,
                       .bot = holder->occupant == OCCUPANT_BOT};
    text_copy(placing.name, sizeof placing.name, holder->name);
    return placing;
}

const GameResult *room_finish(Hub *hub, Room *room, bool abandoned)
{
    if (room->result != NULL)
        return room->result;
    Game *game = room->game;
    rewind_settle(&game->past, game->state);
    const WorldBase *base = game->state;
    GameResult *result = allocate(sizeof *result);
    if (room->kind->add_leavers != NULL)
        room->kind->add_leavers(room, result);
    for (uint32_t i = 0; i < base->player_count; i++)
        game_result_add(result, room_placing(room, base->players[i].player));
    result->abandoned = abandoned && !world_outcome(game->world, base).over;
    game_result_close(result, game->world, base, room->game_id);
    room->result = result;
    for (size_t i = 0; i < hub->observer_count && room->game_id[0] != '\0'; i++) {
        const Observer *observer = &hub->observers[i];
        if (observer->finished != NULL)
            observer->finished(observer->context, room->attachments[i], room, result);
    }
    if (room->kind->post_result != NULL)
        room->kind->post_result(room);
    return result;
}

void room_note_change(Hub *hub, Room *room)
{
    for (size_t i = 0; i < hub->observer_count; i++) {
        const Observer *observer = &hub->observers[i];
        if (observer->changed != NULL)
            observer->changed(observer->context, room->attachments[i], room);
    }
}

void room_note_command(Hub *hub, const Session *host, Room *room, const cJSON *message)
{
    for (const Observer *observer = hub->observers; observer < hub->observers + hub->observer_count;
         observer++) {
        if (observer->commanded != NULL)
            observer->commanded(observer->context, room, message, host->address);
    }
}

void notice_set(Notice *notice, Bytes message)
{
    Buffer *text = &notice->text;
    if (message.size == 0 ||
        (message.size == text->size && memory_equal(message.data, text->data, text->size)))
        return;
    text->size = 0;
    buffer_add(text, message);
    notice->version++;
}

void room_set_notice(Room *room, Bytes message)
{
    uint32_t before = room->notice.version;
    notice_set(&room->notice, message);
    room->news_version += room->notice.version - before;
}

void room_show_tally(Room *room, const RoomTally *tally)
{
    if (room->feed.rider_note.size > 0 && memory_equal(tally, &room->shown, sizeof *tally))
        return;
    room->shown = *tally;
    room->news_version++;
    uint8_t note[MAX_TALLY_NOTE];
    char keys[512];
    Text text = TEXT_IN(keys);
    tally_write_json(tally, &text);
    feed_set_rider(&room->feed, tally_write_note(tally, note), bytes_of_string(keys));
}

void room_count_heads(Room *room, const Limits *limits)
{
    if (room->game != NULL)
        room->heads = game_headcount(room->game, idle_seconds(limits));
    if (room->hosted || room->waiting > 0)
        room->heads.free = 0;
}

static void update_roster(Room *room, const Limits *limits)
{
    const Game *game = room->game;
    room_count_heads(room, limits);
    bool recount =
        (room->told.spectators != room_spectators(room) || room->told.waiting != room->waiting) &&
        game->tick - room->told.tick >= TICKS_PER_SECOND;
    if (!game->seats_changed && room->told.free == room->heads.free && !recount)
        return;
    char *text = reply_roster(room);
    notice_set(&room->roster, bytes_of_string(text));
    free(text);
    room->told.spectators = room_spectators(room);
    room->told.free = room->heads.free;
    room->told.waiting = room->waiting;
    room->told.tick = game->tick;
}

uint32_t room_backlog_ticks(const Room *room)
{
    bool all_prompt = room->spectators == 0 && !room->has_slow_player;
    return all_prompt ? MAX_BACKLOG_TICKS / 8 : MAX_BACKLOG_TICKS;
}

static Bytes publish(Hub *hub, Room *room)
{
    Game *game = room->game;
    if (room->hosted && game->tick % TALLY_TICKS == 0)
        room_show_tally(room, &room->tally);
    if (!room->dealt) {
        rewind_keep(&game->past, game->state, game->tick);
        Bytes patches = buffer_bytes(&game->past.patches);
        game->past.patches.size = 0;
        return feed_publish(&room->feed, game->state, patches, room_backlog_ticks(room),
                            hub->scratch);
    }
    room->dealt = false;
    room->news_version++;
    start_stream(hub, room);
    return feed_binary(&room->feed, (Cursor){0}, hub->scratch);
}

void room_tick(Hub *hub, Room *room, double now_ms)
{
    room->kind->tick(hub, room, now_ms);
    Game *game = room->game;
    game_step(game);
    if (room->kind->stepped != NULL)
        room->kind->stepped(hub, room);
    Bytes record = publish(hub, room);
    update_roster(room, &hub->def.limits);
    for (size_t i = 0; i < hub->observer_count; i++) {
        const Observer *observer = &hub->observers[i];
        if (observer->ticked != NULL)
            observer->ticked(observer->context, room->attachments[i], room, record,
                             game->seats_changed);
    }
    game->seats_changed = false;
    if (room->game_id[0] != '\0' && room->result == NULL && game_has_ended(game))
        room_finish(hub, room, false);
    for (size_t i = 0; i < hub->observer_count; i++) {
        const Observer *observer = &hub->observers[i];
        if (observer->published != NULL)
            observer->published(observer->context, room->attachments[i], room, record);
    }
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
    session->has_own_notice = session->attendance != NULL;
    room->kept_until_tick = 0;
    room->idle &= role != ROLE_PLAYER;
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
    tally_withdraw(&room->tally, &session->voice);
    list_remove(&session->member);
    list_remove(&session->turn);
    session->room = NULL;
    session->role = ROLE_NONE;
    session->seat = NO_SEAT;
    session->stalled = false;
    session->tightest_tick = 0;
    session->has_waiting_ping = false;
    session->unjoined_ms = now_ms;
}
