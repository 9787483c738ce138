#include "tests/support/test_hub.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/random.h"
#include "common/worlds.h"
#include "server/base/allocate.h"
#include "server/room/saving.h"
#include "tests/support/test.h"

static cJSON *parse(Bytes message)
{
    cJSON *json = cJSON_ParseWithLength((const char *)message.data, message.size);
    assert_non_null(json);
    return json;
}

static void deliver(void *link, Bytes message)
{
    Peer *peer = link;
    assert_int_equal(peer->close_code, 0);
    cJSON *json = parse(message);
    if (strcmp(json_string(json, "type"), "snapshot") != 0) {
        cJSON_AddItemToArray(peer->inbox, json);
        peer->inbox_bytes += message.size;
        return;
    }
    cJSON_Delete(peer->snapshot);
    peer->snapshot = json;
    peer->messages++;
}

static bool offer(void *link, Bytes message, bool is_text)
{
    Peer *peer = link;
    if (peer->backed_up)
        return false;
    if (is_text) {
        deliver(peer, message);
        return true;
    }
    message.size = peer->blind ? 0 : message.size;
    for (Record record; record_take(&message, &record);) {
        assert_int_not_equal(decoder_read(peer->decoder, record, WORLDS), DECODED_ERROR);
        if (record.kind == RECORD_NOTE && record.body.data[0] == NOTE_PONG)
            deliver(peer, (Bytes){record.body.data + 1, record.body.size - 1});
        peer->deltas += record.kind == RECORD_DELTA;
        peer->keyframes += record.kind == RECORD_KEYFRAME;
    }
    assert_int_equal(message.size, 0);
    peer->messages++;
    rig_spend(peer->rig, peer->rig->send_cost_ms);
    return true;
}

static void ping(void *link)
{
    ((Peer *)link)->pinged = true;
}

static void close_link(void *link, CloseCode code, const char *reason __attribute__((unused)))
{
    Peer *peer = link;
    assert_int_equal(peer->close_code, 0);
    peer->close_code = (int)code;
}

static void fill_randomly(void *context, void *bytes, size_t size)
{
    Rig *rig = context;
    for (size_t i = 0; i < size; i++)
        ((uint8_t *)bytes)[i] = (uint8_t)random_bits(1, 0, rig->draws++);
}

static Bytes find_content(void *context, const World *world __attribute__((unused)),
                          const char *name __attribute__((unused)))
{
    return ((Rig *)context)->levels;
}

static void refused(void *context, Refusal reason, const char *address __attribute__((unused)))
{
    ((Rig *)context)->refusals[reason]++;
}

static double cpu_ms(void *context)
{
    return ((Rig *)context)->cpu_ms;
}

Rig *rig_create(Limits limits)
{
    Rig *rig = allocate(sizeof *rig);
    rig->now_ms = 1000;
    rig->hub = hub_create(&(HubDef){.transport = {offer, deliver, ping, close_link},
                                    .limits = limits,
                                    .context = rig,
                                    .random = fill_randomly,
                                    .find_content = find_content,
                                    .refused = refused,
                                    .cpu_ms = cpu_ms});
    return rig;
}

void rig_destroy(Rig *rig)
{
    hub_destroy(rig->hub);
    if (rig->directory != NULL)
        directory_destroy(rig->directory);
    for (size_t i = 0; i < rig->peer_count; i++) {
        cJSON_Delete(rig->peers[i].inbox);
        cJSON_Delete(rig->peers[i].snapshot);
        free(rig->peers[i].decoder);
    }
    free(rig);
}

static void update(Rig *rig)
{
    rig->now_ms = fmax(rig->now_ms, hub_deadline(rig->hub));
    hub_update(rig->hub, rig->now_ms);
    while (hub_serve(rig->hub, rig->now_ms) && rig->now_ms < hub_deadline(rig->hub))
        continue;
    for (size_t i = 0; i < rig->peer_count; i++) {
        Peer *peer = &rig->peers[i];
        if (peer->close_code != 0)
            peer_hang_up(peer);
        else if (peer->pinged && !peer->deaf && peer->session != NULL)
            hub_heard(peer->session, rig->now_ms);
        peer->pinged = false;
    }
}

