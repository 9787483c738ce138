#include "server/hub/open/course.h"

#include "server/base/json_print.h"
#include "server/hub/open/leavers.h"
#include "server/hub/replies.h"
#include "server/hub/room.h"

enum {
    /* A press in the heat of the last moments must not dismiss the result. */
    PRESS_GUARD_TICKS = 2 * TICKS_PER_SECOND,
    /* A client that is not waited for may be a program that never stops pressing. */
    UNATTENDED_GUARD_TICKS = 30 * TICKS_PER_SECOND,
    /* How long a contest's result shows where nobody is waited for. */
    RESULT_TICKS = 6 * TICKS_PER_SECOND,
    /* A world that goes on by itself after a loss does so within this time. */
    LONGEST_RETRY_TICKS = 10 * TICKS_PER_SECOND,
    /* A replay shows this much of a pause, which is longer than any wait before it takes hold. */
    RECORDED_PAUSE_TICKS = 8 * TICKS_PER_SECOND,
};

typedef struct Presence {
    uint32_t people, present;
    bool attended;         /* one of those who are present is worth waiting for */
    bool awaited, pausing; /* one of those who are absent is; and had paused */
} Presence;

static Presence presence_in(const Room *room)
{
    Presence presence = {0};
    const WorldBase *base = room->game->state;
    for (const Player *player = base->players; player < base->players + base->player_count;
         player++) {
        if (room->game->holders[player->player].occupant != OCCUPANT_PERSON)
            continue;
        const Sitter *sitter = &room->open->sitters[player->player];
        presence.people++;
        presence.present += player->present;
        presence.attended |= sitter->attended && player->present;
        presence.awaited |= sitter->attended && !player->present;
        presence.pausing |= sitter->paused && !player->present;
    }
    return presence;
}

static bool is_contest(const Room *room)
{
    return room->game->world->seconds > 0 || world_is_over(room->game->state);
}

static bool is_over(const Room *room)
{
    return world_outcome(room->game->world, room->game->state).over;
}

static void post(Room *room, cJSON *message)
{
    char *text = json_print(message);
    room_set_notice(room, bytes_of_string(text));
    free(text);
}

void course_post_outcome(Room *room)
{
    if (room->result != NULL) {
        cJSON *message = reply_of_type("outcome");
        game_result_write(room->result, message);
        post(room, message);
    } else if (room->notice.version != 0) {
        post(room, reply_of_type("outcome_over"));
    }
}

static void begin_game(Hub *hub, Room *room, bool is_retry)
{
    OpenRoom *open = room->open;
    if (is_retry)
        leavers_rewind(room);
    else
        leavers_forget(open);
    open->level = world_outcome(room->game->world, room->game->state).level;
    open->result_ticks = open->deserted_ticks = 0;
    open->going_on = false;
    room_begin_game(hub, room);
    course_post_outcome(room);
}

static void deal_anew(Hub *hub, Room *room)
{
    Game *game = room->game;
    uint32_t seed = ((const WorldBase *)game->state)->seed + 1;
    if (!game->options.seeded)
        hub->def.random(hub->def.context, &seed, sizeof seed);
    game_deal_again(game, seed);
    room->dealt = true;
    begin_game(hub, room, false);
}

/* After a loss, the world's own rules say what comes next, so its wait is passed in an instant. */
static void go_on(Hub *hub, Room *room)
{
    Game *game = room->game;
    bool may_retry = !is_contest(room) && !room->result->outcome.won && !room->result->abandoned;
    for (int i = 0; may_retry && i < LONGEST_RETRY_TICKS && is_over(room); i++)
        world_step(game->world, game->state, game_content(game));
    if (may_retry && !is_over(room))
        begin_game(hub, room, true);
    else
        deal_anew(hub, room);
}

/* As a step would, or someone who has walked away from a result would keep their seat for ever. */
static void count_idleness(WorldBase *base)
{
    for (uint32_t i = 0; i < base->player_count; i++)
        base->players[i].idle += base->players[i].idle < UINT8_MAX;
}

