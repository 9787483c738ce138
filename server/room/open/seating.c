#include "server/room/open/seating.h"

#include <math.h>

#include "common/sentence.h"
#include "server/room/open/flow.h"
#include "server/room/open/queue.h"
#include "server/room/seating.h"

enum {
    /* A person who plays alone keeps nobody out, so their seat is kept for so many graces. */
    LONE_GRACES = 20,
};

static int seat_to_offer(const Room *room)
{
    return table_seat_to_offer(first_table(room), room_idle_seconds(room));
}

Denial open_seating_admit(Room *room, const Guest *guest, const JoinMessage *join)
{
    bool has_place = guest != NULL && (guest->seat != NO_SEAT || queue_holds(room, guest->id));
    if (has_place || (queue_first(room) == 0 && seat_to_offer(room) != NO_SEAT) ||
        (join->wait && open_room_of(room)->queue_length < MAX_QUEUE_LENGTH))
        return (Denial){0};
    return deny("room_full",
                N_("Every seat in this room is taken. You can watch until one is free."));
}

/* A guest who has gone is remembered only while the game holds their points. */
static void forget_the_gone(Room *room)
{
    for (uint32_t i = room->guests.count; i-- > 0;) {
        Guest *guest = &room->guests.all[i];
        if ((guest->left || guest->removed) && !table_has_leaver(first_table(room), guest->id))
            room_forget(room, guest);
    }
}

static void give_up_place(Room *room, Guest *guest, const char *reason)
{
    guest->left = true;
    queue_leave(room, guest->id);
    room_unseat(room, guest, reason);
    room_release(room, guest, reason);
}

void open_seating_departed(Room *room, Guest *guest)
{
    give_up_place(room, guest, NULL);
    flow_note_departure(room);
    forget_the_gone(room);
}

/* False if there is no seat. */
static bool take_seat(Room *room, uint32_t id, const char *reason)
{
    if (seat_to_offer(room) == NO_SEAT)
        return false;
    flow_expect(room, id);
    Table *table = first_table(room);
    int seat = seat_to_offer(room);
    Guest *idle = guests_find(&room->guests, table_guest(table, seat));
    if (idle != NULL)
        give_up_place(room, idle, "idle");

    Guest *guest = guests_find(&room->guests, id);
    queue_leave(room, id);
    room_seat(room, guest, (Placement){.seat = seat},
              guest->chose_team ? (int)guest->team : NO_TEAM, reason);
    if (!guest->chose_team)
        guest->team = world_player(table_state(table), seat)->team;
    guest->colour = (uint32_t)seat;
    OpenRoom *open = open_room_of(room);
    set_seat_bit(&open->attended, seat, guest->capabilities.attended);
    set_seat_bit(&open->paused, seat, false);
    set_seat_bit(&open->ready, seat, false);
    open->unseen = false;
    forget_the_gone(room);
    return true;
}

void open_seating_arrived(Room *room, Guest *guest, bool is_new)
{
    (void)is_new;
    OpenRoom *open = open_room_of(room);
    uint32_t id = guest->id;
    if (guest->seat == NO_SEAT) {
        if (queue_holds(room, id) || queue_first(room) != 0 || !take_seat(room, id, NULL))
            queue_enter(room, id);
        return;
    }
    open->unseen = false;
    set_seat_bit(&open->attended, guest->seat, guest->capabilities.attended);
    if (seat_bit(open->paused & open->attended, guest->seat))
        world_set_input(table_state(first_table(room)), guest->seat, (Input){.pause = true});
    set_seat_bit(&open->paused, guest->seat, false);
}

void open_seating_dropping(Room *room, const Guest *guest)
{
    const Player *player = world_player(table_state(first_table(room)), guest->seat);
    if (player != NULL)
        set_seat_bit(&open_room_of(room)->paused, guest->seat, player->input.pause);
}

static double place_kept_until_ms(const Room *room, const Guest *guest, bool alone)
{
    bool is_awaited = alone && guest->seat != NO_SEAT && guest->capabilities.attended;
    return guest->away_since_ms +
           room->environment->limits.seat_grace_ms * (is_awaited ? LONE_GRACES : 1);
}

double open_seating_kept_until_ms(const Room *room, double empty_since_ms)
{
    (void)empty_since_ms;
    double until_ms = -INFINITY;
    EACH_GUEST (guest, &room->guests) {
        if (!guest->left)
            until_ms = fmax(until_ms, place_kept_until_ms(room, guest, true));
    }
    return until_ms;
}

/* Several may be overdue after the room has slept. The longest away goes first, since that may
 * leave the other alone, and so awaited for longer. */
static Guest *first_overdue(const Room *room)
{
    bool alone = table_headcount(first_table(room), 0).people == 1 && queue_first(room) == 0;
    Guest *first = NULL;
    EACH_GUEST (guest, &room->guests) {
        if (guest->connection == NULL && !guest->left &&
            room->now_ms >= place_kept_until_ms(room, guest, alone) &&
            (first == NULL || guest->away_since_ms < first->away_since_ms))
            first = guest;
    }
    return first;
}

void open_seating_tick(Room *room)
{
    const GuestList *guests = &room->guests;
    for (Guest *guest; guests->connected < guests->count && (guest = first_overdue(room)) != NULL;)
        open_seating_departed(room, guest);
    for (uint32_t next; (next = queue_first(room)) != 0 && take_seat(room, next, "seat");)
        room_note_change(room);
    queue_announce(room);
}

void open_seating_clear(Room *room)
{
    EACH_GUEST (guest, &room->guests)
        give_up_place(room, guest, NULL);
}

Denial open_seating_choose_team(Room *room, Guest *guest, uint32_t team)
{
    Table *table = first_table(room);
    Denial denial = room_check_team(team, table_state(table)->contest.team_count);
    if (denial.code == NULL && open_room_of(room)->unstarted)
        room_move_to_team(room, guest, team);
    return denial;
}
