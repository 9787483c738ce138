#include "server/audience/relay.h"

#include "server/audience/broadcast.h"
#include "server/audience/channels.h"
#include "server/base/json_print.h"

static void archive_tables(uint32_t *count, uint32_t *featured, Archive *archive)
{
    archive_number(archive, count, MAX_TABLES);
    archive_number(archive, featured, *count - 1);
    archive->failed |= *count == 0;
}

/* For each table its records, and its roster or nothing. */
static Bytes pack_tables(Audience *audience, bool is_opening)
{
    Archive archive = {.saved = &audience->assembled};
    audience->assembled.size = 0;
    archive_tables(&audience->tables, &audience->featured, &archive);
    for (uint32_t table = 0; table < audience->tables; table++) {
        TableChannel *channel = audience_channel(audience, table);
        Bytes records = channel->published, roster = buffer_bytes(&channel->roster.text);
        if (is_opening)
            records = feed_binary(&channel->feed, (Cursor){0}, audience->broadcaster->scratch);
        else if (channel->relayed_roster == channel->roster.version)
            roster.size = 0;
        else
            channel->relayed_roster = channel->roster.version;
        archive_span(&archive, &records);
        archive_span(&archive, &roster);
    }
    return buffer_bytes(&audience->assembled);
}

Bytes audience_opening(Audience *audience)
{
    return pack_tables(audience, true);
}

Bytes audience_newest_tick(Audience *audience)
{
    return pack_tables(audience, false);
}

typedef struct AudienceStatus {
    RoomTraits traits;
    Bytes room_keys, tally, notice;
} AudienceStatus;

static void archive_status(AudienceStatus *status, Archive *archive)
{
    archive_flag(archive, &status->traits.has_hosts);
    archive_flag(archive, &status->traits.changes_world);
    archive_flag(archive, &status->traits.vets_spectators);
    archive_flag(archive, &status->traits.personal_notices);
    archive_flag(archive, &status->traits.takes_cheers);
    archive_span(archive, &status->room_keys);
    archive_span(archive, &status->tally);
    archive_span(archive, &status->notice);
}

Bytes audience_status(Audience *audience, uint32_t *version)
{
    if (*version == audience->status_version + 1)
        return (Bytes){0};
    *version = audience->status_version + 1;
    cJSON *keys = cJSON_CreateObject();
    room_describe(audience->room, keys);
    char *text = json_print(keys);
    audience->packed.size = 0;
    archive_status(&(AudienceStatus){audience->traits, bytes_of_string(text),
                                     buffer_bytes(&audience->first.feed.extras_note),
                                     buffer_bytes(&audience->notice.text)},
                   &(Archive){.saved = &audience->packed});
    free(text);
    return buffer_bytes(&audience->packed);
}

void audience_receive_report(Audience *audience, Bytes report)
{
    if (audience->traits.takes_cheers)
        tally_add_share(&audience->tally, report);
}

void audience_listen(Audience *audience, void (*listener)(void *context, Bytes message),
                     void *context)
{
    audience->listener = listener;
    audience->listener_context = context;
}

void audience_relay_status(Audience *audience, Bytes bytes)
{
    AudienceStatus status = {0};
    Archive archive = {.rest = bytes};
    archive_status(&status, &archive);
    if (archive.failed || !utf8_valid(status.room_keys) || !utf8_valid(status.notice))
        return;
    cJSON *keys = cJSON_ParseWithLength((const char *)status.room_keys.data, status.room_keys.size);
    if (!cJSON_IsObject(keys)) {
        cJSON_Delete(keys);
        return;
    }
    cJSON_Delete(audience->room_keys);
    audience->room_keys = keys;
    audience->traits = status.traits;
    RoomTally tally = {0};
    if (tally_read_note(&tally, status.tally)) {
        audience_show_tally(audience, &tally);
        tally_follow_ballot(&audience->tally, &tally);
    }
    notice_set(&audience->notice, status.notice);
}

bool audience_relay(Audience *audience, Bytes tick, double now_ms)
{
    Archive archive = {.rest = tick};
    uint32_t count = 0, featured = 0;
    archive_tables(&count, &featured, &archive);
    for (uint32_t table = 0; table < count && !archive.failed; table++) {
        TableChannel *channel = audience_channel(audience, table);
        Bytes records = {0}, roster = {0};
        archive_span(&archive, &records);
        archive_span(&archive, &roster);
        notice_set(&channel->roster, roster);
        archive.failed |= !feed_relay(&channel->feed, records, backlog_ticks(audience, channel)) ||
                          channel->feed.history == NULL;
    }
    if (archive.failed)
        return false;
    audience->tables = count;
    audience->featured = featured;
    audience->world = audience->first.feed.decoder->world;
    broadcast_to_players(audience, now_ms);
    return true;
}

Bytes audience_take_report(Audience *audience)
{
    uint8_t report[MAX_TALLY_NOTE];
    audience->packed.size = 0;
    buffer_add(&audience->packed, tally_take_share(&audience->tally, report));
    return buffer_bytes(&audience->packed);
}

void audience_show_tally(Audience *audience, const RoomTally *tally)
{
    if (audience->first.feed.extras_note.size > 0 &&
        memory_equal(tally, &audience->shown, sizeof *tally))
        return;
    audience->shown = *tally;
    audience->status_version++;
    uint8_t note[MAX_TALLY_NOTE];
    char keys[1024];
    Text text = TEXT_IN(keys);
    tally_write_json(tally, &text);
    Bytes record = tally_write_note(tally, note);
    for (uint32_t table = 0; table <= audience->other_count; table++)
        feed_set_extras(&audience_channel(audience, table)->feed, record, bytes_of_string(keys));
}