/* True while the world stands still for it. */
static bool show_result(Hub *hub, Room *room, Presence presence)
{
    OpenRoom *open = room->open;
    open->result_ticks += open->result_ticks < UINT32_MAX;
    if (room->game->held && open->result_ticks % TICKS_PER_SECOND == 0)
        count_idleness(room->game->state);

    bool waits = presence.attended || (presence.awaited && presence.present == 0);
    bool needs_a_deal = is_contest(room) || room->result->abandoned;
    bool has_players = presence.present > 0 || room->game->options.bots > 0;
    if (open->going_on ||
        (!waits && needs_a_deal && has_players && open->result_ticks >= RESULT_TICKS)) {
        go_on(hub, room);
        return false;
    }
    return waits || needs_a_deal;
}

void course_abandon(Hub *hub, Room *room)
{
    if (room->result == NULL && room->open->leaver_count > 0)
        room_finish(hub, room, true);
}

/* True while the world stands still for its people. */
static bool play(Hub *hub, Room *room, Presence presence)
{
    OpenRoom *open = room->open;
    Game *game = room->game;
    bool deserted = presence.people == 0 && game->options.bots == 0;
    open->deserted_ticks = deserted ? open->deserted_ticks + 1 : 0;
    if (open->deserted_ticks * TICK_MS > hub->def.limits.seat_grace_ms)
        course_abandon(hub, room);

    bool awaiting = presence.awaited && presence.present == 0 &&
                    (presence.pausing || room_spectators(room) == 0);
    if (open->awaiting && !awaiting && open->pause_ticks == 0)
        world_resume(game->world, game->state);
    open->awaiting = awaiting;
    return awaiting || (deserted && is_contest(room));
}

void course_tick(Hub *hub, Room *room)
{
    Presence presence = presence_in(room);
    room->game->held =
        room->result != NULL ? show_result(hub, room, presence) : play(hub, room, presence);
    room->dormant = presence.awaited && list_is_empty(&room->members) && room->mirrors == 0;
}

static void watch_presses(Room *room)
{
    OpenRoom *open = room->open;
    const WorldBase *base = room->game->state;
    uint32_t present = 0, pausing = 0;
    for (const Player *player = base->players; player < base->players + base->player_count;
         player++) {
        Sitter *sitter = &open->sitters[player->player];
        bool is_person = room->game->holders[player->player].occupant == OCCUPANT_PERSON;
        uint32_t guard = sitter->attended ? PRESS_GUARD_TICKS : UNATTENDED_GUARD_TICKS;
        if (is_person && player->input.launch && !sitter->launching && open->result_ticks > guard &&
            room->game->held)
            course_go_on(room);
        sitter->launching = player->input.launch;
        present += player->present;
        pausing += player->input.pause;
    }
    if (!open->awaiting)
        open->pause_ticks = present == 1 && pausing == 1 ? open->pause_ticks + 1 : 0;
    room->paused =
        open->pause_ticks > RECORDED_PAUSE_TICKS && room->game->world->pausable && !is_over(room);
}

void course_stepped(Hub *hub, Room *room)
{
    Game *game = room->game;
    if (game->seats_changed)
        rewind_refit(&game->past, game->state);
    if (room->game_id[0] == '\0')
        return;
    watch_presses(room);
    if (game->held || is_contest(room))
        return;
    Outcome outcome = world_outcome(game->world, game->state);
    if (room->result != NULL && !room->result->abandoned && !outcome.over) {
        begin_game(hub, room, !room->result->outcome.won);
    } else if (outcome.level != room->open->level) {
        room->open->level = outcome.level;
        leavers_bank(room);
    }
}

void course_go_on(Room *room)
{
    room->open->going_on = room->result != NULL;
}

void course_expect(Hub *hub, Room *room, const Digest *identity)
{
    if (room->game_id[0] == '\0' || presence_in(room).people > 0)
        return;
    bool has_bots = room->game->options.bots > 0;
    if (room->result != NULL) {
        deal_anew(hub, room);
    } else if (!leavers_include(room->open, identity) &&
               (is_contest(room) ? world_ticks_played(room->game->state) > 0
                                 : !has_bots && room->open->leaver_count > 0)) {
        course_abandon(hub, room);
        deal_anew(hub, room);
    }
}
