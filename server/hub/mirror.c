#include "server/hub/mirror.h"

#include "server/hub/admission.h"
#include "server/hub/lookup.h"
#include "server/hub/session.h"

void mirror_cut_tunnels(Hub *hub, Room *room, double now_ms)
{
    LIST_EACH (node, &room->tunnels) {
        session_close(hub, LIST_ITEM(node, Session, tunneller), CLOSE_RECONNECT,
                      "the room has moved", now_ms);
    }
}

void mirror_end(Hub *hub, Room *room, double now_ms)
{
    mirror_cut_tunnels(hub, room, now_ms);
    hub->directory.mirror_closed(room->mirror);
    room->mirror = NULL;
    /* The cheers go on from where they were, and the votes are cast again. */
    room->tally = room->shown;
    room->tally.ballot = room->tally.rounds = 0;
    memory_clear(room->tally.votes, sizeof room->tally.votes);
    LIST_EACH (node, &room->members)
        LIST_ITEM(node, Session, member)->voice = (TallyVoice){0};
}

/* Sends a message to the owner if it concerns a seat. True if nothing is left to do here. */
static bool forward(Hub *hub, Session *session, const ClientMessage *message, Bytes bytes,
                    bool is_text)
{
    bool is_join = message->type == MESSAGE_JOIN;
    if (message->type == MESSAGE_CHEER || message->type == MESSAGE_VOTE)
        return false;
    if (session->tunnel == NULL) {
        if (!is_join || !admission_allows(hub, session, &message->join))
            return false;
        /* Only the owner knows whom a party lets in. */
        Room *room = name_map_find(&hub->rooms_by_name, session->room_name);
        if (room == NULL || room->game != NULL || (message->join.spectator && !room->hosted))
            return false;
        session->tunnel =
            hub->directory.open_tunnel(room->mirror, session, session->address, session->exempt);
        list_append(&room->tunnels, &session->tunneller);
    }
    hub->directory.send_to_owner(session->tunnel, bytes, is_text);
    if (message->type != MESSAGE_LEAVE)
        return true;
    session_close_tunnel(hub, session);
    return false;
}

bool mirror_diverts(Hub *hub, Session *session, const ClientMessage *message, Bytes bytes,
                    bool is_text)
{
    if (lookup_hold(hub, session, bytes, is_text))
        return true;
    if (message->fault != NULL)
        return false;
    return (message->type == MESSAGE_JOIN && lookup_begin(hub, session, bytes)) ||
           forward(hub, session, message, bytes, is_text);
}
