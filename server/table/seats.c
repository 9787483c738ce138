#include "server/table/seats.h"

#include "server/table/past.h"
#include "server/table/state.h"

Occupant table_occupant(const Table *table, int seat)
{
    return table->holders[seat].occupant;
}

uint32_t table_people(const Table *table)
{
    uint32_t seats = 0;
    EACH_PLAYER (player, table->state)
        seats |= (uint32_t)(table->holders[player->player].guest != 0) << player->player;
    return seats;
}

uint32_t table_guest(const Table *table, int seat)
{
    return table->holders[seat].guest;
}

static void change_seat(Table *table, SeatChangeKind kind, int seat, int team)
{
    rewind_change_seat(&table->past, table->state,
                       (SeatChange){(uint8_t)kind, (uint8_t)seat, (int8_t)team});
    inputs_clear(&table->inputs[seat]);
    table->roster_changed = true;
    if (kind == SEAT_JOINED || kind == SEAT_LEFT)
        table->reseated_tick = table->tick + 1;
}

static void add_leaver(Table *table, Leaver leaver)
{
    if (table->leaver_count < MAX_LEAVERS) {
        table->leavers[table->leaver_count++] = leaver;
        return;
    }
    Leaver *least = table->leavers;
    EACH_LEAVER (other, table)
        least = other->score < least->score ? other : least;
    if (least->score < leaver.score)
        *least = leaver;
}

void table_vacate(Table *table, int seat)
{
    SeatHolder holder = table->holders[seat];
    if (holder.occupant == OCCUPANT_NONE)
        return;
    /* A team keeps the seat's points, so the result needs its row, which no rewind may change. */
    bool in_team = table->state->contest.team_count > 0;
    if (in_team)
        table_settle(table);
    const Player *player = world_player(table->state, seat);
    if (player->score > 0 && (holder.occupant == OCCUPANT_PERSON || in_team))
        add_leaver(table, (Leaver){holder.guest, (uint32_t)seat, player->team, player->score,
                                   holder.banked});
    change_seat(table, SEAT_LEFT, seat, NO_TEAM);
    table->holders[seat] = (SeatHolder){0};
    table->played &= ~(1U << seat);
}

static const Leaver *find_leaver(const Table *table, uint32_t guest)
{
    EACH_LEAVER (leaver, table) {
        if (leaver->guest != 0 && (leaver->guest == guest || guest == 0))
            return leaver;
    }
    return NULL;
}

bool table_has_leaver(const Table *table, uint32_t guest)
{
    return find_leaver(table, guest) != NULL;
}

void table_forget(Table *table, uint32_t guest)
{
    const Leaver *leaver = find_leaver(table, guest);
    size_t index = leaver != NULL ? (size_t)(leaver - table->leavers) : 0;
    if (leaver != NULL)
        ARRAY_REMOVE(table->leavers, table->leaver_count, index);
}

/* Not by world_add_score, for the team has kept these points. */
static void raise_score(Table *table, int seat, uint32_t score)
{
    Player *player = &table->state->players[world_player_index(table->state, seat)];
    if (player->score < score)
        player->score = score;
}

static void remove_bots(Table *table)
{
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        if (table->holders[seat].occupant == OCCUPANT_BOT)
            table_vacate(table, seat);
    }
}

void table_seat(Table *table, int seat, uint32_t guest, int team)
{
    /* Until the game begins, the bots are seated anew around the people, to even the teams. */
    if (table->state->tick == 0 && table->state->contest.team_count > 0)
        remove_bots(table);
    const Leaver *found = find_leaver(table, guest);
    Leaver before = found != NULL ? *found : (Leaver){0};
    table_forget(table, guest);
    table_vacate(table, seat);
    change_seat(table, SEAT_JOINED, seat, before.guest != 0 ? (int)before.team : team);
    table->holders[seat] =
        (SeatHolder){.occupant = OCCUPANT_PERSON, .guest = guest, .banked = before.banked};
    raise_score(table, seat, before.score);
}

void table_reassign(Table *table, int seat, uint32_t guest)
{
    table->holders[seat].guest = guest;
    table->roster_changed = true;
}

void table_set_present(Table *table, int seat, bool present)
{
    change_seat(table, present ? SEAT_RETURNED : SEAT_DROPPED, seat, NO_TEAM);
}

