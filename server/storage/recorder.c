#include "server/storage/recorder.h"

#include "common/scalar.h"
#include "server/base/allocate.h"
#include "server/storage/result.h"
#include "server/storage/room_saver.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    /* Covers the ticks since a checkpoint even if the next owner's clock is some seconds behind. */
    RESTORE_MARGIN_TICKS = 10 * TICKS_PER_SECOND,
    /* While the store takes nothing, the recordings share this, but each may have the least. */
    MAX_UNSTORED_BYTES = 64 * 1024 * 1024,
    LEAST_UNSTORED_BYTES = 128 * 1024,
    MAX_UNSTORED_RESULTS = 256, /* of one room */
};

static void start_game(RoomSaver *saver, const World *world, const Checkpoint *restored)
{
    Recorder *recorder = saver->recorder;
    Progress progress = {0};
    if (restored != NULL) {
        progress = restored->progress;
    } else {
        uint8_t random[REPLAY_ID_SIZE / 2];
        recorder->def.random(recorder->def.context, random, sizeof random);
        for (size_t i = 0; i < sizeof random; i++)
            snprintf(progress.id + 2 * i, 3, "%02x", random[i]);
    }
    RecordedGame *game = room_saver_add_game(saver, &progress);
    game->content_stored = restored != NULL;
    if (world->outcome != NULL && !progress.saved)
        recording_start(&game->recording, world, restored ? restored->recording_size : 0,
                        recorder->record);
}

/* An earlier room of this name may not be out of the store yet. Its saver takes the new one on,
 * lest a late removal hit that. */
static RoomSaver *room_saver_for(Recorder *recorder, const char *name)
{
    LIST_EACH (node, &recorder->closed) {
        RoomSaver *saver = LIST_ITEM(node, RoomSaver, node);
        if (!saver->moved && strcmp(saver->name, name) == 0)
            return saver;
    }
    return room_saver_create(recorder, name);
}

static void *on_opened(void *context, Room *room)
{
    Recorder *recorder = context;
    RoomImage image = room_image(room);
    if (!recorder->def.checkpoints && image.world->outcome == NULL)
        return NULL;
    RoomSaver *saver = room_saver_for(recorder, image.name);
    list_append(&recorder->open, &saver->node);
    saver->room = room;
    saver->present = 0;
    saver->ticks = recorder->arrivals++;
    start_game(saver, image.world, recorder->restoring);
    if (recorder->def.woken != NULL)
        recorder->def.woken(recorder->def.context);
    return saver;
}

static void count_players(Progress *progress, const RoomImage *image)
{
    const WorldBase *base = image->state;
    if (base->player_count > progress->most_players)
        progress->most_players = base->player_count;
    for (uint32_t i = 0; i < base->player_count; i++)
        progress->had_bots |= image->holders[base->players[i].player].occupant == OCCUPANT_BOT;
}

static size_t count_games(const RoomSaver *saver)
{
    size_t count = 0;
    LIST_EACH (node, &saver->games)
        count++;
    return count;
}

/* Past a limit the ticks are left out, all but the last, so that a replay ends on its result. */
static void record(RoomSaver *saver, const RoomImage *image, const Tick *tick, bool over)
{
    Recorder *recorder = saver->recorder;
    RecordedGame *game = room_saver_current_game(saver);
    Recording *recording = &game->recording;
    if (tick->seats_changed || game->progress.ticks == 0)
        count_players(&game->progress, image);
    if (game->progress.most_players == 0)
        return; /* a room that was opened to be watched may wait long for its first player */
    game->progress.ticks++;
    if (over || (recording_size(recording) < recorder->max_recording &&
                 recording->tail.size < recorder->max_tail)) {
        recording_add(recording, tick, recorder->record);
    } else {
        recording_skip(recording);
        recorder->skipped_ticks++;
    }
    if (over) {
        double now_ms = recorder->def.wall_clock_ms(recorder->def.context);
        game->result = result_create(image, &game->progress, now_ms);
        room_saver_save(saver, true, NULL);
    }
}

static bool someone_came(RoomSaver *saver, const WorldBase *base)
{
    uint32_t before = saver->present;
    saver->present = 0;
    for (uint32_t i = 0; i < base->player_count; i++)
        saver->present |= (uint32_t)base->players[i].present << base->players[i].player;
    return (saver->present & ~before) != 0;
}

static void follow_game(RoomSaver *saver, const RoomImage *image, const Tick *tick)
{
    RecordedGame *game = room_saver_current_game(saver);
    bool over = image->world->outcome(image->state).over;
    bool newcomer = tick->seats_changed && someone_came(saver, image->state);
    if (!game->progress.saved && game->result.id == NULL) {
        record(saver, image, tick, over);
    } else if (!over) {
        if (count_games(saver) > MAX_UNSTORED_RESULTS)
            result_free(&game->result);
        start_game(saver, image->world, NULL);
        record(saver, image, tick, false);
    } else if (newcomer && game->progress.saved) {
        room_saver_announce(saver);
    }
}

