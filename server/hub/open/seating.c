#include "server/hub/open/seating.h"

#include "proto/json/world_json.h"
#include "server/base/allocate.h"
#include "server/base/names.h"
#include "server/hub/open/course.h"
#include "server/hub/open/leavers.h"
#include "server/hub/open/queue.h"
#include "server/hub/replies.h"
#include "server/hub/room.h"
#include "server/hub/session.h"

enum {
    /* A person who plays alone keeps nobody out, so their seat is kept for so many graces. */
    LONE_GRACES = 20,
};

OpenRoom *seating_create(void)
{
    OpenRoom *open = allocate(sizeof *open);
    list_init(&open->applicants);
    return open;
}

static void destroy(OpenRoom *open)
{
    queue_free(open);
    free(open->leavers);
    free(open);
}

void seating_refuse_token(Hub *hub, Session *session)
{
    reply_error(hub, session, REFUSAL_BAD_MESSAGE, "bad_token",
                "That seat is no longer kept. Join without the token for a new one.");
}

static void vacate(Room *room, int seat)
{
    if (room->game->holders[seat].occupant == OCCUPANT_PERSON)
        leavers_add(room, seat);
    game_vacate(room->game, seat);
    room->open->sitters[seat] = (Sitter){0};
    Session *session = room->seated[seat];
    room->seated[seat] = NULL;
    if (session != NULL) {
        session->seat = NO_SEAT;
        session->tightest_tick = 0;
    }
}

void seating_expel(Room *room, int seat)
{
    game_vacate(room->game, seat);
    room->open->sitters[seat] = (Sitter){0};
}

static void give_up_seat(Room *room, const Session *session)
{
    if (session->seat != NO_SEAT)
        vacate(room, session->seat);
}

static void make_spectator(Hub *hub, Room *room, Session *session, uint32_t rate,
                           const char *reason)
{
    give_up_seat(room, session);
    room_admit(hub, room, session, ROLE_SPECTATOR, rate);
    reply_welcome(hub, session, reason);
}

/* With no name, the seat keeps the one that it has. */
static void make_player(Hub *hub, Room *room, Session *session, const char *wish, uint32_t rate,
                        const char *reason)
{
    char name[NAME_SIZE];
    text_copy(name, sizeof name, wish[0] != '\0' ? wish : room->game->holders[session->seat].name);
    NameKey taken[MAX_SEATS];
    size_t count = 0;
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        if (seat != session->seat && room->game->holders[seat].occupant != OCCUPANT_NONE)
            taken[count++] = name_key(room->game->holders[seat].name);
    }
    name_make_distinct(name, sizeof name, hub->def.limits.name_characters, taken, count);
    game_name_seat(room->game, session->seat, name);
    room->open->sitters[session->seat].attended = session->knows.attended;
    room->seated[session->seat] = session;
    queue_leave(room, session);
    room_admit(hub, room, session, ROLE_PLAYER, rate);
    reply_welcome(hub, session, reason);
}

static bool take_new_seat(Hub *hub, Room *room, Session *session)
{
    course_expect(hub, room, &session->identity);
    int seat = game_seat_to_offer(room->game, idle_seconds(&hub->def.limits));
    if (seat == NO_SEAT)
        return false;
    if (room->seated[seat] != NULL)
        make_spectator(hub, room, room->seated[seat], DEFAULT_SPECTATOR_RATE, "idle");
    vacate(room, seat);
    hub_make_token(hub, session->token);
    if (!digest_is_set(&session->identity))
        session->identity = digest_of("connection", session->token);
    game_occupy(room->game, seat, OCCUPANT_PERSON, NO_TEAM);
    game_set_token(room->game, seat, session->token);
    room->open->sitters[seat].identity = session->identity;
    leavers_return(room, seat);
    session->seat = seat;
    return true;
}

/* With no token, the seat gets a new one. */
static void take_seat_back(Hub *hub, Room *room, Session *session, int seat, const char *token,
                           double now_ms)
{
    if (seat == session->seat)
        return;
    give_up_seat(room, session);
    if (room->seated[seat] != NULL)
        session_close(hub, room->seated[seat], CLOSE_REPLACED,
                      "the seat was taken back on another connection", now_ms);
    if (token != NULL)
        text_copy(session->token, sizeof session->token, token);
    else
        hub_make_token(hub, session->token);
    game_set_token(room->game, seat, session->token);
    game_set_present(room->game, seat, true);
    Sitter *sitter = &room->open->sitters[seat];
    if (digest_is_set(&session->identity))
        sitter->identity = session->identity;
    session->identity = sitter->identity;
    if (sitter->paused && session->knows.attended)
        world_set_input(room->game->state, seat, (Input){.pause = true});
    session->seat = seat;
}

static int seat_of_identity(const Room *room, const Digest *identity)
{
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        if (digest_matches(&room->open->sitters[seat].identity, identity))
            return seat;
    }
    return NO_SEAT;
}

/* A browser that comes back only to watch leaves no ghost. Its other tab may be playing, though. */
static void join_to_watch(Hub *hub, Room *room, Session *session, uint32_t rate)
{
    int ghost = seat_of_identity(room, &session->identity);
    if (ghost != NO_SEAT && room->seated[ghost] == NULL)
        vacate(room, ghost);
    queue_leave(room, session);
    make_spectator(hub, room, session, rate, NULL);
}

