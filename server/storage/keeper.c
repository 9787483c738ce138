#include "server/storage/keeper.h"

#include "common/text.h"
#include "server/allocate.h"
#include "server/storage/result.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    MAX_MISMATCHES = 3, /* then two processes must be writing the room, and haste would not help */
};

typedef struct Waiter {
    ListNode node;
    Wait *wait;
} Waiter;

typedef struct Parting {
    RoomImage image;
    AnyState state;
    SeatHolder holders[MAX_PLAYERS];
    uint8_t content[];
} Parting;

void wait_count_down(Wait *wait, StoreStatus status)
{
    if (status != STORE_OK)
        wait->status = status;
    if (--wait->remaining > 0)
        return;
    wait->done(wait->context, wait->status);
    free(wait);
}

Keeper *keeper_create(Recorder *recorder, const char *name)
{
    Keeper *keeper = allocate(sizeof *keeper);
    keeper->recorder = recorder;
    text_copy(keeper->name, sizeof keeper->name, name);
    list_init(&keeper->node);
    list_init(&keeper->matches);
    list_init(&keeper->waiting);
    list_init(&keeper->write.waiting);
    return keeper;
}

static void destroy_match(Match *match)
{
    list_remove(&match->node);
    recording_free(&match->recording);
    result_free(&match->result);
    free(match);
}

void keeper_destroy(Keeper *keeper)
{
    LIST_EACH (node, &keeper->matches)
        destroy_match(LIST_ITEM(node, Match, node));
    list_remove(&keeper->node);
    free(keeper->parting);
    free(keeper);
}

Match *keeper_add_match(Keeper *keeper, const Progress *progress)
{
    Match *match = allocate(sizeof *match);
    match->progress = *progress;
    list_init(&match->node);
    list_append(&keeper->matches, &match->node);
    return match;
}

static bool has_image(const Keeper *keeper)
{
    return keeper->room != NULL || keeper->parting != NULL;
}

/* Drops the games that were saved or abandoned, and gives the oldest that is left, or NULL. */
static Match *match_to_write(Keeper *keeper)
{
    const Match *playing = has_image(keeper) ? keeper_current_match(keeper) : NULL;
    Match *oldest = NULL;
    LIST_EACH (node, &keeper->matches) {
        Match *match = LIST_ITEM(node, Match, node);
        if (match != playing && match->result.id == NULL)
            destroy_match(match);
        else if (oldest == NULL)
            oldest = match;
    }
    return oldest;
}

/* It tells of the game being played as the store will have it once this write is done. */
static void add_checkpoint(Keeper *keeper, RoomWrite *write)
{
    Recorder *recorder = keeper->recorder;
    const Match *playing = keeper_current_match(keeper);
    Checkpoint checkpoint = {.image =
                                 keeper->room ? room_image(keeper->room) : keeper->parting->image,
                             .progress = playing->progress,
                             .wall_clock_ms = recorder->def.wall_clock_ms(recorder->def.context)};
    if (keeper->write.match == playing && write->result != NULL)
        checkpoint.progress.saved = true;
    else if (keeper->write.match == playing)
        checkpoint.recording_size = keeper->write.recording_size;

    write->fence = keeper->fence = checkpoint.image.fence;
    if (recorder->def.checkpoints) {
        write->checkpoint = checkpoint_write(recorder->scratch, &checkpoint);
        write->content = checkpoint.image.content;
    } else {
        write->checkpoint = bytes_of_string("-"); /* none at all would remove the recording */
    }
}

static void on_written(void *context, const StoreReply *reply);

static void start_write(Keeper *keeper)
{
    Match *match = match_to_write(keeper);
    RoomWrite write = {
        .room = keeper->name, .fence = keeper->fence, .urgent = keeper->urgent, .game = ""};
    if (match != NULL) {
        write.game = match->progress.id;
        write.offset = match->recording.stored;
        write.chunk = recording_unstored(&match->recording);
        write.result = match->result.id != NULL ? &match->result : NULL;
        /* A result's write succeeds even over a room that the store has lost meanwhile. */
        write.has_content = !match->content_stored || write.result != NULL;
    }
    keeper->write.active = true;
    keeper->write.match = match;
    keeper->write.recording_size = write.offset + write.chunk.size;
    keeper->write.has_result = write.result != NULL;
    keeper->write.complete = match == NULL || match == keeper_current_match(keeper);
    list_append_all(&keeper->write.waiting, &keeper->waiting);
    keeper->due = keeper->urgent = false;
    if (has_image(keeper))
        add_checkpoint(keeper, &write);
    store_write(keeper->recorder->def.store, &write, on_written, keeper);
}

