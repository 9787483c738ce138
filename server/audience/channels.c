#include "server/audience/channels.h"

#include <stdlib.h>

#include "server/base/allocate.h"

TableChannel *audience_channel(Audience *audience, uint32_t table)
{
    while (audience->other_count < table) {
        TableChannel *channel = allocate(sizeof *channel);
        const Feed *first = &audience->first.feed;
        list_init(&channel->players);
        feed_set_extras(&channel->feed, buffer_bytes(&first->extras_note),
                        buffer_bytes(&first->extras_keys));
        audience->others =
            reallocate(audience->others, (audience->other_count + 1) * sizeof(TableChannel *));
        audience->others[audience->other_count++] = channel;
    }
    return table > 0 ? audience->others[table - 1] : &audience->first;
}

void audience_free_channels(Audience *audience)
{
    for (uint32_t table = 0; table <= audience->other_count; table++) {
        TableChannel *channel = audience_channel(audience, table);
        feed_destroy(&channel->feed);
        buffer_free(&channel->roster.text);
        free(channel->notice_keys);
        if (table > 0)
            free(channel);
    }
    free(audience->others);
}
