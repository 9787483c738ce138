#include "server/hub/party/dealer.h"

#include <string.h>

#include "server/hub/knowledge.h"
#include "server/hub/replies.h"
#include "server/hub/room.h"
#include "server/party/heats.h"
#include "server/party/party.h"

static Bytes find_content(const Hub *hub, const Round *round)
{
    if (round->levels[0] == '\0' || hub->def.find_content == NULL)
        return (Bytes){0};
    return hub->def.find_content(hub->def.context, round->world, round->levels);
}

Denial dealer_check_plan(void *hub, const PartyPlan *plan)
{
    for (const Round *round = plan->rounds; round < plan->rounds + plan->count; round++) {
        if (round->levels[0] != '\0' && find_content(hub, round).size == 0)
            return deny("unknown_levels", "There is no such level set. /api/levels lists them.");
    }
    return (Denial){0};
}

/* A level set that has gone since the party was planned leaves the world's default. */
static RoomImage image_of_round(const Hub *hub, const Party *party, const Setup *setup)
{
    const Round *round = party_round(party);
    RoomImage image = {.world = round->world,
                       .setup = setup,
                       .content = find_content(hub, round),
                       .options = {.seats = round->seats, .skill = party->options.skill}};
    if (image.content.size > 0)
        text_copy(image.options.levels, sizeof image.options.levels, round->levels);
    image.options.levels_size = (uint32_t)strlen(image.options.levels);
    return image;
}

/* Until play begins, the bots are seated anew around whoever has come or gone. */
static void follow_bots(const Party *party, Game *game, bool reseated)
{
    uint32_t bots = heats_bots(party);
    game->options.skill = party->options.skill;
    if (!reseated && bots == game->options.bots)
        return;
    game->options.bots = bots;
    game->seats_changed = true;
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        if (game->holders[seat].occupant == OCCUPANT_BOT)
            game_vacate(game, seat);
    }
}

/* True if the seat has changed hands. */
static bool follow_seat(Room *room, int seat)
{
    Game *game = room->game;
    const Party *party = room->hosting->party;
    const Guest *guest = heats_guest_in_seat(party, (uint32_t)seat);
    uint32_t *holder = &room->hosting->seat_guests[seat];
    bool changed = *holder != (guest != NULL ? guest->number : 0);
    *holder = guest != NULL ? guest->number : 0;
    if (guest == NULL) {
        if (changed)
            game_vacate(game, seat);
        return changed;
    }
    if (changed || game->holders[seat].occupant != OCCUPANT_PERSON) {
        bool in_team = round_takes_teams(party_round(party), party->options.teams);
        game_occupy(game, seat, OCCUPANT_PERSON, in_team ? (int)guest->team : NO_TEAM);
    }
    game_name_seat(game, seat, guest->name);
    if (world_player(game->state, seat)->present != guest->connected)
        game_set_present(game, seat, guest->connected);
    return changed;
}

void dealer_follow_seats(Room *room)
{
    const Party *party = room->hosting->party;
    RoomOptions *options = &room->game->options;
    options->listed = party->options.listed;
    text_copy(options->title, sizeof options->title, party->options.title);
    options->title_size = (uint32_t)strlen(options->title);
    if (room->hosting->deal != party->deal)
        return;
    bool reseated = false;
    for (int seat = 0; seat < (int)options->seats; seat++)
        reseated |= follow_seat(room, seat);
    if (party->ticks_played > 0)
        return;
    follow_bots(party, room->game, reseated);
    /* So that a checkpoint's state has everyone in their team. */
    if (reseated)
        rewind_settle(&room->game->past, room->game->state);
}

void dealer_open(Hub *hub, Room *room, uint64_t fence)
{
    const Party *party = room->hosting->party;
    Setup setup = round_setup(party_round(party), party->options.teams);
    RoomImage image = image_of_round(hub, party, &setup);
    image.fence = fence;
    room->hosting->deal = party->deal;
    room_start_game(hub, room, image, party_game_seed(party));
}

static int seat_of(const Hosting *hosting, uint32_t guest)
{
    for (int seat = 0; seat < MAX_SEATS && guest != 0; seat++) {
        if (hosting->seat_guests[seat] == guest)
            return seat;
    }
    return NO_SEAT;
}

void dealer_place(Hub *hub, Room *room, Attendance *attendance, const char *reason)
{
    Session *session = attendance->session;
    if (session->seat != NO_SEAT)
        room->seated[session->seat] = NULL;
    session->seat = seat_of(room->hosting, attendance->guest);
    session->tightest_tick = 0;
    uint32_t rate = attendance->rate;
    if (session->seat != NO_SEAT)
        room->seated[session->seat] = session;
    else if (attendance->guest != 0 && rate > DEFAULT_SPECTATOR_RATE)
        rate = DEFAULT_SPECTATOR_RATE;
    room_admit(hub, room, session, session->seat != NO_SEAT ? ROLE_PLAYER : ROLE_SPECTATOR, rate);
    reply_welcome(hub, session, reason);
}

