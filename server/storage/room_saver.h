/*
 * The inside of the recorder. A saver sees one room into the store, with one write at a time. It
 * outlives the room for as long as there is something left to write.
 */
#pragma once

#include "proto/finals.h"
#include "server/base/list.h"
#include "server/storage/checkpoint.h"
#include "server/storage/party_queue.h"
#include "server/storage/recorder_def.h"
#include "server/storage/recording.h"

struct Recorder {
    RecorderDef def;
    ListNode open, closed;       /* savers, by whether their room is */
    const Checkpoint *restoring; /* during hub_restore */
    uint32_t arrivals;
    uint64_t max_recording, max_tail; /* bytes of one game, for now */
    uint64_t skipped_ticks;
    CheckpointScratch *scratch;
    uint8_t record[MAX_RECORD_SIZE];
    Buffer saved_room; /* space for room_save */
    AnyState state;    /* space for one of a room's past */
};

static inline void recorder_note_loss(const Recorder *recorder, const char *json)
{
    if (recorder->def.lost != NULL)
        recorder->def.lost(recorder->def.context, json);
}

/* A tick that waits until it is final. */
typedef struct OpenTick {
    bool played;
    Buffer roster; /* empty unless it changed */
} OpenTick;

/* One game of a room. */
typedef struct RecordedGame {
    ListNode node;
    Progress progress;
    Recording recording;
    Result result; /* all zeroes until it is over, and again once that is saved */
    bool content_stored;
    bool skipping;  /* its newest final tick was left out */
    Buffer roster;  /* the note, as of that tick */
    cJSON *sitters; /* a name list of those who have had a seat */
    int64_t newest_tick;
    uint32_t open_count;
    OpenTick open[MAX_OPEN_TICKS + 1]; /* by tick modulo the length */

    /* What tells it from the next deal. */
    const World *world;
    const uint8_t *content;
    uint32_t seed;
} RecordedGame;

/* One caller who waits for any number of savers. */
typedef struct Wait {
    SaveCallback *done;
    void *context;
    size_t remaining;
    StoreStatus status;
} Wait;

typedef struct RoomSaver {
    ListNode node;
    Recorder *recorder;
    char name[ROOM_NAME_SIZE];
    char opener[ADDRESS_SIZE]; /* "" for a room that was restored */
    bool has_runs;
    uint64_t fence;
    Room *room; /* NULL once it has closed */
    bool moved; /* it closed, but lives on in another process */
    struct FinalSnapshot
        *final_snapshot; /* its last image, if someone still waits for that to be saved */
    /* Oldest first. The last is being played; the others wait for their results to be stored. */
    ListNode games;
    PartyQueue parties;
    cJSON *renames;   /* as a RoomWrite has them, until they are stored; or NULL */
    uint32_t ticks;   /* for when a write is due; rooms start at different counts */
    uint32_t present; /* a bit for each player who was there in the last tick */

    bool changed; /* so it is saved after its next tick, when the hub is between two steps */
    bool due, urgent;
    bool failing;           /* its last write did */
    uint32_t quiet_updates; /* of the recorder, since its last write */
    ListNode waiting;       /* for a write that has not begun */

    struct {
        bool active;
        RecordedGame *game; /* NULL for a bare removal */
        uint64_t recording_size;
        bool has_result;
        bool has_all_renames;
        bool complete; /* it leaves nothing out */
        ListNode waiting;
    } write;
    uint32_t mismatches; /* in a row */
} RoomSaver;

RoomSaver *room_saver_create(Recorder *recorder, const char *name);
bool room_saver_has_unstored_results(const RoomSaver *saver);
/* Tells of all that it has not been able to store. */
void room_saver_note_losses(const RoomSaver *saver);
void room_saver_destroy(RoomSaver *saver);

/* Begins to follow the room's game, from where `restored` had it if that is not NULL. */
void room_saver_start_game(RoomSaver *saver, const RoomImage *image, const Checkpoint *restored);
/* The game that the room holds, which is started if it is new. */
RecordedGame *room_saver_follow(RoomSaver *saver, const RoomImage *image);

static inline RecordedGame *room_saver_current_game(const RoomSaver *saver)
{
    return LIST_ITEM(saver->games.previous, RecordedGame, node);
}

/* Replaces a name in all that the room has stored, or has yet to store. */
void room_saver_rename(RoomSaver *saver, uint32_t guest, const char *name);

/* Writes now, or after the write that is under way. `wait` may be NULL. */
void room_saver_save(RoomSaver *saver, bool urgent, Wait *wait);
/* Tells the room which replay its result has. */
void room_saver_announce(const RoomSaver *saver);
/* The room is closing. This may destroy the saver. */
void room_saver_part(RoomSaver *saver, bool ended);

/* Counts one saver off, and after the last calls back and frees the wait. */
void wait_count_down(Wait *wait, StoreStatus status);
