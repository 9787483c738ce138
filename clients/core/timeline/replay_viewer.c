#include "clients/core/timeline/replay_viewer.h"

#include "clients/core/net/clock.h"
#include "common/scenes.h"
#include "common/text.h"
#include "common/worlds.h"

enum {
    MAX_SPEED = 64,
    PAUSE_SHOWN_MS = 750,
    MAX_SKIPPED_FRAMES = 1200, /* in one call */
};

static void fill_roster(ReplayViewer *viewer)
{
    for (int player = 0; player < MAX_SEATS; player++) {
        const Player *seat = world_player(&viewer->state, player);
        RosterEntry *entry = &viewer->roster->players[player];
        ReplayPlayer who =
            seat != NULL ? replay_player(&viewer->replay, player) : (ReplayPlayer){0};
        entry->seated = seat != NULL;
        entry->connected = seat != NULL && seat->present;
        entry->bot = who.bot;
        Text name = TEXT_IN(entry->name);
        text_add_bytes(&name, who.name);
        if (who.bot)
            roster_translate_bot(entry->name);
    }
}

static void fail(ReplayViewer *viewer, const char *problem)
{
    viewer->problem = problem;
    timeline_clear(viewer->timeline);
    memory_clear(&viewer->state, sizeof viewer->state);
    memory_clear(viewer->roster, sizeof *viewer->roster);
}

/* Decodes up to the first frame at or after the position. */
static void catch_up(ReplayViewer *viewer)
{
    Replay *replay = &viewer->replay;
    while (replay->next_frame < viewer->position + 1 && replay->next_frame < replay->frame_count) {
        bool decoded = replay_next(replay) && decoder_state(&replay->decoder, &viewer->state);
        const Scene *scene = scenes_find(replay->decoder.world);
        if (!decoded || scene == NULL) {
            fail(viewer, REPLAY_DAMAGED);
            return;
        }
        timeline_show(viewer->timeline, scene, &viewer->state, replay->next_frame - 1,
                      STATE_CONFIRMED);
    }
    fill_roster(viewer);
    timeline_place(viewer->timeline, viewer->position);
}

static void move_to(ReplayViewer *viewer, double position)
{
    viewer->position = position > 0 ? scalar_min(position, viewer->replay.frame_count - 1) : 0;
}

void replay_viewer_start(ReplayViewer *viewer, Bytes file, Timeline *timeline, SeatList *roster)
{
    viewer->timeline = timeline;
    viewer->roster = roster;
    viewer->speed = 1;
    viewer->paused_ms = 0;
    viewer->position = 0;
    viewer->problem = replay_open(&viewer->replay, file, WORLDS);
    viewer->awaited = NULL;
    if (viewer->problem != NULL)
        return;
    const World *world = viewer->replay.decoder.world;
    if (world != NULL && !world_is_loaded(world)) {
        viewer->awaited = scenes_find(world);
        viewer->problem = "This replay's game has not been fetched.";
    } else {
        catch_up(viewer);
    }
}

void replay_viewer_seek(ReplayViewer *viewer, double position_ms)
{
    if (viewer->problem != NULL)
        return;
    move_to(viewer, ticks_of_ms(position_ms));
    /* Rounded to a frame, so that a paused picture is a state that the game really had. */
    viewer->position = (uint32_t)(viewer->position + 0.5);
    timeline_clear(viewer->timeline);
    if (replay_seek(&viewer->replay, (uint32_t)viewer->position))
        catch_up(viewer);
    else
        fail(viewer, REPLAY_DAMAGED);
}

void replay_viewer_set_speed(ReplayViewer *viewer, double speed)
{
    viewer->speed = speed > 0 ? scalar_min(speed, MAX_SPEED) : 0;
}

static bool is_paused(const ReplayViewer *viewer)
{
    const WorldBase *base = &viewer->state.base;
    uint32_t present = 0, pausing = 0;
    for (uint32_t i = 0; i < base->player_count; i++) {
        present += base->players[i].present;
        pausing += base->players[i].present && base->players[i].input.pause;
    }
    return present == 1 && pausing == 1;
}

static void skip_pause(ReplayViewer *viewer)
{
    for (int i = 0; i < MAX_SKIPPED_FRAMES && is_paused(viewer); i++) {
        move_to(viewer, viewer->position + 1);
        catch_up(viewer);
    }
}

void replay_viewer_advance(ReplayViewer *viewer, double elapsed_ms)
{
    if (viewer->problem != NULL)
        return;
    move_to(viewer, viewer->position + ticks_of_ms(elapsed_ms) * viewer->speed);
    catch_up(viewer);
    viewer->paused_ms = is_paused(viewer) ? viewer->paused_ms + elapsed_ms * viewer->speed : 0;
    if (viewer->speed > 0 && viewer->paused_ms > PAUSE_SHOWN_MS)
        skip_pause(viewer);
}

void replay_viewer_report(const ReplayViewer *viewer, Frame *frame, ResultInfo *result)
{
    const Replay *replay = &viewer->replay;
    /* A game that was cut short is over without its last state saying so. */
    bool is_over = frame->status.results || viewer->position + 1 >= replay->frame_count;
    result->shown = viewer->problem == NULL && replay->result.size > 0 && is_over;
    /* What a scene says of a result is about the play that follows, and a replay has none. */
    if (frame->status.results)
        frame->status.detail[0] = '\0';
    frame->awaited = viewer->awaited;
    if (viewer->problem != NULL) {
        frame->link = LINK_FAILED;
        text_copy(frame->problem_code, sizeof frame->problem_code, "bad_replay");
        text_copy(frame->problem, sizeof frame->problem, viewer->problem);
        return;
    }
    frame->link = LINK_LIVE;
    frame->position_ms = viewer->position * 1000 / TICKS_PER_SECOND;
    frame->duration_ms = (replay->frame_count - 1) * 1000.0 / TICKS_PER_SECOND;
}
