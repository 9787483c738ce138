#include "server/storage/room_saver.h"

#include "common/text.h"
#include "server/base/allocate.h"
#include "server/base/json_print.h"
#include "server/hub/admin_actions.h"
#include "server/room/saving.h"
#include "server/storage/name_list.h"
#include "server/storage/result.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    MAX_MISMATCHES = 3, /* then two processes must be writing the room, and haste would not help */
    MAX_UNSTORED_RESULTS = 256, /* of one room */
};

typedef struct Waiter {
    ListNode node;
    Wait *wait;
} Waiter;

typedef struct FinalSnapshot {
    RoomImage image;
    Buffer space, content; /* that it points into */
} FinalSnapshot;

void wait_count_down(Wait *wait, StoreStatus status)
{
    if (status != STORE_OK)
        wait->status = status;
    if (--wait->remaining > 0)
        return;
    wait->done(wait->context, wait->status);
    free(wait);
}

RoomSaver *room_saver_create(Recorder *recorder, const char *name)
{
    RoomSaver *saver = allocate(sizeof *saver);
    saver->recorder = recorder;
    text_copy(saver->name, sizeof saver->name, name);
    list_init(&saver->node);
    list_init(&saver->games);
    list_init(&saver->waiting);
    list_init(&saver->write.waiting);
    return saver;
}

static void destroy_game(RecordedGame *game)
{
    list_remove(&game->node);
    recording_free(&game->recording);
    result_free(&game->result);
    buffer_free(&game->roster);
    cJSON_Delete(game->sitters);
    for (size_t i = 0; i < COUNT_OF(game->open); i++)
        buffer_free(&game->open[i].roster);
    free(game);
}

void room_saver_note_losses(const RoomSaver *saver)
{
    LIST_EACH (node, &saver->games) {
        const Result *result = &LIST_ITEM(node, RecordedGame, node)->result;
        if (result->id != NULL)
            recorder_note_loss(saver->recorder, result->json);
    }
    for (size_t i = 0; i < saver->parties.count; i++)
        recorder_note_loss(saver->recorder, saver->parties.records[i].json);
}

void room_saver_destroy(RoomSaver *saver)
{
    LIST_EACH (node, &saver->games)
        destroy_game(LIST_ITEM(node, RecordedGame, node));
    list_remove(&saver->node);
    party_queue_free(&saver->parties);
    cJSON_Delete(saver->renames);
    if (saver->final_snapshot != NULL) {
        buffer_free(&saver->final_snapshot->space);
        buffer_free(&saver->final_snapshot->content);
    }
    free(saver->final_snapshot);
    free(saver);
}

static void name_game(const RecorderDef *def, Progress *progress, const char *id)
{
    progress->unnamed = id[0] == '\0';
    text_copy(progress->id, sizeof progress->id, id);
    uint8_t random[REPLAY_ID_SIZE / 2];
    if (progress->unnamed)
        def->random(def->context, random, sizeof random);
    for (size_t i = 0; progress->unnamed && i < sizeof random; i++)
        snprintf(progress->id + 2 * i, 3, "%02x", random[i]);
}

void room_saver_start_game(RoomSaver *saver, const RoomImage *image, const Checkpoint *restored)
{
    RecordedGame *game = allocate(sizeof *game);
    game->world = image->world;
    game->sitters = cJSON_CreateArray();
    game->content = image->content.data;
    game->seed = ((const WorldBase *)image->state)->seed;
    list_init(&game->node);
    list_append(&saver->games, &game->node);
    if (restored == NULL) {
        name_game(&saver->recorder->def, &game->progress, image->game_id);
        return;
    }
    game->progress = restored->progress;
    game->content_stored = true;
    if (restored->recording_size > 0)
        recording_start(&game->recording, image->world, restored->recording_size,
                        saver->recorder->record);
}

