#include "server/room/open/flow.h"

#include "server/room/seating.h"
#include "server/room/tables.h"

enum {
    /* A press that was meant for the game's last moments must not dismiss the result. */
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

/* A bit for each seat. */
typedef struct Presence {
    uint32_t people, present, absent;
} Presence;

static Presence presence_in(const Room *room)
{
    Presence presence = {.people = table_people(first_table(room))};
    const WorldBase *base = table_state(first_table(room));
    for (uint32_t i = 0; i < base->player_count; i++)
        presence.present |= (uint32_t)base->players[i].present << base->players[i].player;
    presence.present &= presence.people;
    presence.absent = presence.people & ~presence.present;
    return presence;
}

static const GameResult *result_of(const Room *room)
{
    return room->tables[0].result;
}

static Outcome outcome_of(const Room *room)
{
    return table_outcome(first_table(room), NULL);
}

static bool is_contest(const Room *room)
{
    return room->world->seconds > 0 || world_is_over(table_state(first_table(room)));
}

static void begin_game(Room *room, bool is_retry)
{
    OpenRoom *open = open_room_of(room);
    Table *table = first_table(room);
    if (is_retry)
        table_restore_scores(table);
    else
        table_clear_scores(table);
    Presence presence = presence_in(room);
    open->unseen = presence.present == 0 && (presence.people != 0 || table_has_leaver(table, 0));
    open->level = outcome_of(room).level;
    open->result_ticks = open->deserted_ticks = 0;
    room_clear_results(room);
    room_begin_game(room, 0);
    room_note_change(room);
}

static bool has_a_seat(const Room *room, const Guest *guest)
{
    (void)room;
    return guest->seat != NO_SEAT;
}

static void deal_anew(Room *room)
{
    OpenRoom *open = open_room_of(room);
    Table *table = first_table(room);
    table_deal_again(table,
                     room->options.seeded ? table_state(table)->seed + 1 : room_random(room));
    open->unstarted = !room->options.automatic && table_people(table) == 0;
    EACH_GUEST (guest, &room->guests) {
        if (guest->chose_team)
            room_move_to_team(room, guest, guest->team);
    }
    /* Where bots fill seats, it is they who even the teams. */
    if (room->options.bots == 0)
        room_even_teams(room, table_state(table)->contest.team_count, has_a_seat);
    begin_game(room, false);
}

/* After a loss the world's own rules decide whether to retry, so it is stepped through its wait. */
static void go_on(Room *room)
{
    const GameResult *result = result_of(room);
    bool may_retry = !is_contest(room) && !result->outcome.won && !result->abandoned;
    for (int i = 0; may_retry && i < LONGEST_RETRY_TICKS && outcome_of(room).over; i++)
        table_step_world(first_table(room));
    if (may_retry && !outcome_of(room).over)
        begin_game(room, true);
    else
        deal_anew(room);
}

static void finish(Room *room, bool abandoned)
{
    if (open_room_of(room)->unseen)
        table_discard_game(first_table(room));
    GameResult *result = room_finish_game(room, 0, abandoned);
    if (result->abandoned)
        result->outcome.winning_team = NO_TEAM;
    room_seal_result(room, 0);
}

void flow_game_ended(Room *room, uint32_t table)
{
    (void)table;
    if (world_has_outcome(room->world) && !table_has_failed(first_table(room)))
        finish(room, false);
}

void flow_abandon(Room *room)
{
    if (result_of(room) == NULL && world_has_outcome(room->world) &&
        table_has_leaver(first_table(room), 0))
        finish(room, true);
}

/* True while the world stands still for the result. */
static bool show_result(Room *room, Presence presence)
{
    OpenRoom *open = open_room_of(room);
    open->result_ticks += open->result_ticks < UINT32_MAX;
    bool waits =
        (open->attended & (presence.present != 0 ? presence.present : presence.absent)) != 0;
    bool needs_a_deal = is_contest(room) || result_of(room)->abandoned;
    bool has_players = presence.present != 0 || room->options.bots > 0;
    if (waits || !needs_a_deal || !has_players || open->result_ticks < RESULT_TICKS)
        return waits || needs_a_deal;
    go_on(room);
    return open->unstarted;
}

/* True while the world stands still for its people. */
static bool play(Room *room, Presence presence)
{
    OpenRoom *open = open_room_of(room);
    bool deserted = presence.people == 0 && room->options.bots == 0;
    open->deserted_ticks = deserted ? open->deserted_ticks + 1 : 0;
    if (open->deserted_ticks * 1000.0 / TICKS_PER_SECOND > room->environment->limits.seat_grace_ms)
        flow_abandon(room);

    bool awaiting = (open->attended & presence.absent) != 0 && presence.present == 0 &&
                    ((open->paused & presence.absent) != 0 || room->spectators == 0);
    if (open->awaiting && !awaiting && open->pause_ticks == 0)
        table_resume(first_table(room));
    open->awaiting = awaiting;
    return awaiting || (deserted && is_contest(room));
}

static void start(Room *room)
{
    OpenRoom *open = open_room_of(room);
    open->unstarted = false;
    open->ready = 0;
    table_touch_roster(first_table(room));
    room_note_change(room);
}

/* True while an attended player has yet to say that they are ready. */
static bool wait_for_start(Room *room, Presence presence)
{
    const OpenRoom *open = open_room_of(room);
    if (presence.present != 0 && (presence.people & open->attended & ~open->ready) == 0)
        start(room);
    return open->unstarted;
}

/* A held game does not count idle time itself, and an idle player must still lose their seat. */
static void count_idleness(WorldBase *base)
{
    for (uint32_t i = 0; i < base->player_count; i++)
        base->players[i].idle += base->players[i].idle < UINT8_MAX;
}

void flow_before_step(Room *room)
{
    const OpenRoom *open = open_room_of(room);
    Table *table = first_table(room);
    Presence presence = presence_in(room);
    bool held = result_of(room) != NULL ? show_result(room, presence)
                : open->unstarted       ? wait_for_start(room, presence)
                                        : play(room, presence);
    table_hold(table, held);
    if (held && (result_of(room) != NULL || open->unstarted) && room->tick % TICKS_PER_SECOND == 0)
        count_idleness(table_state(table));
}

/* True if a person has pressed afresh to go on from the result. */
static bool watch_presses(Room *room)
{
    OpenRoom *open = open_room_of(room);
    const WorldBase *base = table_state(first_table(room));
    uint32_t present = 0, pausing = 0, launching = 0;
    for (const Player *player = base->players; player < base->players + base->player_count;
         player++) {
        launching |= (uint32_t)player->input.launch << player->player;
        present += player->present;
        pausing += player->input.pause;
    }
    uint32_t pressed = launching & ~open->launching;
    open->launching = launching;
    if (!open->awaiting)
        open->pause_ticks = present == 1 && pausing == 1 ? open->pause_ticks + 1 : 0;
    room->paused =
        open->pause_ticks > RECORDED_PAUSE_TICKS && room->world->pausable && !outcome_of(room).over;
    uint32_t heeded = open->result_ticks > UNATTENDED_GUARD_TICKS ? UINT32_MAX
                      : open->result_ticks > PRESS_GUARD_TICKS    ? open->attended
                                                                  : 0;
    return (pressed & heeded & table_people(first_table(room))) != 0;
}

void flow_after_step(Room *room)
{
    if (!world_has_outcome(room->world))
        return;
    OpenRoom *open = open_room_of(room);
    bool held = table_is_held(first_table(room));
    if (watch_presses(room) && held && result_of(room) != NULL)
        go_on(room);
    if (held || is_contest(room))
        return;
    Outcome outcome = outcome_of(room);
    if (result_of(room) != NULL && !result_of(room)->abandoned && !outcome.over) {
        begin_game(room, !result_of(room)->outcome.won);
    } else if (outcome.level != open->level) {
        open->level = outcome.level;
        table_bank_scores(first_table(room));
    }
}

void flow_player_ready(Room *room, const Guest *guest, ClientMessageType type, bool for_all)
{
    OpenRoom *open = open_room_of(room);
    if (type == MESSAGE_AGAIN && result_of(room) != NULL)
        go_on(room);
    if (type != MESSAGE_READY || !open->unstarted)
        return;
    set_seat_bit(&open->ready, guest->seat, true);
    table_touch_roster(first_table(room));
    if (for_all)
        start(room);
    else
        wait_for_start(room, presence_in(room));
}

void flow_expect(Room *room, uint32_t guest)
{
    Table *table = first_table(room);
    if (!world_has_outcome(room->world) || table_people(table) != 0)
        return;
    bool is_others = is_contest(room) ? world_ticks_played(table_state(table)) > 0
                                      : room->options.bots == 0 && table_has_leaver(table, 0);
    if (result_of(room) != NULL || (is_others && !table_has_leaver(table, guest))) {
        flow_abandon(room);
        deal_anew(room);
    }
}

/* Nobody can take a contest over from those who left it, so it ends at once. */
void flow_note_departure(Room *room)
{
    Table *table = first_table(room);
    if (table_people(table) != 0 || room->options.bots > 0 || !is_contest(room) ||
        result_of(room) != NULL || table_state(table)->tick == 0)
        return;
    flow_abandon(room);
    if (result_of(room) == NULL)
        deal_anew(room);
}

bool flow_suits_a_stranger(const Room *room)
{
    const WorldBase *base = table_state(first_table(room));
    bool nearly_over = 4 * world_ticks_left(base) < base->contest.seconds * TICKS_PER_SECOND;
    return table_people(first_table(room)) == 0 ||
           (result_of(room) == NULL && !outcome_of(room).over && !nearly_over);
}

bool flow_awaits_someone(const Room *room)
{
    return (open_room_of(room)->attended & presence_in(room).absent) != 0;
}
