#include "server/hub/hosting.h"

#include "common/worlds.h"
#include "server/base/allocate.h"
#include "server/hub/doorkeeping.h"
#include "server/hub/party/dealer.h"
#include "server/hub/party/herald.h"
#include "server/hub/party/reception.h"
#include "server/hub/replies.h"
#include "server/hub/room.h"
#include "server/party/commands.h"
#include "server/party/party.h"
#include "server/party/saving.h"

enum {
    /* Phones lock, and hosts leave to paste the link. */
    KEPT_TICKS = 30 * 60 * TICKS_PER_SECOND,
};

static Hosting *hosting_create(Party *party)
{
    Hosting *hosting = allocate(sizeof *hosting);
    hosting->party = party;
    list_init(&hosting->attendances);
    return hosting;
}

static void free_hosting(Hosting *hosting)
{
    LIST_EACH (node, &hosting->attendances)
        free(ATTENDANCE_OF(node));
    free(hosting->message.for_hosts);
    free(hosting->message.for_others);
    free(hosting->party);
    free(hosting);
}

static void free_room(Room *room)
{
    free_hosting(room->hosting);
}

static void follow_ballot(Room *room)
{
    Party *party = room->hosting->party;
    bool open = party->options.voting && party->phase != PARTY_FINISHED;
    tally_open_ballot(&room->tally, party->ballot, open ? party->options.plan.count : 0);
    memory_copy(party->votes, room->tally.votes, sizeof party->votes);
}

static void tick(Hub *hub, Room *room, double now_ms)
{
    room->dormant = list_is_empty(&room->members) && room->mirrors == 0;
    room->hosting->empty_ticks = room->dormant ? room->hosting->empty_ticks + 1 : 0;
    follow_ballot(room);
    dealer_tick(hub, room, now_ms);
}

static void stepped(Hub *hub, Room *room)
{
    (void)hub;
    follow_ballot(room);
    herald_tick(room);
}

static bool keeps_room(const Room *room)
{
    return room->hosting->empty_ticks < KEPT_TICKS;
}

static void closing(Hub *hub, Room *room)
{
    if (room->game_id[0] != '\0')
        dealer_finish(hub, room, true);
}

static void archive_hosting(Hosting *hosting, Archive *archive)
{
    archive_number(archive, &hosting->empty_ticks, INT32_MAX);
    archive_number(archive, &hosting->deal, UINT32_MAX);
    for (size_t seat = 0; seat < MAX_SEATS; seat++)
        archive_number(archive, &hosting->seat_guests[seat], UINT32_MAX);
}

static void save(Room *room, Archive *archive)
{
    archive_hosting(room->hosting, archive);
    party_save(room->hosting->party, archive->saved);
}

const RoomKind PARTY_ROOM = {
    .join = reception_join,
    .part = reception_part,
    .tick = tick,
    .add_to_welcome = reception_add_to_welcome,
    .keeps_room = keeps_room,
    .save = save,
    .free = free_room,
    .stepped = stepped,
    .closing = closing,
};

/* Whether the game is the one that the party takes it for. */
static bool fits_image(const Hosting *hosting, const RoomImage *image)
{
    const Party *party = hosting->party;
    const Round *round = party_round(party);
    for (uint32_t seat = image->options.seats; seat < MAX_SEATS; seat++) {
        if (hosting->seat_guests[seat] != 0)
            return false;
    }
    if (hosting->deal != party->deal)
        return party->ticks_played == 0;
    return round->world == image->world && round->seats == image->options.seats;
}

struct Hosting *hosting_load(Hub *hub, Archive *archive, const RoomImage *image, double now_ms)
{
    (void)hub, (void)now_ms;
    Hosting *hosting = hosting_create(NULL);
    archive_hosting(hosting, archive);
    const char *fault;
    hosting->party = archive->failed ? NULL : party_load(archive->rest, WORLDS, &fault);
    if (hosting->party != NULL && fits_image(hosting, image))
        return hosting;
    free_hosting(hosting);
    return NULL;
}

static bool read_wish(Hub *hub, Session *session, const JoinMessage *join, PartyWish *wish)
{
    *wish = options_default(WORLDS);
    Denial denial = {0};
    Text fault = TEXT_IN(denial.sentence);
    denial.code = options_read(join->options, WORLDS, wish, &fault);
    if (denial.code == NULL)
        denial = dealer_check_plan(hub, &wish->options.plan);
    if (denial.code == NULL)
        return reception_check_client(hub, session, &wish->options.plan, join->spectator);
    reply_error(hub, session, REFUSAL_BAD_MESSAGE, denial.code, denial.sentence);
    return false;
}

void hosting_open(Hub *hub, Session *session, const JoinMessage *join, uint64_t fence,
                  double now_ms)
{
    PartyWish wish;
    if (!read_wish(hub, session, join, &wish))
        return;
    char salt[TOKEN_SIZE];
    char host_token[TOKEN_SIZE];
    PartyKeys keys = {.salt = salt, .host_token = host_token};
    hub_make_token(hub, salt);
    hub_make_token(hub, host_token);
    hub->def.random(hub->def.context, &keys.seed, sizeof keys.seed);

    Room *room = room_open(hub, session->room_name, session, now_ms);
    room->kind = &PARTY_ROOM;
    room->hosting = hosting_create(party_create(WORLDS, &wish, keys));
    room->hosting->party->results_temporary = hub->def.volatile_storage;
    dealer_open(hub, room, fence);
    JoinMessage as_host = *join;
    as_host.host_token = host_token;
    reception_join(hub, room, session, &as_host, now_ms);
}

void hosting_command(Hub *hub, Session *session, const cJSON *message, double now_ms)
{
    if (session->attendance == NULL || !attendance_hosts(session->attendance)) {
        reply_error(hub, session, REFUSAL_BAD_MESSAGE, "not_host",
                    "Only a party's host can give commands.");
        return;
    }
    if (!doorkeeping_allows_command(hub, session, message))
        return;
    Room *room = session->room;
    char fresh_token[TOKEN_SIZE];
    hub_make_token(hub, fresh_token);
    follow_ballot(room);
    CommandContext context = {.name_characters = hub->def.limits.name_characters,
                              .fresh_token = fresh_token,
                              .check_plan = dealer_check_plan,
                              .context = hub};
    CommandEffect effect = commands_obey(room->hosting->party, message, &context);
    if (effect.denial.code != NULL) {
        reply_error(hub, session, REFUSAL_BAD_MESSAGE, effect.denial.code, effect.denial.sentence);
        return;
    }
    room_note_command(hub, session, room, message);
    dealer_hand_in(hub, room);
    reception_follow_command(hub, room, effect.promoted, fresh_token, now_ms);
    dealer_follow_seats(room);
}

const Party *hosting_party(const Room *room)
{
    return room->hosting != NULL ? room->hosting->party : NULL;
}