void table_touch_roster(Table *table)
{
    table->roster_changed = true;
}

void table_bank_scores(Table *table)
{
    EACH_PLAYER (player, table->state)
        table->holders[player->player].banked = player->score;
    EACH_LEAVER (leaver, table)
        leaver->banked = leaver->score;
}

void table_restore_scores(Table *table)
{
    EACH_PLAYER (player, table->state) {
        if (table->holders[player->player].occupant == OCCUPANT_PERSON)
            raise_score(table, player->player, table->holders[player->player].banked);
    }
    for (uint32_t i = table->leaver_count; i-- > 0;) {
        table->leavers[i].score = table->leavers[i].banked;
        if (table->leavers[i].banked == 0)
            ARRAY_REMOVE(table->leavers, table->leaver_count, i);
    }
}

void table_clear_scores(Table *table)
{
    table->leaver_count = 0;
    for (int seat = 0; seat < MAX_SEATS; seat++)
        table->holders[seat].banked = 0;
}

void table_set_bots(Table *table, uint32_t bots, Skill skill)
{
    table->roster_changed |= bots != table->bots;
    table->bots = bots;
    table->skill = (uint8_t)skill;
}

static int first_seat_of(const Table *table, Occupant occupant)
{
    for (int seat = 0; seat < (int)table->seats; seat++) {
        if (table->holders[seat].occupant == occupant)
            return seat;
    }
    return NO_SEAT;
}

static bool lacks_a_bot(const Table *table)
{
    const WorldBase *base = table->state;
    bool lacks_players = base->player_count < world_min_players(table->world);
    for (int team = 0; team < (int)base->contest.team_count; team++)
        lacks_players |= world_team_size(base, team) == 0;
    return table_headcount(table, 0).bots < table->bots ||
           (base->player_count > 0 && lacks_players);
}

/* A bot that stood in, and is needed no longer. */
static int spare_bot(const Table *table)
{
    const WorldBase *base = table->state;
    Headcount heads = table_headcount(table, 0);
    if (heads.bots <= table->bots)
        return NO_SEAT;
    bool alone = heads.people + table->bots == 0;
    for (int seat = MAX_SEATS; seat-- > 0;) {
        bool needed = base->player_count <= world_min_players(table->world) ||
                      world_team_size(base, world_team(base, seat)) == 1;
        if (table->holders[seat].occupant == OCCUPANT_BOT && (alone || !needed))
            return seat;
    }
    return NO_SEAT;
}

/* A panel lacks nobody: the other players, and the other teams, are at the other panels. */
void table_fill_with_bots(Table *table)
{
    if (table->past.mail != NULL)
        return;
    for (int seat; (seat = spare_bot(table)) != NO_SEAT;)
        table_vacate(table, seat);
    for (int seat; lacks_a_bot(table) && (seat = first_seat_of(table, OCCUPANT_NONE)) != NO_SEAT;) {
        change_seat(table, SEAT_JOINED, seat, NO_TEAM);
        table->holders[seat].occupant = OCCUPANT_BOT;
    }
}

/* `idle` counts a second as it begins, so it must exceed the limit. */
static bool is_idle(const Player *player, uint32_t idle_s)
{
    return player->idle > idle_s;
}

int table_seat_to_offer(const Table *table, uint32_t idle_s)
{
    bool has_stand_in = table_headcount(table, 0).bots > table->bots;
    int seat = has_stand_in ? NO_SEAT : first_seat_of(table, OCCUPANT_NONE);
    if (seat == NO_SEAT)
        seat = first_seat_of(table, OCCUPANT_BOT);
    if (seat != NO_SEAT)
        return seat;

    const Player *idlest = table->state->players;
    EACH_PLAYER (player, table->state)
        idlest = player->idle > idlest->idle ? player : idlest;
    return is_idle(idlest, idle_s) ? idlest->player : NO_SEAT;
}

Headcount table_headcount(const Table *table, uint32_t idle_s)
{
    Headcount heads = {.free = table->seats};
    EACH_PLAYER (player, table->state) {
        bool is_bot = table->holders[player->player].occupant == OCCUPANT_BOT;
        heads.bots += is_bot;
        heads.people += !is_bot;
        heads.free -= !is_bot && !is_idle(player, idle_s);
    }
    return heads;
}