/* The host may have chosen other games since a guest came. */
static void turn_away_the_unable(Hub *hub, Room *room, double now_ms)
{
    const World *world = party_round(room->hosting->party)->world;
    LIST_EACH (node, &room->hosting->attendances) {
        Session *session = ATTENDANCE_OF(node)->session;
        if (ATTENDANCE_OF(node)->guest != 0 && !session_check_world(hub, session, world, false)) {
            room->kind->part(hub, session, true, now_ms);
            room_dismiss(hub, session, now_ms);
        }
    }
}

static void deal(Hub *hub, Room *room, double now_ms)
{
    Hosting *hosting = room->hosting;
    const Party *party = hosting->party;
    turn_away_the_unable(hub, room, now_ms);
    Setup setup = round_setup(party_round(party), party->options.teams);
    room_deal(hub, room, image_of_round(hub, party, &setup), party_game_seed(party));
    hosting->deal = party->deal;
    memory_clear(hosting->seat_guests, sizeof hosting->seat_guests);
    dealer_follow_seats(room);

    /* A player is welcomed even to the same seat, for their input begins anew. */
    LIST_EACH (node, &hosting->attendances) {
        Attendance *attendance = ATTENDANCE_OF(node);
        const Session *session = attendance->session;
        if (session->role == ROLE_PLAYER || seat_of(hosting, attendance->guest) != NO_SEAT ||
            session->world_version != room->world_version)
            dealer_place(hub, room, attendance, "round");
    }
}

static void follow(Hub *hub, Room *room, double now_ms)
{
    Hosting *hosting = room->hosting;
    if (hosting->deal != hosting->party->deal)
        deal(hub, room, now_ms);
    if (hosting->followed_revision == hosting->party->revision)
        return;
    hosting->followed_revision = hosting->party->revision;
    dealer_follow_seats(room);
    room_note_change(hub, room);
}

/* A world with no clock does not say when its countdown ends, so there a point counts as play. */
static bool play_has_begun(const Room *room)
{
    const WorldBase *base = room->game->state;
    if (room->game->world->seconds > 0)
        return world_ticks_played(base) > 0;
    bool begun = room->hosting->party->ticks_played > COUNTDOWN_TICKS;
    for (uint32_t i = 0; i < base->player_count; i++)
        begun |= base->players[i].score > 0;
    return begun;
}

const GameResult *dealer_finish(Hub *hub, Room *room, bool cut_short)
{
    bool unplayed = cut_short && !play_has_begun(room);
    if (unplayed)
        room->game_id[0] = '\0';
    room_finish(hub, room, cut_short);
    room->result->unplayed = unplayed;
    return room->result;
}

void dealer_hand_in(Hub *hub, Room *room)
{
    Party *party = room->hosting->party;
    if (party->closing == CLOSING_NOTHING)
        return;
    const Game *game = room->game;
    bool cut_short = round_ticks_left(party_round(party), game->state, party->ticks_played) > 0;
    party_take_result(party, dealer_finish(hub, room, cut_short));
}

/* Whether the heat seems to be over, but a late input could still change how it ended. */
static bool awaits_final_word(const Room *room)
{
    const Party *party = room->hosting->party;
    const Game *game = room->game;
    return party->phase == PARTY_PLAY && !rewind_is_at_rest(&game->past) &&
           round_ticks_left(party_round(party), game->state, party->ticks_played) == 0;
}

void dealer_tick(Hub *hub, Room *room, double now_ms)
{
    Party *party = room->hosting->party;
    follow(hub, room, now_ms);
    /* A game that has its result is over, even if a pause or a crash came before the party heard.
     */
    if (party->phase == PARTY_PLAY && room->result != NULL)
        party_close(party, CLOSING_HEAT);
    dealer_hand_in(hub, room);
    if (awaits_final_word(room)) {
        /* A game that is over stands still by its own rules, and goes on if that is undone. */
        room->game->held |= !world_outcome(room->game->world, room->game->state).over;
        return;
    }
    bool steps = party_tick(party, room->game->state);
    dealer_hand_in(hub, room);
    follow(hub, room, now_ms);

    Game *game = room->game;
    if (steps && party->ticks_played == 1)
        room_begin_game(hub, room);
    else if (steps && game->held)
        world_resume(game->world, game->state);
    game->held = !steps;
}
