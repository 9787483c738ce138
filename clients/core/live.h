/* A room on a server, as a source of states: it hands each message to the part that it is for. */
#pragma once

#include "clients/core/input_source.h"
#include "clients/core/net/input_sender.h"
#include "clients/core/net/reactions.h"
#include "clients/core/net/room_info.h"
#include "clients/core/net/seat.h"
#include "clients/core/timeline/playback.h"
#include "clients/core/timeline/prediction.h"

typedef enum LiveMode {
    LIVE_WAITING, /* for a welcome and its table */
    LIVE_LOADING, /* the table has come before its world's code */
    LIVE_LOADED,  /* the code has come, and the stream has been asked for again */
    LIVE_PREDICTING,
    LIVE_PLAYING_BACK,
} LiveMode;

typedef struct Live {
    /* The client's. */
    Timeline *timeline;
    SeatList *roster;
    InputSource *input_source;
    RoomInfo *room;
    JsonDocument *document;

    Link link;
    Seat seat;
    InputSender sender;
    bool no_prediction;
    char replay[REPLAY_ID_SIZE];
    uint32_t damaged_streams; /* in a row */
    uint64_t ticks_received;
    Reactions reactions;
    int vote;       /* for a round, or 0 */
    bool vote_sent; /* since the last join, as a vote leaves with its connection */

    LiveMode mode;
    const Scene *scene;
    double rate;
    uint32_t crowd; /* as the welcome gave it */
    double join_took_ms;
    int64_t room_tick;
    Decoder decoder;
    Finals finals;
    AnyState decoded;
    Prediction prediction;
    Playback playback;
} Live;

/* The client's parts are set already. */
void live_start(Live *live, const ClientDef *def, Outbox *outbox, double now_ms);
void live_opened(Live *live, double now_ms);
void live_received(Live *live, Bytes message, bool is_text, double now_ms);
void live_poll(Live *live, double now_ms);
/* Sends the player's input, and brings the timeline to the present. */
void live_advance(Live *live, double now_ms);
/* Sends the player's input without waiting for a frame, which may never come. */
void live_send_input(Live *live, double now_ms);
/* If the game waits for this player. One who is ready already and `may_start` starts it for all. */
void live_say_ready(Live *live, bool may_start);
void live_vote(Live *live, int round);
/* Fills in what the frame says of the link and the seat. */
void live_report(Live *live, Frame *frame, double now_ms);