void rig_run(Rig *rig, double duration_ms)
{
    double end_ms = rig->now_ms + duration_ms;
    while (rig->now_ms <= end_ms && hub_deadline(rig->hub) <= end_ms)
        update(rig);
    rig->now_ms = fmax(rig->now_ms, end_ms);
}

void rig_run_ticks(Rig *rig, int ticks)
{
    for (int i = 0; i < ticks; i++)
        update(rig);
}

Peer *rig_open(Rig *rig, SessionDef def)
{
    assert_true(rig->peer_count < MAX_RIG_PEERS);
    Peer *peer = &rig->peers[rig->peer_count++];
    *peer = (Peer){.rig = rig, .inbox = cJSON_CreateArray()};
    if (def.binary)
        peer->decoder = allocate(sizeof *peer->decoder);
    def.link = peer;
    peer->session = hub_open(rig->hub, &def, rig->now_ms);
    return peer;
}

static Peer *join(Peer *peer, const char *keys)
{
    peer_send(peer, "{'type':'join'%s%s}", keys[0] != '\0' ? "," : "", keys);
    return peer;
}

Peer *rig_join(Rig *rig, const char *room, const char *keys)
{
    return join(rig_open(rig, (SessionDef){.room = room}), keys);
}

Peer *rig_join_binary(Rig *rig, const char *room, const char *keys)
{
    return join(rig_open(rig, (SessionDef){.room = room, .binary = true}), keys);
}

void peer_send(Peer *peer, const char *format, ...)
{
    char text[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    for (char *quote; (quote = strchr(text, '\'')) != NULL;)
        *quote = '"';
    hub_receive(peer->rig->hub, peer->session, bytes_of_string(text), true, peer->rig->now_ms);
}

void peer_hang_up(Peer *peer)
{
    if (peer->session != NULL)
        hub_closed(peer->rig->hub, peer->session, peer->rig->now_ms);
    peer->session = NULL;
}

static bool is_of_type(const cJSON *message, const char *type)
{
    return strcmp(json_string(message, "type"), type) == 0;
}

const cJSON *peer_last(const Peer *peer, const char *type)
{
    const cJSON *last = NULL;
    for (const cJSON *message = peer->inbox->child; message != NULL; message = message->next)
        last = is_of_type(message, type) ? message : last;
    return last;
}

int peer_count(const Peer *peer, const char *type)
{
    int count = 0;
    for (const cJSON *message = peer->inbox->child; message != NULL; message = message->next)
        count += is_of_type(message, type);
    return count;
}

const char *peer_error(const Peer *peer)
{
    const cJSON *error = peer_last(peer, "error");
    return error != NULL && error->next == NULL ? json_string(error, "code") : "";
}

const cJSON *json_at(const cJSON *json, const char *path)
{
    for (const char *rest = path; *rest != '\0';) {
        char key[32];
        size_t length = strcspn(rest, ".");
        snprintf(key, sizeof key, "%.*s", (int)length, rest);
        json = cJSON_IsArray(json) ? cJSON_GetArrayItem(json, (int)strtol(key, NULL, 10))
                                   : cJSON_GetObjectItemCaseSensitive(json, key);
        rest += length + (rest[length] == '.');
    }
    if (json == NULL)
        fail_msg("there is no %s", path);
    return json;
}

double json_number(const cJSON *json, const char *path)
{
    const cJSON *value = json_at(json, path);
    return cJSON_IsBool(value) ? cJSON_IsTrue(value) : cJSON_GetNumberValue(value);
}

const char *json_string(const cJSON *json, const char *path)
{
    return cJSON_GetStringValue(json_at(json, path));
}

void *rig_state(Rig *rig, const char *room)
{
    return (void *)room_image(hub_find_room(rig->hub, room)).state;
}

Rig *rig_restart(Rig *rig, const char *name)
{
    Room *room = hub_find_room(rig->hub, name);
    Buffer space = {0};
    table_settle(room_table(room, 0));
    RoomImage image = room_save(room, &space);
    Rig *next = rig_create(DEFAULT_LIMITS);
    next->draws = rig->draws;
    assert_null(hub_restore(next->hub, &image, next->now_ms));
    buffer_free(&space);
    rig_destroy(rig);
    return next;
}

const char *peer_token(const Peer *peer)
{
    return json_string(peer_last(peer, "welcome"), "token");
}

const char *peer_role(const Peer *peer)
{
    return json_string(peer_last(peer, "welcome"), "role");
}
