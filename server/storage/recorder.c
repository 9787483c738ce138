#include "server/storage/recorder.h"

#include "common/scalar.h"
#include "server/base/allocate.h"
#include "server/base/log.h"
#include "server/base/trap.h"
#include "server/room/messages.h"
#include "server/storage/name_list.h"
#include "server/storage/replay_file.h"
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
    /* A room that does not change is still saved now and then, in case the store has lost it. */
    SLEEPER_SAVE_UPDATES = 60,
    MAX_SITTERS =
        128, /* of one game. A replay gives earlier ones no name, unless its result does */
};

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
    if (!recorder->def.checkpoints && !world_has_outcome(image.world) && room_run(room) == NULL)
        return NULL;
    RoomSaver *saver = room_saver_for(recorder, image.name);
    list_append(&recorder->open, &saver->node);
    saver->room = room;
    saver->has_runs = room_run(room) != NULL;
    text_copy(saver->opener, sizeof saver->opener, hub_opened_by(room));
    saver->present = 0;
    saver->parties.run = NULL;
    saver->ticks = recorder->arrivals++;
    saver->changed = recorder->def.checkpoints;
    room_saver_start_game(saver, &image, recorder->restoring);
    if (recorder->def.woken != NULL)
        recorder->def.woken(recorder->def.context);
    return saver;
}

/* A bot that only stood in during the countdown has not played. */
static void count_players(Progress *progress, const Room *room)
{
    const Table *table = room_table(room, 0);
    Headcount heads =
        room_world(room)->panels != NULL ? room_headcount(room) : table_headcount(table, 0);
    if (heads.people + heads.bots > progress->most_players)
        progress->most_players = heads.people + heads.bots;
    progress->had_bots |= world_in_play(table_state(table)) && heads.bots > 0;
}

static bool has_ended(const RecordedGame *game)
{
    return game->progress.saved || game->result.id != NULL;
}

static OpenTick *open_tick(RecordedGame *game, int64_t tick)
{
    return &game->open[(uint64_t)tick % COUNT_OF(game->open)];
}

static void note_seating(Recorder *recorder, RecordedGame *game, const Room *room, OpenTick *tick)
{
    const Table *table = room_table(room, 0);
    buffer_add(&tick->roster, replay_file_seating_note(table, recorder->record));
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        if (table_guest(table, seat) == 0)
            continue;
        char name[NAME_SIZE];
        room_seat_name(room, 0, seat, name);
        name_list_set(game->sitters, table_guest(table, seat), name);
    }
    while (cJSON_GetArraySize(game->sitters) > MAX_SITTERS)
        cJSON_DeleteItemFromArray(game->sitters, 0);
}

static void note_tick(Recorder *recorder, RecordedGame *game, const Room *room,
                      const RoomImage *image, bool seats_changed)
{
    const WorldBase *base = image->state;
    OpenTick *tick = open_tick(game, image->tick);
    tick->roster.size = 0;
    bool needs_roster =
        seats_changed || game->newest_tick + 1 != image->tick || game->roster.size == 0;
    if (needs_roster)
        note_seating(recorder, game, room, tick);
    if (needs_roster || base->tick == base->contest.first_tick)
        count_players(&game->progress, room);
    /* A room that was opened to be watched may wait long for its first player. */
    tick->played = !image->held && game->progress.most_players > 0;
    game->newest_tick = image->tick;
    game->open_count++;
}

static void record_tick(Recorder *recorder, RecordedGame *game, const Room *room, int64_t number)
{
    Recording *recording = &game->recording;
    const OpenTick *tick = open_tick(game, number);
    if (tick->roster.size > 0) {
        game->roster.size = 0;
        buffer_add(&game->roster, buffer_bytes(&tick->roster));
    }
    if (tick->played && recording->world == NULL)
        recording_start(recording, game->world, 0, recorder->record);
    bool fits = (recording_size(recording) < recorder->max_recording &&
                 recording->tail.size < recorder->max_tail) ||
                table_outcome(room_table(room, 0),
                              table_state_at(room_table(room, 0), number, &recorder->state))
                    .over;
    game->progress.ticks += tick->played;
    game->skipping = !tick->played || !fits;
    recorder->skipped_ticks += tick->played && !fits;
    if (game->skipping) {
        recording_skip(recording);
        return;
    }
    Bytes record = audience_final_record(hub_audience(room), number,
                                         recording_needs_keyframe(recording), recorder->record);
    recording_add(recording, record, buffer_bytes(&game->roster), tick->roster.size > 0);
}

