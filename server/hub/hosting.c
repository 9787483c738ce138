#include "server/hub/hosting.h"

#include "server/hub/replies.h"

const RoomKind PARTY_ROOM;

void hosting_open(Hub *hub, Session *session, const JoinMessage *join, uint64_t fence,
                  double now_ms)
{
    (void)join, (void)fence, (void)now_ms;
    reply_error(hub, session, REFUSAL_BAD_MESSAGE, "unsupported", "This server has no parties.");
}

struct Hosting *hosting_load(Hub *hub, Archive *archive, const RoomImage *image, double now_ms)
{
    (void)hub, (void)archive, (void)image, (void)now_ms;
    return NULL;
}

void hosting_command(Hub *hub, Session *session, const cJSON *message, double now_ms)
{
    (void)hub, (void)session, (void)message, (void)now_ms;
}
