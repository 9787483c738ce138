#include "server/room/party/attendance.h"

#include "server/room/access.h"
#include "server/room/capabilities.h"
#include "server/room/party/flow.h"
#include "server/room/seating.h"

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
            "This client cannot play in a party. Update it, or open the room in a browser.");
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
    room_forget(room, guest);
}

Denial party_admit(Room *room, const Guest *guest, const JoinMessage *join)
{
    (void)join;
    if (guest != NULL || room->guests.count - guests_count_removed(&room->guests) < MAX_GUESTS)
        return (Denial){0};
    EACH_GUEST (other, &room->guests) {
        if (!other->removed && !guest_is_at_hand(room, other) &&
            !has_something_to_lose(room, other)) {
            forget(room, other);
            return (Denial){0};
        }
    }
    return deny("room_full", "This party has all the 128 guests that it may. You can watch.");
}

static bool is_an_older_guest_at_hand(const Room *room, const Guest *guest)
{
    return guest->id != room->guests.last_id && guest_is_at_hand(room, guest);
}

void party_arrived(Room *room, Guest *guest, bool is_new)
{
    const Party *party = party_of(room);
    if (is_new)
        guest->team = room_smallest_team(room, party->options.teams, is_an_older_guest_at_hand);
    if (party_is_under_way(party))
        party_enter_run(room, guest);
    party_recount(room);
}

void party_departed(Room *room, Guest *guest)
{
    const Party *party = party_of(room);
    RunRow *row = run_find(&party->run, guest->id);
    if (!guest->removed && !has_something_to_lose(room, guest))
        forget(room, guest);
    else if (row != NULL && guest->removed && party_is_under_way(party))
        row->hidden = true;
    /* The rows of removed guests whom the room has forgotten can never come back. */
    for (uint32_t i = party->run.count; party_is_under_way(party) && i-- > 0;) {
        if (guests_find(&room->guests, party->run.rows[i].guest) == NULL)
            run_delete(&party_of(room)->run, party->run.rows[i].guest);
    }
    if (party->phase == PARTY_WAITING)
        room_even_teams(room, party->options.teams, guest_is_at_hand);
    party_recount(room);
}

void party_renamed(Room *room, const Guest *guest, const char *name, bool by_moderator)
{
    Party *party = party_of(room);
    RunRow *row = run_find(&party->run, guest->id);
    if (row == NULL || (party->phase == PARTY_FINISHED && !by_moderator))
        return;
    text_copy(row->name, sizeof row->name, name);
    row->hidden &= guest->removed;
    party->info.version += by_moderator;
}

static void merge_rows(Room *room, const Guest *absent, const Guest *newcomer)
{
    Run *run = &party_of(room)->run;
    RunRow from = *run_find(run, newcomer->id);
    party_enter_run(room, absent);
    RunRow *to = run_find(run, absent->id);
    /* The heat that the place is still playing will give it this round's points. */
    if (absent->seat != NO_SEAT && party_of(room)->phase != PARTY_RESULTS)
        from.points[party_of(room)->round] = 0;
    for (size_t round = 0; round < MAX_ROUNDS; round++)
        to->points[round] = to->points[round] > 0 ? to->points[round] : from.points[round];
    to->heat = to->heat != 0 && to->heat <= party_of(room)->heat ? to->heat : from.heat;
    party_of(room)->info.version++;
}

void party_hand_over(Room *room, Guest *absent, Guest *newcomer)
{
    const Party *party = party_of(room);
    const RunRow *row = run_find(&party->run, absent->id);
    bool was_dealt = row != NULL && row->heat != 0 && row->heat <= party->heat;
    if (party_is_under_way(party))
        merge_rows(room, absent, newcomer);
    void *connection = newcomer->connection;
    room_connect(room, newcomer, NULL);
    if (!was_dealt && absent->seat == NO_SEAT && newcomer->seat != NO_SEAT) {
        table_reassign(table_of(room, newcomer), newcomer->seat, absent->id);
        absent->table = newcomer->table;
        absent->seat = newcomer->seat;
        newcomer->seat = NO_SEAT;
    }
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
    party_recount(room);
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
