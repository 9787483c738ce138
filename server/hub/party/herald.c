#include "server/hub/party/herald.h"

#include "server/hub/room.h"
#include "server/party/message.h"

enum {
    /* Changes are gathered for so long, and a tick longer for each few guests. */
    GATHER_TICKS = 6,
    GUESTS_PER_GATHER_TICK = 8,
    SENDS_PER_TICK = 32,
};

static void compose(Room *room)
{
    Hosting *hosting = room->hosting;
    const Party *party = hosting->party;
    int64_t tick = room->game->tick;
    free(hosting->message.for_hosts);
    free(hosting->message.for_others);
    hosting->message.for_hosts = party_message(party, true, tick);
    hosting->message.for_others = party_message(party, false, tick);
    hosting->message.revision = party->revision;
    hosting->message.deal = party->deal;
    hosting->message.phase = party->phase;
    hosting->message.next_tick = tick + GATHER_TICKS + party->guests.count / GUESTS_PER_GATHER_TICK;
    room_set_notice(room, bytes_of_string(hosting->message.for_others));
    LIST_EACH (node, &hosting->attendances)
        ATTENDANCE_OF(node)->informed = false;
}

/* A tunnel cannot say that its client is backed up, so it takes whatever it is sent. */
static bool offer(const Session *session, const char *message)
{
    if (!session->proxy)
        return session->transport->try_send(session->link, bytes_of_string(message), true);
    session->transport->send_reliable(session->link, bytes_of_string(message));
    return true;
}

static void inform(Hosting *hosting, Attendance *attendance)
{
    const char *shared =
        attendance_hosts(attendance) ? hosting->message.for_hosts : hosting->message.for_others;
    const Guest *guest = guests_find(&hosting->party->guests, attendance->guest);
    char *own = guest != NULL ? party_message_for_guest(hosting->party, shared, guest) : NULL;
    attendance->informed = offer(attendance->session, own != NULL ? own : shared);
    free(own);
}

void herald_tick(Room *room)
{
    Hosting *hosting = room->hosting;
    const Party *party = hosting->party;
    bool stale =
        hosting->message.for_others == NULL || hosting->message.revision != party->revision;
    if (stale && room->game->tick >= hosting->message.next_tick)
        compose(room);
    /* `you` is always of the present, and must not contradict the rest. */
    if (hosting->message.deal != party->deal || hosting->message.phase != party->phase)
        return;

    ListNode served;
    list_init(&served);
    uint32_t sends = 0;
    LIST_EACH (node, &hosting->attendances) {
        Attendance *attendance = ATTENDANCE_OF(node);
        if (attendance->informed || hosting->message.revision < attendance->owed_revision)
            continue;
        inform(hosting, attendance);
        list_append(&served, node);
        if (++sends == SENDS_PER_TICK)
            break;
    }
    list_append_all(&hosting->attendances, &served);
}
