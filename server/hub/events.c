#include "server/hub/events.h"

#include "server/audience/welcome.h"
#include "server/hub/session.h"
#include "server/room/joining.h"
#include "server/room/room.h"

static void on_moved(void *connection, Placement placement, const char *reason)
{
    Session *session = connection;
    viewer_credentials(session->viewer)->placement = placement;
    viewer_move(session->viewer, reason);
}

static void on_dismissed(void *connection, const Denial *denial, CloseCode code)
{
    Session *session = connection;
    double now_ms = session->hub->updated_ms;
    if (denial != NULL)
        session_refuse(session, code == CLOSE_KICKED ? REFUSAL_OPERATOR : REFUSAL_BAD_MESSAGE,
                       denial->code, denial->sentence);
    session_dismiss(session, now_ms);
    if (code != CLOSE_NORMAL)
        session_close(session, code, close_code_reason(code), now_ms);
}

static void on_promoted(void *connection, const char *host_token)
{
    Session *session = connection;
    text_copy(viewer_credentials(session->viewer)->host_token, TOKEN_SIZE, host_token);
    viewer_move(session->viewer, "promoted");
}

static void on_queued(void *connection, uint32_t place)
{
    viewer_send_queue_place(((Session *)connection)->viewer, place);
}

static void on_finished(Room *room, uint32_t table, const GameResult *result)
{
    (void)table;
    const HubRoom *owner = room_owner(room);
    EACH_OBSERVER (observer, owner->hub, finished)
        observer->finished(observer->context, attachment_of(owner, observer), room, result);
}

static void on_changed(Room *room)
{
    const HubRoom *owner = room_owner(room);
    owner->hub->lobby.fresh = false;
    EACH_OBSERVER (observer, owner->hub, changed)
        observer->changed(observer->context, attachment_of(owner, observer), room);
}

static void on_renamed(Room *room, uint32_t guest, const char *name)
{
    const HubRoom *owner = room_owner(room);
    EACH_OBSERVER (observer, owner->hub, renamed)
        observer->renamed(observer->context, attachment_of(owner, observer), room, guest, name);
}

const RoomListener HUB_ROOM_LISTENER = {on_moved,    on_dismissed, on_promoted, on_queued,
                                        on_finished, on_changed,   on_renamed};

void events_follow_command(HubRoom *room)
{
    LIST_EACH (node, &room->members) {
        Session *session = LIST_ITEM(node, Session, member);
        char *token = viewer_credentials(session->viewer)->host_token;
        if (token[0] != '\0' && !room_knows_host(room->room, token)) {
            token[0] = '\0';
            viewer_move(session->viewer, "demoted");
        }
    }
    audience_flush(room->audience);
}
