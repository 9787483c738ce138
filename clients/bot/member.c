#include "clients/bot/member.h"

#include <cJSON.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "clients/native/answer.h"
#include "clients/native/program.h"
#include "common/worlds.h"

enum {
    RETRY_MS = 1000
};

bool member_is_player(const Member *member)
{
    return member->number < member->venue->options->players;
}

/* It decodes nothing, so it can watch any game that this build has. */
static void send_spectator_join(Member *member)
{
    const Options *options = member->venue->options;
    cJSON *join = must_have(cJSON_CreateObject());
    cJSON_AddStringToObject(join, "type", "join");
    cJSON_AddStringToObject(join, "role", "spectator");
    if (member->world) {
        cJSON_AddStringToObject(join, "world", member->world);
        cJSON_AddRawToObject(join, "options", options->room_options.text);
    }
    if (options->password)
        cJSON_AddStringToObject(join, "password", options->password);
    cJSON *known = cJSON_AddArrayToObject(join, "knows");
    cJSON_AddItemToArray(known, cJSON_CreateString("party"));
    for (const World *const *world = WORLDS; *world; world++)
        cJSON_AddItemToArray(
            known, cJSON_CreateString(sentence_of("%s/%s", (*world)->name, (*world)->mode).text));
    char *text = must_have(cJSON_PrintUnformatted(join));
    connection_send(member->connection, bytes_of_string(text), true);
    cJSON_free(text);
    cJSON_Delete(join);
}

static void on_opened(void *owner)
{
    Member *member = owner;
    member->venue->reached = true;
    member->meter = (Meter){0};
    if (member->connection)
        send_spectator_join(member);
}

/* A player's core tries again by itself, and a spectator does in member_update. */
static void go_away(Member *member)
{
    if (member->state != MEMBER_REFUSED)
        member->state = MEMBER_AWAY;
    connection_close(member->connection);
    member->connection = NULL;
    member->retry_ms = monotonic_ms() + RETRY_MS + random_seed() % RETRY_MS;
}

static void note_error(Member *member, const char *code, const char *message)
{
    /* A room that was there is for its players to open again, as only they know what it held. */
    bool is_missing = strcmp(code, "no_such_room") == 0;
    if (is_missing && !member->world && !member->was_placed) {
        member->needs_world = true;
        return;
    }
    tally_problem(&member->venue->tally, code, message);
    if (member->state == MEMBER_PLACED && strcmp(code, "kicked") != 0)
        return;
    if (is_missing || strcmp(code, "server_full") == 0 || strcmp(code, "unavailable") == 0)
        go_away(member);
    else
        member->state = MEMBER_REFUSED;
}

static void read_text(Member *member, Bytes text)
{
    cJSON *message = answer_parse(text);
    const char *type = answer_string(message, "type");
    if (strcmp(type, "welcome") == 0) {
        /* A party's guest has its place between heats too. */
        bool seated = strcmp(answer_string(message, "role"), "player") == 0 ||
                      cJSON_HasObjectItem(message, "guest");
        member->state = seated == member_is_player(member) ? MEMBER_PLACED : MEMBER_REFUSED;
        member->was_placed = true;
    } else if (strcmp(type, "error") == 0) {
        note_error(member, answer_string(message, "code"), answer_string(message, "message"));
    }
    cJSON_Delete(message);
}

static void on_received(void *owner, Bytes message, bool is_text)
{
    Member *member = owner;
    RunTally *tally = &member->venue->tally;
    Traffic *traffic = member_is_player(member) ? &tally->players : &tally->spectators;
    if (is_text) {
        read_text(member, message);
    } else if (member->state == MEMBER_PLACED &&
               !traffic_count(traffic, &member->meter, message, monotonic_ms())) {
        tally_problem(tally, "bad_stream", "The server sent snapshots that cannot be read.");
        member->state = MEMBER_REFUSED;
    }
}

static void on_closed(void *owner, int code, Failure failure)
{
    (void)code;
    Member *member = owner;
    Venue *venue = member->venue;
    if (member->state == MEMBER_PLACED)
        venue->tally.drops++;
    if (failure.kind != FAILURE_NONE) {
        venue->failure = failure;
        tally_problem(&venue->tally, failure_is_crowding(failure) ? "turned_away" : "unreachable",
                      failure_describe(failure, &venue->options->address).text);
    }
    member->connection = NULL;
    go_away(member);
}

static const ConnectionHandlers HANDLERS = {on_opened, on_received, on_closed};

static void connect_member(Member *member)
{
    const Options *options = member->venue->options;
    WebAddress address = options_room(options, member->room);
    if (!member->remote) {
        address.watch = true;
        connection_close(member->connection);
        ConnectionDef def = {.address = &address, .handlers = &HANDLERS, .owner = member};
        member->connection = connection_open(member->venue->network, &def);
        return;
    }
    char name[NAME_SIZE];
    snprintf(name, sizeof name, "%.200s %d", options->name, member->number + 1);
    remote_connect(member->remote, &address,
                   (ClientDef){.name = name,
                               .world = member->world,
                               .options = options->room_options.text,
                               .password = options->password});
    client_use_bot(member->remote->client, options->skill);
}

void member_start(Member *member, Venue *venue, int room, int number)
{
    *member =
        (Member){.venue = venue, .room = room, .number = number, .world = venue->options->world};
    if (member_is_player(member)) {
        member->remote = must_have(malloc(sizeof *member->remote));
        remote_create(member->remote, venue->network);
        member->remote->observer = &HANDLERS;
        member->remote->observer_context = member;
    }
    connect_member(member);
}

static void play(Member *member, double now_ms)
{
    RunTally *tally = &member->venue->tally;
    const Frame *frame = client_advance(member->remote->client, now_ms);
    if (frame->link == LINK_LIVE && frame->round_trip_ms > 0)
        histogram_add(&tally->round_trips, frame->round_trip_ms);
    for (uint32_t i = 0; i < frame->standing_count; i++)
        if (frame->standings[i].player == frame->me &&
            frame->standings[i].score > member->best_score)
            member->best_score = frame->standings[i].score;

    /* The core closes a link that has gone silent or makes no sense, and the socket says nothing.
     */
    if (frame->link == LINK_RECONNECTING && member->state == MEMBER_PLACED &&
        !member->remote->connection) {
        tally->drops++;
        member->state = MEMBER_AWAY;
    } else if (frame->link == LINK_FAILED && member->state != MEMBER_REFUSED) {
        tally_problem(tally, frame->problem_code, frame->problem);
        member->state = MEMBER_REFUSED;
    }
    remote_flush(member->remote);
}

void member_update(Member *member, double now_ms)
{
    if (member->needs_world) {
        member->needs_world = false;
        member->world = member->venue->options->new_world;
        connect_member(member);
    } else if (member->remote) {
        play(member, now_ms);
    } else if (!member->connection && member->state == MEMBER_AWAY && now_ms >= member->retry_ms) {
        connect_member(member);
    }
}

void member_stop(Member *member)
{
    /* Else the room would be kept for a while, in case this was a projector that reloads. */
    if (member->connection && member->state == MEMBER_PLACED)
        connection_send(member->connection, bytes_of_string("{\"type\":\"leave\"}"), true);
    connection_close(member->connection);
    if (member->remote)
        remote_destroy(member->remote);
    free(member->remote);
}
