#include "server/room/party/attendance.h"

#include "common/sentence.h"
#include "server/room/access.h"
#include "server/room/capabilities.h"
#include "server/room/party/flow.h"
#include "server/room/party/heats.h"
#include "server/room/seating.h"

enum {
    ADMITTED_AT_ONCE = 128, /* from the queue, so that other rooms do not wait */
};

Denial party_check_client(const Room *room, Capabilities capabilities, bool watches)
{
    const PartyPlan *plan = &party_of(room)->options.plan;
    for (const Round *round = plan->rounds; round < plan->rounds + plan->count; round++) {
        Denial denial =
            capabilities_check(capabilities, room->environment->worlds, round->world, watches);
        if (denial.code != NULL)
            return denial;
    }
    /* Such a client takes a waiting guest's welcome for a refusal, and forgets its token. */
    if (capabilities.binary && !capabilities.parties && !watches)
        return deny(
            "unsupported",
            N_("This client cannot play in a party. Update it, or open the room in a browser."));
    return (Denial){0};
}

static bool has_something_to_lose(const Room *room, const Guest *guest)
{
    const RunRow *row = run_find(&party_of(room)->run, guest->id);
    bool has_played = guest->seat != NO_SEAT && party_of(room)->phase != PARTY_INTRO;
    return (row != NULL && run_row_points(row) > 0) || has_played ||
           access_key_of(&room->access, guest->id) != NULL;
}

/* A sealed run keeps the row. */
static void forget(Room *room, Guest *guest)
{
    if (party_of(room)->phase != PARTY_FINISHED)
        run_delete(&party_of(room)->run, guest->id);
    party_of(room)->queue_length -= guest->queue_place != 0;
    room_forget(room, guest);
}

static uint32_t places_taken(const Room *room)
{
    return room->guests.count - party_of(room)->queue_length - guests_count_removed(&room->guests);
}

bool party_is_full(const Room *room)
{
    return room->guests.count >= MAX_GUESTS && places_taken(room) >= MAX_GUESTS;
}

/* In a full party, it is that of a guest who has long been away and has nothing to lose. */
static bool find_a_place(Room *room)
{
    if (!party_is_full(room))
        return true;
    EACH_GUEST (other, &room->guests) {
        if (!other->removed && other->queue_place == 0 && !guest_is_at_hand(room, other) &&
            !has_something_to_lose(room, other)) {
            forget(room, other);
            return true;
        }
    }
    return false;
}

Denial party_admit(Room *room, const Guest *guest, const JoinMessage *join)
{
    uint32_t queue_length = party_of(room)->queue_length;
    if (guest != NULL || (queue_length == 0 && find_a_place(room)) ||
        (join->wait && queue_length < MAX_GUESTS))
        return (Denial){0};
    return deny("room_full", N_("This party has all the 1,024 guests that it may. You can watch."));
}

/* Every newcomer passes through the queue, and so does not count when their team is chosen. */
static void admit_from_queue(const Room *room, Guest *guest)
{
    Party *party = party_of(room);
    uint32_t teams = party->options.teams;
    guest->team = teams > 0 ? room_smallest_team(room, teams, guest_takes_part) : 0;
    guest->queue_place = 0;
    party->queue_length--;
}

static void take_part(Room *room, Guest *guest)
{
    if (party_is_under_way(party_of(room))) {
        party_enter_run(room, guest);
        heats_seat_latecomer(room, guest);
    }
    party_recount(room);
}

void party_arrived(Room *room, Guest *guest, bool is_new)
{
    Party *party = party_of(room);
    bool is_too_many = room->guests.count > MAX_GUESTS && places_taken(room) > MAX_GUESTS;
    if (is_new)
        guest->queue_place = ++party->queue_length;
    if (is_new && guest->queue_place == 1 && !is_too_many)
        admit_from_queue(room, guest);
    if (guest->queue_place == 0)
        take_part(room, guest);
}

static uint32_t first_in_queue(const Room *room)
{
    EACH_GUEST (guest, &room->guests) {
        if (guest->queue_place != 0 && guest->connection != NULL)
            return guest->id;
    }
    return 0;
}

void party_serve_queue(Room *room)
{
    Party *party = party_of(room);
    for (uint32_t admitted = 0; party->queue_length > 0 && admitted < ADMITTED_AT_ONCE;
         admitted++) {
        uint32_t id = first_in_queue(room);
        if (id == 0 || !find_a_place(room))
            break;
        Guest *guest = guests_find(&room->guests, id);
        admit_from_queue(room, guest);
        take_part(room, guest);
        room_note_move(room, guest, "admitted");
        room_note_change(room);
    }
    for (uint32_t i = 0, place = 0; party->queue_length > 0 && i < room->guests.count;) {
        Guest *guest = &room->guests.all[i];
        if (guest->queue_place != 0 && !guest_is_at_hand(room, guest)) {
            forget(room, guest);
            continue;
        }
        if (guest->queue_place != 0) {
            room->revision += guest->queue_place != ++place;
            guest->queue_place = place;
        }
        i++;
    }
}

/* A removed guest's row is hidden. It goes once the room has forgotten them, for they can then
 * never come back. */
