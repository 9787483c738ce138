#include "server/table/table.h"

#include <stdlib.h>

#include "common/text.h"
#include "server/base/allocate.h"
#include "server/base/prefetch.h"
#include "server/table/state.h"

Table *table_create(const TableDef *def)
{
    Table *table = allocate(sizeof *table);
    Rules *rules = table->rules = &table->own_rules;
    rules_start(rules, def->world, def->guard, def->room, def->content);
    table->world = def->world;
    table->state = rules->state;
    table->tick = def->tick;
    table->seats = def->seats;
    table->dealt = table->roster_changed = true;
    table->forgiveness = def->forgiveness;
    table->past = (Rewind){.world = def->world, .rules = rules, .tick = def->tick};
    if (def->is_panel) {
        table->past.mail = allocate(sizeof *table->past.mail);
        if (table->forgiveness.ticks >= def->world->panels->delay)
            table->forgiveness.ticks = def->world->panels->delay - 1;
    }
    if (def->state != NULL) {
        rules->halted |= def->halted;
        rules_restore(rules, def->state);
        return table;
    }
    rules_deal(rules, def->seed, def->setup);
    if (def->is_panel)
        rules_change(rules,
                     &(WorldCall){.kind = CALL_DIVIDE, .crowd = def->crowd, .number = def->number});
    return table;
}

void table_destroy(Table *table)
{
    for (int seat = 0; seat < MAX_SEATS; seat++)
        inputs_clear(&table->inputs[seat]);
    rewind_destroy(&table->past);
    mail_destroy(table->past.mail);
    rules_destroy(table->rules);
    free(table);
}

WorldBase *table_state(const Table *table)
{
    return table->state;
}

Outcome table_outcome(const Table *table, const void *state)
{
    return rules_outcome(table->rules, state != NULL ? state : table->state);
}

uint32_t table_places(const Table *table)
{
    WorldCall call = {.kind = CALL_PLACES, .state = table->state};
    if (!rules_ask(table->rules, &call))
        return table->seats;
    return call.answer < MAX_SEATS ? call.answer : MAX_SEATS;
}

uint32_t table_band(const Table *table)
{
    WorldCall call = {.kind = CALL_BAND, .state = table->state};
    return rules_ask(table->rules, &call) ? call.answer : 0;
}

void table_resume(Table *table)
{
    rules_change(table->rules, &(WorldCall){.kind = CALL_RESUME});
}

bool table_has_failed(const Table *table)
{
    return table->rules->halted;
}

void table_fail(Table *table)
{
    table->rules->halted = true;
}

bool table_take_input(Table *table, int seat, InputMessage message, bool may_forgive)
{
    InputQueue *queue = &table->inputs[seat];
    table->past.stamped |= message.tick != 0;
    /* A press that a held game is waiting for must be seen in the present. */
    bool forgiven = may_forgive && message.tick != 0 &&
                    !(table->held && rewind_is_at_rest(&table->past)) &&
                    !inputs_hold_a_press(queue, message.input, table->tick + 1) &&
                    rewind_forgive(&table->past, seat, message);
    if (forgiven)
        inputs_clear(queue);
    else
        inputs_add(queue, message, table->tick + 1);
    return forgiven;
}

void table_hold(Table *table, bool held)
{
    table->held = held;
}

bool table_is_held(const Table *table)
{
    return table->held;
}

/* A total's low byte is the world's count when it was last read. A rewind may have lowered that. */
static void read_tallies(Table *table)
{
    for (uint32_t i = 0; i < world_tally_count(table->world); i++) {
        EACH_PLAYER (player, table->state) {
            uint32_t *total = &table->holders[player->player].tallies[i];
            uint8_t count = rules_tally(table->rules, i, player->player);
            int64_t now = (int64_t)*total + (int8_t)(count - *total);
            *total = now >= 0 ? (uint32_t)now : count;
        }
    }
}

void table_step(Table *table)
{
    if (table->roster_changed || ((const WorldBase *)table->state)->player_count < table->bots)
        table_fill_with_bots(table);
    rewind_correct(&table->past, table->state);

    table->tick++;
    Stepping how = {.skill = table->skill, .held = table->held};
    uint32_t present = 0;
    EACH_PLAYER (player, table->state) {
        int seat = player->player;
        Input input;
        present |= (uint32_t)player->present << seat;
        if (table->holders[seat].occupant == OCCUPANT_BOT) {
            how.bots |= 1U << seat;
        } else if (inputs_take(&table->inputs[seat], table->tick, &input)) {
            world_set_input(table->state, seat, world_allowed_input(table->world, input));
            rewind_note_input(&table->past, seat);
        }
    }
    bool was_over = world_is_over(table->state);
    rewind_step(&table->past, table->state, how);
    if (!table->held && !was_over && world_in_play(table->state))
        table->played |= present;
    if (table->tick % TICKS_PER_SECOND == 0)
        read_tallies(table);
    if (table->roster_changed)
        rewind_refit(&table->past);
}

Bytes table_parcels_due(const Table *table)
{
    if (table->held || world_is_over(table->state) || table_has_failed(table))
        return (Bytes){0};
    return mail_due(table->past.mail, table->world, table->state);
}