static void continue_run(Progress *retry, const Progress *before)
{
    retry->had_bots = before->had_bots;
    retry->most_players = before->most_players;
    retry->best_score = before->best_score;
    memcpy(retry->best_id, before->best_id, sizeof retry->best_id);
}

static size_t count_results(const RoomSaver *saver)
{
    size_t count = 0;
    LIST_EACH (node, &saver->games)
        count += LIST_ITEM(node, RecordedGame, node)->result.id != NULL;
    return count;
}

bool room_saver_has_unstored_results(const RoomSaver *saver)
{
    return saver->parties.count + count_results(saver) > 0;
}

RecordedGame *room_saver_follow(RoomSaver *saver, const RoomImage *image)
{
    RecordedGame *before = room_saver_current_game(saver);
    if (string_equal(image->game_id, before->progress.unnamed ? "" : before->progress.id) &&
        image->world == before->world && image->content.data == before->content)
        return before;
    if (count_results(saver) > MAX_UNSTORED_RESULTS && before->result.id != NULL) {
        recorder_note_loss(saver->recorder, before->result.json);
        result_free(&before->result);
    }
    room_saver_start_game(saver, image, NULL);
    RecordedGame *game = room_saver_current_game(saver);
    if (before->progress.may_retry && game->seed == before->seed)
        continue_run(&game->progress, &before->progress);
    return game;
}

/* A saver may have taken on several rooms of one name while the store was down. */
static cJSON *renames_of(RoomSaver *saver, const char *series)
{
    if (saver->renames == NULL)
        saver->renames = cJSON_CreateObject();
    cJSON *list = cJSON_GetObjectItemCaseSensitive(saver->renames, series);
    if (list == NULL && cJSON_GetArraySize(saver->renames) == MAX_UNSTORED_PARTIES)
        cJSON_DeleteItemFromArray(saver->renames, 0);
    return list != NULL ? list : cJSON_AddArrayToObject(saver->renames, series);
}

void room_saver_rename(RoomSaver *saver, uint32_t guest, const char *name)
{
    char series[PARTY_ID_SIZE];
    room_series(saver->room, series);
    name_list_set(renames_of(saver, series), guest, name);
    saver->write.has_all_renames = false;
    saver->changed = true;

    cJSON *change = cJSON_CreateArray();
    name_list_set(change, guest, name);
    name_list_apply(change, room_saver_current_game(saver)->sitters);
    LIST_EACH (node, &saver->games) {
        Result *result = &LIST_ITEM(node, RecordedGame, node)->result;
        if (result_belongs_to(result, series))
            name_list_update(change, &result->json);
    }
    for (size_t i = 0; i < saver->parties.count; i++) {
        if (string_equal(saver->parties.records[i].series, series))
            name_list_update(change, &saver->parties.records[i].json);
    }
    cJSON_Delete(change);
}

static bool has_image(const RoomSaver *saver)
{
    return saver->room != NULL || saver->final_snapshot != NULL;
}

/* Drops the games that were saved or abandoned, and gives the oldest that is left, or NULL. */
static RecordedGame *game_to_write(RoomSaver *saver)
{
    const RecordedGame *playing = has_image(saver) ? room_saver_current_game(saver) : NULL;
    RecordedGame *oldest = NULL;
    LIST_EACH (node, &saver->games) {
        RecordedGame *game = LIST_ITEM(node, RecordedGame, node);
        if (game != playing && game->result.id == NULL)
            destroy_game(game);
        else if (oldest == NULL)
            oldest = game;
    }
    return oldest;
}