static void join_to_play(Hub *hub, Room *room, Session *session, const JoinMessage *join,
                         double now_ms)
{
    char name[NAME_SIZE];
    if (name_tidy(join->name, hub->def.limits.name_characters, TEXT_IN(name)))
        hub_note_refusal(hub, REFUSAL_NAME_CUT, session);
    int own = join->token != NULL        ? game_seat_of_token(room->game, join->token)
              : session->seat != NO_SEAT ? session->seat
                                         : seat_of_identity(room, &session->identity);
    if (own != NO_SEAT) {
        take_seat_back(hub, room, session, own, join->token, now_ms);
        make_player(hub, room, session, name, join->rate, NULL);
    } else if (join->token != NULL) {
        seating_refuse_token(hub, session);
    } else if (room->waiting == 0 && take_new_seat(hub, room, session)) {
        make_player(hub, room, session, name, join->rate, NULL);
    } else if (join->wait && queue_enter(room, session, name, join->rate)) {
        make_spectator(hub, room, session, DEFAULT_SPECTATOR_RATE, NULL);
    } else {
        reply_error(hub, session, REFUSAL_ROOM_FULL, "room_full",
                    "Every seat in this room is taken. You can watch until one is free.");
    }
}

static void answer_join(Hub *hub, Room *room, Session *session, const JoinMessage *join,
                        double now_ms)
{
    if (join->browser != NULL && join->browser[0] != '\0')
        session->identity = digest_of("browser", join->browser);
    if (join->spectator)
        join_to_watch(hub, room, session, join->rate);
    else
        join_to_play(hub, room, session, join, now_ms);
}

static void part(Hub *hub, Session *session, bool left, double now_ms)
{
    Room *room = session->room;
    queue_leave(room, session);
    if (left) {
        give_up_seat(room, session);
    } else if (session->seat != NO_SEAT) {
        Sitter *sitter = &room->open->sitters[session->seat];
        sitter->paused = world_player(room->game->state, session->seat)->input.pause;
        sitter->absent_ms = now_ms;
        game_set_present(room->game, session->seat, false);
    } else if (session->knows.attended) {
        /* It may be a projector that is being reloaded. */
        room->kept_until_tick =
            room->game->tick + (int64_t)(hub->def.limits.seat_grace_ms / TICK_MS);
    }
}

static void release_kept_seats(const Hub *hub, Room *room, double now_ms)
{
    const WorldBase *base = room->game->state;
    for (uint32_t i = base->player_count; i-- > 0;) {
        if (base->players[i].present)
            continue;
        int seat = base->players[i].player;
        const Sitter *sitter = &room->open->sitters[seat];
        bool alone =
            sitter->attended && room->waiting == 0 && game_headcount(room->game, 0).people == 1;
        if (now_ms - sitter->absent_ms >= hub->def.limits.seat_grace_ms * (alone ? LONE_GRACES : 1))
            vacate(room, seat);
    }
}

static void tick(Hub *hub, Room *room, double now_ms)
{
    release_kept_seats(hub, room, now_ms);
    for (Applicant *next;
         (next = queue_first(room)) != NULL && take_new_seat(hub, room, next->session);)
        make_player(hub, room, next->session, next->name, next->rate, "seat");
    queue_announce(room);
    course_tick(hub, room);
}

/* With the options, a client can open the same room again after a restart. */
static void add_to_welcome(const Session *session, cJSON *welcome)
{
    const Game *game = session->room->game;
    cJSON *options = cJSON_AddObjectToObject(welcome, "options");
    cJSON_AddStringToObject(options, "mode", game->world->mode);
    room_options_write(&game->options, options);
    Setup setup = setup_of(game->world, game->state);
    setup_json_add(game->world, &setup, options);
    if (session->applicant != NULL)
        cJSON_AddTrueToObject(welcome, "waiting");
    if (session->seat != NO_SEAT && world_player(game->state, session->seat)->input.pause)
        cJSON_AddTrueToObject(welcome, "paused");
}

static bool keeps_room(const Room *room)
{
    return game_headcount(room->game, 0).people > 0;
}

static void archive_open_room(OpenRoom *open, const SeatHolder *holders, Archive *archive)
{
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        Sitter *sitter = &open->sitters[seat];
        if (holders[seat].occupant != OCCUPANT_PERSON)
            continue;
        digest_archive(&sitter->identity, archive);
        archive_flag(archive, &sitter->attended);
        archive_flag(archive, &sitter->paused);
        archive_number(archive, &sitter->banked, UINT32_MAX);
    }
    archive_number(archive, &open->level, UINT32_MAX);
    leavers_archive(open, archive);
}

static void save(Room *room, Archive *archive)
{
    archive_open_room(room->open, room->game->holders, archive);
}

OpenRoom *seating_load(Archive *archive, const RoomImage *image, double now_ms)
{
    OpenRoom *open = seating_create();
    if (image->guests.size > 0)
        archive_open_room(open, image->holders, archive);
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        const Player *player = world_player(image->state, seat);
        if (player != NULL && player->present)
            open->sitters[seat].paused = player->input.pause;
        open->sitters[seat].absent_ms = now_ms;
    }
    if (!archive->failed)
        return open;
    destroy(open);
    return NULL;
}

static void free_open_room(Room *room)
{
    destroy(room->open);
}

const RoomKind OPEN_ROOM = {
    .join = answer_join,
    .part = part,
    .tick = tick,
    .add_to_welcome = add_to_welcome,
    .keeps_room = keeps_room,
    .save = save,
    .free = free_open_room,
    .stepped = course_stepped,
    .add_leavers = leavers_add_to_result,
    .post_result = course_post_outcome,
    .closing = course_abandon,
};
