#include "server/hub/directory.h"

#include "server/base/allocate.h"
#include "server/base/json_print.h"
#include "server/hub/broadcast.h"
#include "server/hub/dispatch.h"
#include "server/hub/lobby.h"
#include "server/hub/lookup.h"
#include "server/hub/mirror.h"
#include "server/hub/room.h"
#include "server/hub/session.h"

void hub_set_directory(Hub *hub, const Directory *directory)
{
    hub->directory = *directory;
}

void hub_settle(Hub *hub, const char *name, Verdict verdict, uint64_t fence, double now_ms)
{
    lookup_settle(hub, name, verdict == VERDICT_HERE, fence, dispatch_message, now_ms);
}

void hub_evict(Hub *hub, Room *room, double now_ms)
{
    room_cut_tunnels(hub, room, now_ms);
    LIST_EACH (node, &room->members) {
        session_close(hub, LIST_ITEM(node, Session, member), CLOSE_RECONNECT, "the room has moved",
                      now_ms);
    }
    room_close(hub, room, false);
}

void hub_list_remote_rooms(Hub *hub, const RoomSummary *rooms, size_t count)
{
    Lobby *lobby = &hub->lobby;
    lobby->remote = reallocate(lobby->remote, count * sizeof *rooms);
    if (count > 0)
        memcpy(lobby->remote, rooms, count * sizeof *rooms);
    lobby->remote_count = count;
    lobby->fresh = false;
}

bool room_summary(const Room *room, RoomSummary *summary)
{
    return lobby_summarise(room, summary);
}

Session *hub_open_proxy(Hub *hub, const SessionDef *def, const Transport *transport, double now_ms)
{
    Session *session = hub_open(hub, def, now_ms);
    session->transport = transport;
    session->proxy = true;
    return session;
}

bool session_needs_tunnel(const Session *session)
{
    bool is_guessing = session->room == NULL && session->wrong_passwords > 0;
    return session->seat != NO_SEAT || session->attendance != NULL || session->applicant != NULL ||
           is_guessing;
}

bool session_is_binary(const Session *session)
{
    return session->binary;
}

void room_set_remote_audience(Room *room, uint32_t mirrors, uint32_t spectators)
{
    room->mirrors = mirrors;
    room->remote_spectators = spectators;
    if (spectators > 0)
        room->kept_until_tick = 0;
}

void room_listen(Room *room, void (*listener)(void *context, Bytes message), void *context)
{
    room->listener = listener;
    room->listener_context = context;
}

Bytes room_roster(const Room *room, uint32_t *version)
{
    *version = room->roster.version;
    return buffer_bytes(&room->roster.text);
}

Bytes room_news(Room *room, uint32_t *version)
{
    if (*version == room->news_version + 1)
        return (Bytes){0};
    *version = room->news_version + 1;
    room->packed.size = 0;
    Archive archive = {.saved = &room->packed};
    uint32_t note_size = (uint32_t)room->feed.rider_note.size;
    archive_flag(&archive, &room->hosted);
    archive_number(&archive, &room->seats, MAX_SEATS);
    archive_number(&archive, &note_size, MAX_TALLY_NOTE);
    buffer_add(&room->packed, buffer_bytes(&room->feed.rider_note));
    buffer_add(&room->packed, buffer_bytes(&room->notice.text));
    return buffer_bytes(&room->packed);
}

void room_receive_report(Room *room, Bytes report)
{
    if (room->hosted)
        tally_add_share(&room->tally, report);
}

Bytes room_opening(Hub *hub, Room *room)
{
    return feed_binary(&room->feed, (Cursor){0}, hub->scratch);
}

Room *hub_open_mirror(Hub *hub, const char *name, void *mirror, double now_ms)
{
    Room *room = room_open(hub, name, NULL, now_ms);
    room->mirror = mirror;
    return room;
}

