/* What holds a pointer is asked for a room earlier than what it points to. */
#include "server/hub/warming.h"

#include "server/base/prefetch.h"
#include "server/hub/open/state.h"

enum {
    ATTACHMENT_BYTES = 256, /* an observer is taken to keep what it needs each tick at its front */
    SMALL_BACKLOG_BYTES = 1024,
};

/* NULL past the last. */
static const Room *room_after(const Hub *hub, const Room *room)
{
    return room != NULL && room->node.next != &hub->rooms ? LIST_ITEM(room->node.next, Room, node)
                                                          : NULL;
}

static bool has_game(const Room *room)
{
    return room != NULL && room->game != NULL;
}

/* Seats fill from the first. */
static uint32_t seats_in_use(const Room *room)
{
    return room->heads.people + room->heads.bots;
}

static void warm_game(const Hub *hub, const Room *room)
{
    const Game *game = room->game;
    uint32_t seats = seats_in_use(room);
    prefetch(game, offsetof(Game, past.debtors) + seats * sizeof(Debtor));
    prefetch(game->past.ticks, sizeof game->past.ticks);
    prefetch(game->inputs, seats * sizeof(InputQueue));
    for (uint32_t seat = 0; seat < seats; seat++)
        prefetch(&game->holders[seat].occupant, 1);
    if (room->open != NULL) {
        prefetch(room->open->sitters, seats * sizeof(Sitter));
        prefetch(&room->open->leavers, sizeof(OpenRoom) - offsetof(OpenRoom, leavers));
    }
    for (size_t i = 0; i < hub->observer_count; i++) {
        if (room->attachments[i] != NULL)
            prefetch(room->attachments[i], ATTACHMENT_BYTES);
    }
}

static void warm_states(const Room *room)
{
    const Game *game = room->game;
    const Feed *feed = &room->feed;
    for (uint32_t seat = 0; seat < seats_in_use(room); seat++) {
        if (game->inputs[seat].count > 0)
            prefetch(game->inputs[seat].waiting, 1);
    }
    if (feed->backlog.size <= SMALL_BACKLOG_BYTES)
        prefetch(feed->backlog.data, feed->backlog.size);
    Images images = images_of(&feed->encoder);
    const void *states[] = {game->state, images_order(images, 0), images_order(images, 1)};
    rewind_prefetch(&game->past, states, COUNT_OF(states));
}

void warm_next_step(const Hub *hub, const Room *room)
{
    const Room *first = room_after(hub, room), *second = room_after(hub, first);
    const Room *third = room_after(hub, second);
    if (third != NULL)
        prefetch(third, sizeof *third);
    if (has_game(second))
        warm_game(hub, second);
    if (has_game(first))
        warm_states(first);
}

void warm_next_sends(const Hub *hub, const Room *room)
{
    const Room *first = room_after(hub, room), *second = room_after(hub, first);
    const Room *third = room_after(hub, second);
    if (third != NULL)
        prefetch(third, sizeof *third);
    for (uint32_t seat = 0; has_game(second) && seat < seats_in_use(second); seat++) {
        if (second->seated[seat] != NULL)
            prefetch(second->seated[seat], offsetof(Session, voice));
    }
    if (!has_game(first))
        return;
    for (uint32_t seat = 0; seat < seats_in_use(first); seat++) {
        if (first->seated[seat] != NULL)
            prefetch(first->seated[seat]->link, 1);
    }
    if (first->feed.backlog.size > 0)
        prefetch(first->feed.backlog.data + first->feed.backlog.size - 1, 1);
}