void keeper_save(Keeper *keeper, bool urgent, Wait *wait)
{
    if (wait != NULL) {
        Waiter *waiter = allocate(sizeof *waiter);
        waiter->wait = wait;
        wait->remaining++;
        list_init(&waiter->node);
        list_append(&keeper->waiting, &waiter->node);
    }
    keeper->due = true;
    keeper->urgent |= urgent;
    if (!keeper->write.active)
        start_write(keeper);
}

void keeper_announce(const Keeper *keeper)
{
    char message[64 + REPLAY_ID_SIZE];
    snprintf(message, sizeof message, "{\"type\":\"result\",\"replay\":\"%s\"}",
             keeper_current_match(keeper)->progress.id);
    room_announce(keeper->room, bytes_of_string(message));
}

static void take_answer(Keeper *keeper, Match *match, const StoreReply *reply)
{
    uint8_t *scratch = keeper->recorder->record;
    if (reply->status == STORE_MISMATCH) {
        match->content_stored = false;
        recording_confirm(&match->recording, reply->recording_size, scratch);
    } else if (reply->status == STORE_OK && !keeper->write.has_result) {
        match->content_stored = true;
        recording_confirm(&match->recording, keeper->write.recording_size, scratch);
    } else if (reply->status == STORE_OK) {
        match->content_stored = match->progress.saved = true;
        recording_free(&match->recording);
        result_free(&match->result);
        if (keeper->room != NULL && match == keeper_current_match(keeper))
            keeper_announce(keeper);
    }
}

/* Whether a keeper whose room has closed, and for which nothing is due, has more to try later. */
static bool has_work_left(const Keeper *keeper, StoreStatus last)
{
    return !keeper->moved && last == STORE_FAILED;
}

static void on_written(void *context, const StoreReply *reply)
{
    Keeper *keeper = context;
    keeper->write.active = false;
    if (keeper->write.match != NULL)
        take_answer(keeper, keeper->write.match, reply);
    keeper->mismatches = reply->status == STORE_MISMATCH ? keeper->mismatches + 1 : 0;
    bool again = reply->status == STORE_OK
                     ? !keeper->write.complete
                     : keeper->mismatches > 0 && keeper->mismatches < MAX_MISMATCHES;
    StoreStatus status = reply->status == STORE_MISMATCH ? STORE_FAILED : reply->status;

    ListNode answered;
    list_init(&answered);
    list_append_all(again ? &keeper->waiting : &answered, &keeper->write.waiting);
    const RecorderDef *def = &keeper->recorder->def;
    char name[ROOM_NAME_SIZE];
    text_copy(name, sizeof name, keeper->name);
    WriteReport report = {name, keeper->fence, keeper->write.has_result, reply};

    bool may_write = !keeper->moved || !list_is_empty(&keeper->waiting);
    if ((again || keeper->due) && may_write)
        keeper_save(keeper, again, NULL);
    else if (keeper->room == NULL && !has_work_left(keeper, status))
        keeper_destroy(keeper);

    /* These come last, for they may close the room, and with it destroy the keeper. */
    if (def->written != NULL)
        def->written(def->context, &report);
    LIST_EACH (node, &answered) {
        Waiter *waiter = LIST_ITEM(node, Waiter, node);
        wait_count_down(waiter->wait, status);
        free(waiter);
    }
}

static Parting *copy_image(RoomImage image)
{
    Parting *parting = allocate(sizeof *parting + image.content.size);
    memory_copy(&parting->state, image.state, image.world->state_size);
    memory_copy(parting->holders, image.holders, sizeof parting->holders);
    if (image.content.size > 0)
        memory_copy(parting->content, image.content.data, image.content.size);
    parting->image = image;
    parting->image.name = NULL;
    parting->image.state = &parting->state;
    parting->image.holders = parting->holders;
    parting->image.content.data = parting->content;
    return parting;
}

void keeper_part(Keeper *keeper, bool ended)
{
    RoomImage image = room_image(keeper->room);
    keeper->room = NULL;
    keeper->fence = image.fence;
    keeper->moved = !ended;
    list_append(&keeper->recorder->closed, &keeper->node);
    if (ended)
        keeper_save(keeper, false, NULL);
    else if (keeper->write.active)
        keeper->parting = copy_image(image);
    else
        keeper_destroy(keeper);
}