/* It tells of the game being played as the store will have it once this write is done. */
static void add_checkpoint(RoomSaver *saver, RoomWrite *write)
{
    Recorder *recorder = saver->recorder;
    const RecordedGame *playing = room_saver_current_game(saver);
    Checkpoint checkpoint = {.image = saver->room ? room_image(saver->room)
                                                  : saver->final_snapshot->image,
                             .progress = playing->progress,
                             .wall_clock_ms = recorder->def.wall_clock_ms(recorder->def.context)};
    if (saver->write.game == playing && write->result != NULL)
        checkpoint.progress.saved = true;
    else if (saver->write.game == playing)
        checkpoint.recording_size = saver->write.recording_size;

    write->fence = saver->fence = checkpoint.image.fence;
    if (recorder->def.checkpoints) {
        if (saver->room != NULL)
            checkpoint.image = room_save(saver->room, &recorder->saved_room);
        write->checkpoint = checkpoint_write(recorder->scratch, &checkpoint);
        write->content = checkpoint.image.content;
    } else {
        write->checkpoint = bytes_of_string("-"); /* none at all would remove the recording */
    }
}

/* A deleted party's checkpoints go on naming its guests, until they or the room have gone. */
static bool must_scrub(const RoomSaver *saver)
{
    if (saver->room == NULL)
        return saver->has_runs;
    const RunInfo *run = room_run(saver->room);
    return saver->urgent && run != NULL && string_equal(run->deleted_id, run->id);
}

static void on_written(void *context, const StoreReply *reply);

static void start_write(RoomSaver *saver)
{
    if (saver->room != NULL) {
        RoomImage image = room_image(saver->room);
        room_saver_follow(saver, &image);
        /* No checkpoint may show a deletion that its write does not carry out. */
        party_queue_follow(&saver->parties, saver->room);
    }
    RecordedGame *game = game_to_write(saver);
    RoomWrite write = {.room = saver->name,
                       .fence = saver->fence,
                       .urgent = saver->urgent,
                       .scrub = must_scrub(saver),
                       .opener = saver->opener[0] != '\0' ? saver->opener : NULL,
                       .game = ""};
    Result result = game != NULL ? game->result : (Result){0};
    if (party_queue_is_unlisted(&saver->parties, result.series))
        result.board = BOARD_UNLISTED;
    if (game != NULL) {
        write.game = game->progress.id;
        write.offset = game->recording.stored;
        write.chunk = recording_unstored(&game->recording);
        write.result = result.id != NULL ? &result : NULL;
        /* A result's write succeeds even over a room that the store has lost meanwhile. */
        write.has_content = !game->content_stored || write.result != NULL;
    }
    bool parties_complete = party_queue_offer(&saver->parties, &write);
    char *renames = saver->renames ? json_print(cJSON_Duplicate(saver->renames, true)) : NULL;
    write.renames = renames;
    saver->write.has_all_renames = true;
    saver->write.active = true;
    saver->write.game = game;
    saver->write.recording_size = write.offset + write.chunk.size;
    saver->write.has_result = write.result != NULL;
    saver->write.complete =
        (game == NULL || game == room_saver_current_game(saver)) && parties_complete;
    list_append_all(&saver->write.waiting, &saver->waiting);
    saver->changed = saver->due = saver->urgent = false;
    saver->quiet_updates = 0;
    if (has_image(saver))
        add_checkpoint(saver, &write);
    store_write(saver->recorder->def.store, &write, on_written, saver);
    free(renames);
}

void room_saver_save(RoomSaver *saver, bool urgent, Wait *wait)
{
    if (wait != NULL) {
        Waiter *waiter = allocate(sizeof *waiter);
        waiter->wait = wait;
        wait->remaining++;
        list_init(&waiter->node);
        list_append(&saver->waiting, &waiter->node);
    }
    saver->due = true;
    saver->urgent |= urgent;
    if (!saver->write.active)
        start_write(saver);
}

void room_saver_announce(const RoomSaver *saver)
{
    char message[64 + REPLAY_ID_SIZE];
    snprintf(message, sizeof message, "{\"type\":\"result\",\"replay\":\"%s\"}",
             room_saver_current_game(saver)->progress.id);
    audience_announce(hub_audience(saver->room), bytes_of_string(message));
}