static void hide_row(Room *room, const Guest *guest)
{
    Run *run = &party_of(room)->run;
    for (uint32_t i = run->count; i-- > 0;) {
        run->rows[i].hidden |= run->rows[i].guest == guest->id;
        if (guests_find(&room->guests, run->rows[i].guest) == NULL)
            run_delete(run, run->rows[i].guest);
    }
    run_update_places(run);
}

void party_departed(Room *room, Guest *guest)
{
    Party *party = party_of(room);
    if (guest->removed) {
        party->queue_length -= guest->queue_place != 0;
        guest->queue_place = 0;
    }
    if (!guest->removed && (guest->queue_place != 0 || !has_something_to_lose(room, guest)))
        forget(room, guest);
    else if (guest->removed && party_is_under_way(party))
        hide_row(room, guest);
    if (party->phase == PARTY_WAITING && party->options.teams > 0)
        room_even_teams(room, party->options.teams, guest_takes_part);
    party_recount(room);
}

void party_renamed(Room *room, const Guest *guest, const char *name, bool by_moderator)
{
    Party *party = party_of(room);
    /* A crowd's small changes are gathered for seconds, but a replaced name must go at once. */
    room->epoch += by_moderator;
    RunRow *row = run_find(&party->run, guest->id);
    if (row == NULL || (party->phase == PARTY_FINISHED && !by_moderator))
        return;
    text_copy(row->name, sizeof row->name, name);
    if (row->hidden && !guest->removed) {
        row->hidden = false;
        run_update_places(&party->run);
    }
    party->info.version += by_moderator;
}

/* The newcomer's seat goes with them, unless the other has one, or has played this round. */
static void merge_rows(Room *room, Guest *absent, Guest *newcomer)
{
    Party *party = party_of(room);
    const RunRow *row = run_find(&party->run, newcomer->id);
    RunRow from = row != NULL ? *row : (RunRow){0};
    party_enter_run(room, absent);
    RunRow *to = run_find(&party->run, absent->id);
    if (to->heat == 0 && to->points[party->round] == 0 && newcomer->seat != NO_SEAT) {
        table_reassign(table_of(room, newcomer), newcomer->seat, absent->id);
        Placing *early = game_result_find(room->tables[newcomer->table].result, newcomer->id);
        if (early != NULL && party_is_playing(party) && table_is_finished(table_of(room, newcomer)))
            early->guest = absent->id;
        absent->table = newcomer->table;
        absent->seat = newcomer->seat;
        newcomer->seat = NO_SEAT;
        to->heat = from.heat;
    }
    uint32_t played = 0, taken = 0;
    for (size_t round = 0; round < MAX_ROUNDS; round++) {
        played += from.points[round] > 0;
        taken += from.points[round] > 0 && to->points[round] == 0;
        to->points[round] = to->points[round] > 0 ? to->points[round] : from.points[round];
    }
    /* A margin is not kept by round, so the rounds that are taken over bring their share of it. */
    if (taken > 0)
        to->margin += (uint32_t)((uint64_t)from.margin * taken / played);
    /* It is one person, so all that either did counts for their awards. */
    for (int tally = 0; tally < MAX_RUN_TALLIES; tally++)
        to->tallies[tally] += from.tallies[tally];
    party->info.version++;
}

void party_hand_over(Room *room, Guest *absent, Guest *newcomer)
{
    Party *party = party_of(room);
    uint32_t id = absent->id;
    void *connection = newcomer->connection;
    room_connect(room, newcomer, NULL);
    if (party_is_under_way(party))
        merge_rows(room, absent, newcomer);
    access_remove_host(&room->access, absent->id);
    HostKey *key = access_key_of(&room->access, newcomer->id);
    if (key != NULL)
        key->guest = absent->id;
    absent->token = newcomer->token;
    absent->browser = newcomer->browser;
    absent->capabilities = newcomer->capabilities;
    absent->hosts = newcomer->hosts;
    absent->left = false;
    room_connect(room, absent, connection);
    room_note_move(room, absent, "returned");
    forget(room, newcomer);
    guests_index(&room->guests, NULL);
    run_update_places(&party->run);
    take_part(room, guests_find(&room->guests, id));
}

void party_dismiss_the_unable(Room *room)
{
    for (uint32_t i = room->guests.count; i-- > 0;) {
        Guest *guest = &room->guests.all[i];
        Denial denial = party_check_client(room, guest->capabilities, false);
        if (guest->connection != NULL && denial.code != NULL) {
            room_dismiss(room, guest, &denial, CLOSE_NORMAL);
            forget(room, guest);
        }
    }
}

void party_forget_everyone(Room *room)
{
    while (room->guests.count > 0) {
        Guest *guest = &room->guests.all[room->guests.count - 1];
        room_release(room, guest, "reset");
        forget(room, guest);
    }
}

void party_forget_the_absent(Room *room)
{
    for (uint32_t i = room->guests.count; i-- > 0;) {
        Guest *guest = &room->guests.all[i];
        if (guest->removed)
            guest->name[0] = '\0';
        else if (guest->connection == NULL)
            forget(room, guest);
    }
}
