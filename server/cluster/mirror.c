#include "server/cluster/mirror.h"

#include "proto/json/json_keys.h"
#include "server/audience/broadcast.h"
#include "server/audience/viewer.h"
#include "server/audience/welcome.h"
#include "server/base/allocate.h"
#include "server/hub/admission.h"

Mirror *mirror_open(Directory *directory, const char *name, void *remote, double now_ms)
{
    Mirror *mirror = allocate(sizeof *mirror);
    text_copy(mirror->name, sizeof mirror->name, name);
    mirror->directory = directory;
    mirror->remote = remote;
    mirror->audience = hub_open_mirror(directory->hub, name, mirror, now_ms);
    list_init(&mirror->tunnels);
    list_init(&mirror->node);
    list_append(&directory->mirrors, &mirror->node);
    return mirror;
}

void mirror_cut_tunnels(Mirror *mirror, double now_ms)
{
    LIST_EACH (node, &mirror->tunnels)
        session_close(LIST_ITEM(node, SessionRoute, tunneller)->session, CLOSE_RECONNECT,
                      close_code_reason(CLOSE_RECONNECT), now_ms);
}

void mirror_close(void *self, double now_ms)
{
    Mirror *mirror = self;
    mirror_cut_tunnels(mirror, now_ms);
    mirror->directory->def.mirror_closed(mirror->remote);
    list_remove(&mirror->node);
    free(mirror);
}

static SessionRoute *open_tunnel(Mirror *mirror, Session *session, double now_ms)
{
    Directory *directory = mirror->directory;
    SessionRoute *route = route_of(directory, session);
    route->mirror = mirror;
    route->tunnel = directory->def.open_tunnel(mirror->remote, session);
    list_append(&mirror->tunnels, &route->tunneller);
    hub_hold_room(directory->hub, mirror->name, ++mirror->tunnel_count, now_ms);
    return route;
}

void mirror_close_tunnel(Session *session, double now_ms)
{
    SessionRoute *route = *session_route(session);
    Mirror *mirror = route != NULL ? route->mirror : NULL;
    if (mirror == NULL)
        return;
    mirror->directory->def.close_tunnel(route->tunnel);
    route->mirror = NULL;
    list_remove(&route->tunneller);
    viewer_leave_tunnel(session_viewer(session));
    hub_hold_room(mirror->directory->hub, mirror->name, --mirror->tunnel_count, now_ms);
}

/* Such a join skips admission here. The owner checks the token, and applies its own admission. */
static bool may_be_returning(const Mirror *mirror, const Session *session, const JoinMessage *join)
{
    bool brings_key = join->host_token != NULL && join->host_token[0] != '\0' &&
                      audience_traits(mirror->audience).has_hosts;
    return session_def(session).inside || brings_key || (join->token != NULL && !join->spectator);
}

bool mirror_forward(Directory *directory, Session *session, const ClientMessage *message,
                    Bytes bytes, bool is_text, double now_ms)
{
    if (message->type == MESSAGE_CHEER || message->type == MESSAGE_VOTE)
        return false;
    SessionRoute *route = *session_route(session);
    if (route == NULL || route->mirror == NULL) {
        const JoinMessage *join = &message->join;
        Mirror *mirror = message->type == MESSAGE_JOIN
                             ? hub_find_mirror(directory->hub, session_def(session).room)
                             : NULL;
        if (mirror == NULL ||
            (join->spectator && !audience_traits(mirror->audience).vets_spectators))
            return false;
        if (!may_be_returning(mirror, session, join) && !admission_check(session, join, now_ms))
            return true;
        route = open_tunnel(mirror, session, now_ms);
    }
    directory->def.send_to_owner(route->tunnel, bytes, is_text);
    if (message->type != MESSAGE_LEAVE)
        return true;
    mirror_close_tunnel(session, now_ms);
    return false;
}

void mirror_deliver(Session *session, Bytes message)
{
    const SessionRoute *route = *session_route(session);
    cJSON *json = cJSON_ParseWithLength((const char *)message.data, message.size);
    const char *type = json_member_text(json, "type");
    if (type != NULL && string_equal(type, "welcome")) {
        session_enter(session);
        viewer_follow_welcome(session_viewer(session), route->mirror->audience, json);
        return;
    }
    if (type != NULL && string_equal(type, "party"))
        broadcast_relay_notice(session_viewer(session), message);
    else
        viewer_send_text(session_viewer(session), message);
    cJSON_Delete(json);
}
