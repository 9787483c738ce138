#include "server/hub/open/queue.h"

#include "server/base/allocate.h"
#include "server/hub/replies.h"

bool queue_enter(Room *room, Session *session, const char *name, uint32_t rate)
{
    if (session->applicant == NULL) {
        if (room->waiting == MAX_APPLICANTS)
            return false;
        session->applicant = allocate(sizeof *session->applicant);
        session->applicant->session = session;
        list_init(&session->applicant->node);
        list_append(&room->open->applicants, &session->applicant->node);
        room->waiting++;
    }
    if (name[0] != '\0')
        text_copy(session->applicant->name, NAME_SIZE, name);
    session->applicant->rate = rate;
    session->applicant->place = 0;
    return true;
}

void queue_leave(Room *room, Session *session)
{
    if (session->applicant == NULL)
        return;
    list_remove(&session->applicant->node);
    free(session->applicant);
    session->applicant = NULL;
    room->waiting--;
}

Applicant *queue_first(const Room *room)
{
    return room->waiting > 0 ? LIST_ITEM(room->open->applicants.next, Applicant, node) : NULL;
}

void queue_announce(Room *room)
{
    uint32_t place = 0;
    LIST_EACH (node, &room->open->applicants) {
        Applicant *applicant = LIST_ITEM(node, Applicant, node);
        if (applicant->place == ++place)
            continue;
        applicant->place = place;
        cJSON *message = reply_of_type("queue");
        cJSON_AddNumberToObject(message, "place", place);
        reply_send(applicant->session, message);
    }
}

void queue_free(OpenRoom *open)
{
    LIST_EACH (node, &open->applicants)
        free(LIST_ITEM(node, Applicant, node));
}