void table_deliver(Table *table, const Parcel *parcel)
{
    if (!table_has_failed(table))
        buffer_add(&table->past.mail->coming, (Bytes){(const uint8_t *)parcel, sizeof *parcel});
}

void table_step_world(Table *table)
{
    rules_change(table->rules, &(WorldCall){.kind = CALL_STEP});
}

TableTick table_end_tick(Table *table)
{
    Rewind *past = &table->past;
    const WorldBase *shown = rules_shown_state(table->rules);
    if (table->dealt)
        rewind_start(past, table->forgiveness, shown, table->tick);
    else
        rewind_keep(past, shown, table->tick);
    TableTick tick = {.world = table->world,
                      .state = shown,
                      .tick = table->tick,
                      .begins_stream = table->dealt,
                      .open_ticks = past->forgiveness.ticks,
                      .patches = buffer_bytes(&past->patches),
                      .roster_changed = table->roster_changed};
    past->patches.size = 0;
    table->dealt = table->roster_changed = false;
    return tick;
}

bool table_is_newly_dealt(const Table *table)
{
    return table->dealt;
}

void table_deal_again(Table *table, uint32_t seed)
{
    WorldBase *base = table->state;
    WorldBase before = *base;
    Setup setup = setup_of(table->world, base);
    rules_deal(table->rules, seed, &setup);
    EACH_PLAYER (was, &before) {
        if (table->holders[was->player].occupant == OCCUPANT_BOT) {
            table->holders[was->player] = (SeatHolder){0};
            continue;
        }
        memory_clear(table->holders[was->player].tallies, sizeof table->holders->tallies);
        rules_change(table->rules,
                     &(WorldCall){.kind = CALL_JOIN, .player = was->player, .team = was->team});
        Player *player = &base->players[world_player_index(base, was->player)];
        player->present = was->present;
        player->idle = was->idle;
        player->input = was->input;
    }
    table->dealt = table->roster_changed = true;
}

void table_begin_game(Table *table, const char *id)
{
    table_settle(table);
    text_copy(table->game_id, sizeof table->game_id, id);
    table->finished = false;
    table->played = 0;
}

const char *table_game_id(const Table *table)
{
    return table_has_failed(table) && !table->finished ? "" : table->game_id;
}

void table_discard_game(Table *table)
{
    table->game_id[0] = '\0';
}

bool table_has_ended(const Table *table)
{
    const Rewind *past = &table->past;
    if (table->finished)
        return false;
    bool is_over = rewind_is_at_rest(past) ? rules_outcome(table->rules, table->state).over
                                           : rewind_was_over(past, rewind_final_tick(past));
    return is_over || table_has_failed(table);
}

bool table_is_finished(const Table *table)
{
    return table->finished;
}

GameResult *table_finish(Table *table, bool abandoned)
{
    table_settle(table);
    table->finished = true;
    read_tallies(table);
    GameResult *result = allocate(sizeof *result);
    result->outcome = rules_outcome(table->rules, table->state);
    if (table_has_failed(table)) {
        table_discard_game(table);
        *result = (GameResult){.world = table->world, .skipped = true, .failed = true};
        return result;
    }
    EACH_LEAVER (leaver, table) {
        result->places[result->count++] = (Placing){.player = leaver->seat,
                                                    .team = leaver->team,
                                                    .score = leaver->score,
                                                    .guest = leaver->guest,
                                                    .bot = leaver->guest == 0,
                                                    .left = true};
    }
    EACH_PLAYER (player, table->state) {
        uint32_t guest = table->holders[player->player].guest;
        bool took_part = (table->played >> player->player & 1) || player->present;
        if (!took_part && player->score == 0)
            continue;
        Placing *row = &result->places[result->count++];
        *row = (Placing){.player = player->player,
                         .team = player->team,
                         .score = player->score,
                         .guest = guest,
                         .bot = guest == 0};
        memory_copy(row->tallies, table->holders[player->player].tallies, sizeof row->tallies);
    }
    Outcome outcome = result->outcome;
    /* A crowd that has reached its goal has won, even if its finale is cut short. */
    result->abandoned = abandoned && !outcome.over && !(outcome.has_goal && outcome.won);
    game_result_place(result, table->world, table->state, table->game_id);
    return result;
}

void table_prefetch(const Table *table)
{
    /* Seats fill from the first, and most games have few. */
    enum {
        SEATS = 4,
    };
    prefetch(table, offsetof(Table, holders) + SEATS * sizeof(SeatHolder));
    prefetch(&table->past, offsetof(Rewind, budgets) + SEATS * sizeof(LateInputBudget));
    prefetch(table->past.ticks, sizeof table->past.ticks);
    prefetch(table->inputs, SEATS * sizeof(InputQueue));
}

void table_prefetch_states(const Table *table, const void *copy, const void *other_copy)
{
    for (int seat = 0; seat < MAX_SEATS && table->holders[seat].occupant != OCCUPANT_NONE; seat++) {
        if (table->inputs[seat].count > 0)
            prefetch(table->inputs[seat].waiting, 1);
    }
    rules_prefetch(table->rules);
    const void *states[] = {table->state, copy, other_copy};
    rewind_prefetch(&table->past, states, COUNT_OF(states));
}