static void record_final_ticks(Recorder *recorder, RecordedGame *game, const Room *room)
{
    for (; game->open_count > 0; game->open_count--) {
        int64_t tick = game->newest_tick + 1 - game->open_count;
        if (tick > table_final_tick(room_table(room, 0)))
            return;
        record_tick(recorder, game, room, tick);
    }
}

/* For a room whose next ticks may be another process's, or never come. */
static void record_all_ticks(RoomSaver *saver)
{
    for (uint32_t i = 0; i < room_table_count(saver->room); i++)
        table_settle(room_table(saver->room, i));
    RoomImage image = room_image(saver->room);
    record_final_ticks(saver->recorder, room_saver_follow(saver, &image), saver->room);
}

static bool someone_came(RoomSaver *saver, const WorldBase *base)
{
    uint32_t before = saver->present;
    saver->present = 0;
    for (uint32_t i = 0; i < base->player_count; i++)
        saver->present |= (uint32_t)base->players[i].present << base->players[i].player;
    return (saver->present & ~before) != 0;
}

static void on_ticked(void *context, void *attachment, Room *room, Bytes sent, bool seats_changed)
{
    (void)sent;
    Recorder *recorder = context;
    RoomSaver *saver = attachment;
    if (saver == NULL)
        return;
    RoomImage image = room_image(room);
    RecordedGame *game = room_saver_follow(saver, &image);
    bool newcomer = seats_changed && someone_came(saver, image.state);
    if (!game->progress.unnamed && !has_ended(game))
        note_tick(recorder, game, room, &image, seats_changed);
    else if (newcomer && game->progress.saved)
        room_saver_announce(saver);
    record_final_ticks(recorder, game, room);

    bool urgent = saver->changed;
    uint32_t interval = recorder->def.checkpoints ? TICKS_PER_SECOND : KEYFRAME_INTERVAL_TICKS;
    if (++saver->ticks % interval == 0 || urgent)
        room_saver_save(saver, urgent, NULL);
}

static void on_finished(void *context, void *attachment, Room *room, const GameResult *result)
{
    Recorder *recorder = context;
    RoomSaver *saver = attachment;
    RoomImage image = room_image(room);
    RecordedGame *game = room_saver_follow(saver, &image);
    if (has_ended(game))
        return;
    count_players(&game->progress, room);
    /* A replay ends where its game did, and not where that was known for certain. */
    if (game->open_count > 0 && game->progress.ticks > 0) {
        const void *recorded = table_state_at(
            room_table(room, 0), game->newest_tick - game->open_count, &recorder->state);
        if (table_outcome(room_table(room, 0), recorded).over)
            game->open_count = 0;
    }
    record_final_ticks(recorder, game, room);
    /* Whatever was left out, a replay ends on its result. */
    if (game->skipping && game->recording.world != NULL)
        recording_add(&game->recording,
                      audience_final_record(hub_audience(room),
                                            table_final_tick(room_table(room, 0)), true,
                                            recorder->record),
                      buffer_bytes(&game->roster), true);
    double now_ms = recorder->def.wall_clock_ms(recorder->def.context);
    game->result = result_create(&image, result, game->sitters, &game->progress, now_ms);
    result_link_to_room(&game->result, room);
    saver->changed = true;
}

static void on_changed(void *context, void *attachment, Room *room)
{
    const Recorder *recorder = context;
    RoomSaver *saver = attachment;
    /* A crowd changes all the time, and its checkpoint is large, so that waits for its turn. */
    bool is_worth_it =
        recorder->def.checkpoints && room_notice_version(room).guests <= 2 * MAX_SEATS;
    if (saver != NULL)
        saver->changed |= party_queue_follow(&saver->parties, room) || is_worth_it;
}

static void on_renamed(void *context, void *attachment, Room *room, uint32_t guest,
                       const char *name)
{
    (void)context;
    (void)room;
    if (attachment != NULL)
        room_saver_rename(attachment, guest, name);
}

