/* A source of states that reads them from a replay file. The timeline's tick is the frame's number.
 */
#pragma once

#include "clients/core/net/roster.h"
#include "clients/core/timeline/timeline.h"
#include "proto/replay.h"

typedef struct ReplayViewer {
    Timeline *timeline;
    SeatList *roster;
    const char *problem;  /* once there is one, nothing more is shown */
    const Scene *awaited; /* the file must be played again once this one's code has come */
    double position;      /* in frames */
    double speed;
    double paused_ms; /* how long a recorded pause has been showing */
    Replay replay;
    AnyState state;
} ReplayViewer;

void replay_viewer_start(ReplayViewer *viewer, Bytes file, Timeline *timeline, SeatList *roster);
void replay_viewer_seek(ReplayViewer *viewer, double position_ms);
void replay_viewer_set_speed(ReplayViewer *viewer, double speed);
/* Shows only the start of a recorded pause, and skips the rest. Stays on the last frame at the
 * end. */
void replay_viewer_advance(ReplayViewer *viewer, double elapsed_ms);
/* `result` is the file's, which shows once the game is over. */
void replay_viewer_report(const ReplayViewer *viewer, Frame *frame, ResultInfo *result);
