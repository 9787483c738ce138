#include "server/table/mail.h"

#include <stdlib.h>

#include "proto/finals.h"

enum {
    MAX_SAVED_PARCELS = 16 * MAX_PARCELS, /* of one step, with those that it had no room for */
};

_Static_assert(MAIL_TICKS > (int)MAX_PARCEL_DELAY && MAIL_TICKS > (int)MAX_OPEN_TICKS,
               "a tick's parcels must last until they are due, and until it is final");

void mail_destroy(Mail *mail)
{
    if (mail == NULL)
        return;
    buffer_free(&mail->coming);
    for (int tick = 0; tick < MAIL_TICKS; tick++) {
        buffer_free(&mail->received[tick]);
        buffer_free(&mail->sent[tick]);
    }
    free(mail);
}

void mail_accept(Mail *mail, const WorldBase *state)
{
    Buffer *received = &mail->received[(state->tick + 1) % MAIL_TICKS];
    received->size = 0;
    buffer_add(received, buffer_bytes(&mail->coming));
    mail->coming.size = 0;
}

static void add_parcels(Buffer *buffer, const Parcel *parcels, size_t count)
{
    buffer_add(buffer, (Bytes){(const uint8_t *)parcels, count * sizeof *parcels});
}

void mail_step(Mail *mail, Rules *rules, WorldCall *step)
{
    if (world_is_over(rules->state))
        return;
    uint32_t slot = (rules->state->tick + 1) % MAIL_TICKS;
    Bytes received = buffer_bytes(&mail->received[slot]);
    Buffer *sent = &mail->sent[slot];
    /* The call may be abandoned, so the room for what it refuses is made before it. */
    sent->size = 0;
    buffer_add(sent, received);
    CallMail parcels;
    parcels.received = (const Parcel *)received.data;
    parcels.received_count = (uint32_t)(received.size / sizeof(Parcel));
    parcels.refused = (Parcel *)sent->data;
    parcels.refused_count = parcels.sent.count = 0;
    step->mail = &parcels;
    rules_change(rules, step);
    step->mail = NULL;
    sent->size = rules->halted ? 0 : parcels.refused_count * sizeof(Parcel);
    if (!rules->halted)
        add_parcels(sent, parcels.sent.parcels, parcels.sent.count);
}

Bytes mail_due(const Mail *mail, const World *world, const WorldBase *state)
{
    return buffer_bytes(&mail->sent[(state->tick + 1 - world->panels->delay) % MAIL_TICKS]);
}

static void archive_parcel(Parcel *parcel, Archive *archive)
{
    archive_number(archive, &parcel->to, MAX_PANELS - 1);
    archive_number(archive, &parcel->kind, UINT32_MAX);
    for (int i = 0; i < PARCEL_VALUES; i++)
        archive_number(archive, (uint32_t *)&parcel->values[i], UINT32_MAX);
}

/* If later rules have another delay, the parcels of the older ticks are due at once. */
void mail_archive(Mail *mail, const World *world, const WorldBase *state, Archive *archive)
{
    uint32_t delay = world->panels->delay, ticks = delay;
    archive_number(archive, &ticks, MAX_PARCEL_DELAY);
    for (uint32_t age = ticks; age-- > 0;) {
        Buffer *sent = &mail->sent[(state->tick - (age < delay ? age : delay - 1)) % MAIL_TICKS];
        uint32_t count = (uint32_t)(sent->size / sizeof(Parcel));
        archive_number(archive, &count, MAX_SAVED_PARCELS);
        for (uint32_t i = 0; i < count && !archive->failed; i++) {
            Parcel parcel = archive_is_loading(archive) ? (Parcel){0} : ((Parcel *)sent->data)[i];
            archive_parcel(&parcel, archive);
            if (archive_is_loading(archive))
                add_parcels(sent, &parcel, 1);
        }
    }
}