static bool is_storing_a_result(void *context, void *attachment)
{
    (void)context;
    return attachment != NULL && room_saver_has_unstored_results(attachment);
}

static void on_closed(void *context, void *attachment, Room *room, bool ended)
{
    (void)context;
    (void)room;
    if (attachment == NULL)
        return;
    record_all_ticks(attachment);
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
                                      .finished = on_finished,
                                      .changed = on_changed,
                                      .renamed = on_renamed,
                                      .is_storing_a_result = is_storing_a_result,
                                      .closed = on_closed});
    return recorder;
}

void recorder_destroy(Recorder *recorder)
{
    list_append_all(&recorder->closed, &recorder->open);
    LIST_EACH (node, &recorder->closed) {
        RoomSaver *saver = LIST_ITEM(node, RoomSaver, node);
        room_saver_note_losses(saver);
        room_saver_destroy(saver);
    }
    checkpoint_scratch_free(recorder->scratch);
    buffer_free(&recorder->saved_room);
    free(recorder);
}

static const char *restore(Recorder *recorder, const SavedRoom *saved, uint64_t fence,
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
    image->crashed = saved->crashes > 0;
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

static void remove_room(Recorder *recorder, const char *name, uint64_t fence)
{
    RoomSaver *saver = room_saver_for(recorder, name);
    saver->fence = fence;
    list_append(&recorder->closed, &saver->node);
    room_saver_save(saver, true, NULL);
    if (recorder->def.woken != NULL)
        recorder->def.woken(recorder->def.context);
}

const char *recorder_restore(Recorder *recorder, const SavedRoom *saved, uint64_t fence,
                             double now_ms)
{
    if (saved->crashes >= MAX_CRASHES) {
        log_error("room %s has crashed the server again, so it is closed", saved->name);
        remove_room(recorder, saved->name, fence);
        return NULL;
    }
    if (saved->crashes > 0)
        log_error("the server crashed in room %s, so the game that was played there is ended",
                  saved->name);
    const char *blamed = trap_blame(saved->name);
    const char *problem = restore(recorder, saved, fence, now_ms);
    trap_blame(blamed);
    return problem;
}

void recorder_save_all(Recorder *recorder, SaveCallback *done, void *context)
{
    Wait *wait = allocate(sizeof *wait);
    *wait = (Wait){.done = done, .context = context, .remaining = 1};
    LIST_EACH (node, &recorder->open) {
        record_all_ticks(LIST_ITEM(node, RoomSaver, node));
        room_saver_save(LIST_ITEM(node, RoomSaver, node), true, wait);
    }
    LIST_EACH (node, &recorder->closed)
        room_saver_save(LIST_ITEM(node, RoomSaver, node), true, wait);
    wait_count_down(wait, STORE_OK);
}

void recorder_store_rooms_again(Recorder *recorder)
{
    LIST_EACH (node, &recorder->open) {
        RoomSaver *saver = LIST_ITEM(node, RoomSaver, node);
        saver->parties.run = NULL;
        room_saver_save(saver, false, NULL);
    }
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
    /* A room that sleeps has no ticks in which to be saved. */
    LIST_EACH (node, &recorder->open) {
        RoomSaver *saver = LIST_ITEM(node, RoomSaver, node);
        uint32_t patience = saver->changed || saver->failing ? 1 : SLEEPER_SAVE_UPDATES;
        if (saver->quiet_updates++ >= patience)
            room_saver_save(saver, false, NULL);
    }
    LIST_EACH (node, &recorder->closed) {
        RoomSaver *saver = LIST_ITEM(node, RoomSaver, node);
        if (!saver->write.active)
            room_saver_save(saver, false, NULL);
    }
    return !list_is_empty(&recorder->open) || !list_is_empty(&recorder->closed);
}

const PartyRecord *recorder_unstored_party(const Recorder *recorder, const char *id)
{
    const ListNode *lists[] = {&recorder->open, &recorder->closed};
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        LIST_EACH (node, lists[i]) {
            const PartyRecord *found =
                party_queue_find(&LIST_ITEM(node, RoomSaver, node)->parties, id);
            if (found != NULL)
                return found;
        }
    }
    return NULL;
}

uint64_t recorder_skipped_ticks(const Recorder *recorder)
{
    return recorder->skipped_ticks;
}