static void on_ticked(void *context, void *attachment, Room *room, Bytes delta, bool seats_changed)
{
    Recorder *recorder = context;
    RoomSaver *saver = attachment;
    if (saver == NULL)
        return;
    RoomImage image = room_image(room);
    if (image.world->outcome != NULL)
        follow_game(saver, &image,
                    &(Tick){room_history(room), delta, image.holders, seats_changed});
    uint32_t interval = recorder->def.checkpoints ? TICKS_PER_SECOND : KEYFRAME_INTERVAL_TICKS;
    if (++saver->ticks % interval == 0)
        room_saver_save(saver, false, NULL);
}

static void on_closed(void *context, void *attachment, Room *room, bool ended)
{
    (void)context;
    (void)room;
    if (attachment != NULL)
        room_saver_part(attachment, ended);
}

Recorder *recorder_create(const RecorderDef *def)
{
    Recorder *recorder = allocate(sizeof *recorder);
    recorder->def = *def;
    recorder->scratch = checkpoint_scratch();
    list_init(&recorder->open);
    list_init(&recorder->closed);
    recorder_update(recorder);
    hub_observe(def->hub, &(Observer){.context = recorder,
                                      .opened = on_opened,
                                      .ticked = on_ticked,
                                      .closed = on_closed});
    return recorder;
}

void recorder_destroy(Recorder *recorder)
{
    list_append_all(&recorder->closed, &recorder->open);
    LIST_EACH (node, &recorder->closed)
        room_saver_destroy(LIST_ITEM(node, RoomSaver, node));
    free(recorder->scratch);
    free(recorder);
}

const char *recorder_restore(Recorder *recorder, const SavedRoom *saved, uint64_t fence,
                             double now_ms)
{
    Checkpoint checkpoint;
    const char *problem = checkpoint_read(recorder->scratch, saved->checkpoint, &checkpoint);
    if (problem != NULL)
        return problem;
    RoomImage *image = &checkpoint.image;
    image->name = saved->name;
    image->fence = fence;
    image->content = saved->content;
    double elapsed_ms =
        recorder->def.wall_clock_ms(recorder->def.context) - checkpoint.wall_clock_ms;
    double elapsed_ticks = scalar_clamp(elapsed_ms / 1000 * TICKS_PER_SECOND, 0, (double)MAX_TICK);
    image->tick += (int64_t)elapsed_ticks + RESTORE_MARGIN_TICKS;

    recorder->restoring = &checkpoint;
    problem = hub_restore(recorder->def.hub, image, now_ms);
    recorder->restoring = NULL;
    /* The new tick and fence are stored at once, in case this owner is short-lived too. */
    if (problem == NULL && recorder->def.checkpoints)
        room_saver_save(LIST_ITEM(recorder->open.previous, RoomSaver, node), true, NULL);
    return problem;
}

static Wait *start_waiting(SaveCallback *done, void *context)
{
    Wait *wait = allocate(sizeof *wait);
    *wait = (Wait){.done = done, .context = context};
    return wait;
}

bool recorder_save_room(Recorder *recorder, const char *name, SaveCallback *done, void *context)
{
    LIST_EACH (node, &recorder->open) {
        RoomSaver *saver = LIST_ITEM(node, RoomSaver, node);
        if (strcmp(saver->name, name) == 0) {
            room_saver_save(saver, true, start_waiting(done, context));
            return true;
        }
    }
    return false;
}

void recorder_save_all(Recorder *recorder, SaveCallback *done, void *context)
{
    Wait *wait = start_waiting(done, context);
    wait->remaining = 1;
    LIST_EACH (node, &recorder->open)
        room_saver_save(LIST_ITEM(node, RoomSaver, node), true, wait);
    LIST_EACH (node, &recorder->closed)
        room_saver_save(LIST_ITEM(node, RoomSaver, node), true, wait);
    wait_count_down(wait, STORE_OK);
}

/* Only while the recordings are too large together does each have to keep to an equal share. */
static void share_memory(Recorder *recorder)
{
    const RecorderDef *def = &recorder->def;
    uint64_t games = 1, total = 0;
    LIST_EACH (node, &recorder->open) {
        const Recording *recording =
            &room_saver_current_game(LIST_ITEM(node, RoomSaver, node))->recording;
        games += recording->world != NULL;
        total += recording_size(recording);
    }
    recorder->max_recording = def->max_recording_bytes;
    if (def->max_total_bytes > 0 && total > def->max_total_bytes &&
        def->max_total_bytes / games < recorder->max_recording)
        recorder->max_recording = def->max_total_bytes / games;
    recorder->max_tail = LEAST_UNSTORED_BYTES + MAX_UNSTORED_BYTES / games;
}

bool recorder_update(Recorder *recorder)
{
    share_memory(recorder);
    LIST_EACH (node, &recorder->closed) {
        RoomSaver *saver = LIST_ITEM(node, RoomSaver, node);
        if (!saver->write.active)
            room_saver_save(saver, false, NULL);
    }
    return !list_is_empty(&recorder->open) || !list_is_empty(&recorder->closed);
}

uint64_t recorder_skipped_ticks(const Recorder *recorder)
{
    return recorder->skipped_ticks;
}
