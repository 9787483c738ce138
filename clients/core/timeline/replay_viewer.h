/* A source of states that reads them from a replay file. The timeline's tick is the frame's number.
 */
#pragma once

#include "clients/core/net/roster.h"
#include "clients/core/timeline/timeline.h"
#include "proto/replay.h"

typedef struct ReplayViewer {
    Timeline *timeline;
    SeatList *roster;
    const char *problem; /* once there is one, nothing more is shown */
    double position;     /* in frames */
    double speed;
    double paused_ms; /* for which the player's pause has shown */
    Replay replay;
    AnyState state;
} ReplayViewer;

void replay_viewer_start(ReplayViewer *viewer, Bytes file, Timeline *timeline, SeatList *roster);
void replay_viewer_seek(ReplayViewer *viewer, double position_ms);
void replay_viewer_set_speed(ReplayViewer *viewer, double speed);
/* It shows only the start of a player's pause. At the end it stays on the last frame. */
void replay_viewer_advance(ReplayViewer *viewer, double elapsed_ms);
void replay_viewer_report(const ReplayViewer *viewer, Frame *frame);