bool room_relay(Hub *hub, Room *room, Bytes records, double now_ms)
{
    const World *before = room->feed.decoder != NULL ? room->feed.decoder->world : NULL;
    if (!feed_relay(&room->feed, records, room_backlog_ticks(room)))
        return false;
    room->world_version += room->feed.decoder->world != before;
    broadcast_to_players(hub, room, now_ms);
    return room->feed.history != NULL;
}

void room_relay_roster(Room *room, Bytes text, uint32_t seats)
{
    if (!room->hosted)
        room->seats = seats;
    notice_set(&room->roster, text);
}

void room_relay_news(Room *room, Bytes news)
{
    Archive archive = {.rest = news};
    bool hosted = false;
    uint32_t seats = 0, note_size = 0;
    archive_flag(&archive, &hosted);
    archive_number(&archive, &seats, MAX_SEATS);
    archive_number(&archive, &note_size, MAX_TALLY_NOTE);
    Bytes rest = archive.rest;
    if (archive.failed || note_size > rest.size)
        return;
    room->hosted = hosted;
    room->seats = seats;
    RoomTally tally = {0};
    if (tally_read_note(&tally, (Bytes){rest.data, note_size})) {
        room_show_tally(room, &tally);
        tally_follow_ballot(&room->tally, &tally);
    }
    Bytes notice = {rest.data + note_size, rest.size - note_size};
    if (utf8_valid(notice))
        room_set_notice(room, notice);
}

Bytes room_take_report(Room *room)
{
    uint8_t report[MAX_TALLY_NOTE];
    room->packed.size = 0;
    buffer_add(&room->packed, tally_take_share(&room->tally, report));
    return buffer_bytes(&room->packed);
}

uint32_t room_local_spectators(const Room *room)
{
    return room->spectators;
}

void room_cut_tunnels(Hub *hub, Room *room, double now_ms)
{
    mirror_cut_tunnels(hub, room, now_ms);
}

static bool has_string(const cJSON *object, const char *key, const char *value)
{
    const char *actual = cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(object, key));
    return actual != NULL && strcmp(actual, value) == 0;
}

/* The owner's welcome says how to serve the session from here on. */
static void follow_welcome(Hub *hub, Session *session, cJSON *welcome)
{
    Room *room = name_map_find(&hub->rooms_by_name, session->room_name);
    double rate = cJSON_GetNumberValue(cJSON_GetObjectItemCaseSensitive(welcome, "rate"));
    bool plays = has_string(welcome, "role", "player");
    room_admit(hub, room, session, plays ? ROLE_PLAYER : ROLE_SPECTATOR,
               rate >= 1 && rate <= TICKS_PER_SECOND ? (uint32_t)rate : TICKS_PER_SECOND);
    session->has_own_notice =
        cJSON_HasObjectItem(welcome, "guest") || cJSON_HasObjectItem(welcome, "host_token");
    session->world_version = room->world_version;
    /* The client's page came from this process, whatever release the owner is. */
    cJSON_ReplaceItemInObjectCaseSensitive(welcome, "build", cJSON_CreateString(hub->def.build));
}

void hub_tunnel_delivered(Hub *hub, Session *session, Bytes message)
{
    cJSON *json = cJSON_ParseWithLength((const char *)message.data, message.size);
    if (has_string(json, "type", "welcome")) {
        follow_welcome(hub, session, json);
        char *welcome = json_print(json);
        session->transport->send_reliable(session->link, bytes_of_string(welcome));
        free(welcome);
    } else {
        cJSON_Delete(json);
        session->transport->send_reliable(session->link, message);
    }
}

static const char *reason_for(CloseCode code)
{
    switch (code) {
    case CLOSE_REPLACED: return "the seat was taken back on another connection";
    case CLOSE_KICKED: return "kicked";
    case CLOSE_POLICY: return "too many wrong passwords";
    default: return "the room has moved";
    }
}

void hub_tunnel_closed(Hub *hub, Session *session, CloseCode code, double now_ms)
{
    if (code == CLOSE_NORMAL)
        session_close_tunnel(hub, session);
    else
        session_close(hub, session, code, reason_for(code), now_ms);
}