static void take_answer(RoomSaver *saver, RecordedGame *game, const StoreReply *reply)
{
    uint8_t *scratch = saver->recorder->record;
    if (reply->status == STORE_MISMATCH) {
        game->content_stored = false;
        recording_confirm(&game->recording, reply->recording_size, scratch);
    } else if (reply->status == STORE_OK && !saver->write.has_result) {
        game->content_stored = true;
        recording_confirm(&game->recording, saver->write.recording_size, scratch);
    } else if (reply->status == STORE_OK) {
        game->content_stored = game->progress.saved = true;
        recording_free(&game->recording);
        result_free(&game->result);
        if (saver->room != NULL && game == room_saver_current_game(saver))
            room_saver_announce(saver);
    }
}

/* Whether a saver whose room has closed, and for which nothing is due, has more to try later. */
static bool has_work_left(const RoomSaver *saver, StoreStatus last)
{
    return !saver->moved && last == STORE_FAILED;
}

static void on_written(void *context, const StoreReply *reply)
{
    RoomSaver *saver = context;
    saver->write.active = false;
    saver->failing = reply->status != STORE_OK;
    if (saver->write.game != NULL)
        take_answer(saver, saver->write.game, reply);
    if (reply->status == STORE_OK)
        party_queue_confirm(&saver->parties);
    if (reply->status == STORE_OK && saver->write.has_all_renames) {
        cJSON_Delete(saver->renames);
        saver->renames = NULL;
    }
    /* It was deleted while this process could not be told, or has passed its time. */
    if (reply->erased && saver->room != NULL)
        hub_delete_results(saver->recorder->def.hub, saver->parties.offered_id);
    saver->mismatches = reply->status == STORE_MISMATCH ? saver->mismatches + 1 : 0;
    bool again = reply->status == STORE_OK
                     ? !saver->write.complete
                     : saver->mismatches > 0 && saver->mismatches < MAX_MISMATCHES;
    StoreStatus status = reply->status == STORE_MISMATCH ? STORE_FAILED : reply->status;

    ListNode answered;
    list_init(&answered);
    list_append_all(again ? &saver->waiting : &answered, &saver->write.waiting);
    const RecorderDef *def = &saver->recorder->def;
    char name[ROOM_NAME_SIZE];
    text_copy(name, sizeof name, saver->name);
    WriteReport report = {name, saver->fence, saver->write.has_result, reply};

    if (saver->moved && status == STORE_FAILED && list_is_empty(&saver->waiting))
        room_saver_note_losses(saver);
    bool may_write = !saver->moved || !list_is_empty(&saver->waiting);
    if ((again || saver->due) && may_write)
        room_saver_save(saver, again, NULL);
    else if (saver->room == NULL && !has_work_left(saver, status))
        room_saver_destroy(saver);

    /* These come last, for they may close the room, and with it destroy the saver. */
    if (def->written != NULL)
        def->written(def->context, &report);
    LIST_EACH (node, &answered) {
        Waiter *waiter = LIST_ITEM(node, Waiter, node);
        wait_count_down(waiter->wait, status);
        free(waiter);
    }
}

static FinalSnapshot *take_final_snapshot(Room *room)
{
    FinalSnapshot *snapshot = allocate(sizeof *snapshot);
    snapshot->image = room_save(room, &snapshot->space);
    buffer_add(&snapshot->content, snapshot->image.content);
    snapshot->image.content = buffer_bytes(&snapshot->content);
    snapshot->image.name = snapshot->image.game_id = NULL;
    return snapshot;
}

void room_saver_part(RoomSaver *saver, bool ended)
{
    RoomImage image = room_image(saver->room);
    room_saver_follow(saver, &image);
    party_queue_follow(&saver->parties, saver->room);
    Room *room = saver->room;
    saver->room = NULL;
    saver->fence = image.fence;
    saver->moved = !ended;
    list_append(&saver->recorder->closed, &saver->node);
    if (ended)
        room_saver_save(saver, false, NULL);
    else if (saver->write.active)
        saver->final_snapshot = take_final_snapshot(room);
    else
        room_saver_destroy(saver);
}
