#include "server/audience/overview.h"

#include <stdlib.h>

#include "server/audience/channels.h"
#include "server/base/allocate.h"

enum {
    /* Each costs as much as a spectator at every table. The second half is kept for hosts. */
    MAX_OVERVIEWS = 16,
    MAX_HEAT_NOTE = 16,
};

typedef struct OverviewTable {
    Cursor cursor;
    uint32_t sent_stream; /* as of the last message that was taken */
    uint32_t roster_version;
} OverviewTable;

typedef struct OverviewState {
    uint32_t next; /* the first table that the last message had no room for */
    OverviewTable tables[MAX_OVERVIEW_TABLES];
} OverviewState;

void overview_begin(Viewer *viewer)
{
    overview_end(viewer);
    bool hosts = viewer->credentials.host_token[0] != '\0';
    if (!viewer->wants_overview || viewer->plays || !viewer->def.binary ||
        viewer->audience->overviews >=
            (hosts || viewer->tunnelled ? MAX_OVERVIEWS : MAX_OVERVIEWS / 2))
        return;
    viewer->overview = allocate(sizeof *viewer->overview);
    viewer->audience->overviews++;
}

void overview_end(Viewer *viewer)
{
    if (viewer->overview != NULL)
        viewer->audience->overviews--;
    free(viewer->overview);
    viewer->overview = NULL;
}

static uint32_t tables_shown(const Audience *audience)
{
    return audience->tables < MAX_OVERVIEW_TABLES ? audience->tables : MAX_OVERVIEW_TABLES;
}

static void add_heat_note(Buffer *message, uint32_t table, uint32_t count)
{
    uint8_t space[MAX_HEAT_NOTE];
    BitWriter note = record_begin(space, sizeof space);
    bits_write_varint(&note, NOTE_HEAT);
    bits_write_varint(&note, table + 1);
    bits_write_varint(&note, count);
    buffer_add(message, record_end(&note, RECORD_NOTE));
}

Bytes overview_message(Viewer *viewer)
{
    Audience *audience = viewer->audience;
    OverviewState *overview = viewer->overview;
    uint32_t count = tables_shown(audience);
    for (uint32_t table = 0; table < MAX_OVERVIEW_TABLES; table++) {
        OverviewTable *shown = &overview->tables[table];
        if (table >= count)
            *shown = (OverviewTable){0};
        else if (viewer->cursor.in_step)
            shown->sent_stream = shown->cursor.stream;
        else
            shown->cursor = (Cursor){.stream = shown->sent_stream};
    }

    Buffer *message = &audience->assembled;
    message->size = 0;
    for (uint32_t i = 0, first = overview->next; i < count; i++) {
        uint32_t table = (first + i) % count;
        Feed *feed = &audience_channel(audience, table)->feed;
        Cursor *cursor = &overview->tables[table].cursor;
        Bytes records = feed_binary(feed, *cursor, audience->broadcaster->scratch);
        if (i > 0 && message->size + records.size + MAX_HEAT_NOTE > MAX_SERVER_MESSAGE) {
            overview->next = table;
            break;
        }
        if (records.size > 0) {
            add_heat_note(message, table, count);
            buffer_add(message, records);
            *cursor = feed_present(feed);
        }
    }
    return buffer_bytes(message);
}

bool overview_offer_rosters(Viewer *viewer)
{
    for (uint32_t table = 0; table < tables_shown(viewer->audience); table++) {
        const Notice *roster = &audience_channel(viewer->audience, table)->roster;
        uint32_t *version = &viewer->overview->tables[table].roster_version;
        if (*version != roster->version &&
            !viewer->def.transport->try_send(viewer->def.link, buffer_bytes(&roster->text), true))
            return false;
        *version = roster->version;
    }
    return true;
}
